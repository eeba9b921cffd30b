"""A table that is over lets go of its memory."""

import asyncio
import gc

import pytest

from bot.delivery.table_messages import TableMessages
from bot.model.table import Table
from bot.tables import tables
from tests.rigs.held import (
    HeldPainter,
    open_tables,
    play_to_the_last_two_tricks,
    tap_to_the_end_of_the_hand,
)
from tests.rigs.play import board, play_out, start
from tests.rigs.watching import stored


def in_memory(kind):
    gc.collect()
    return [thing for thing in gc.get_objects() if type(thing) is kind]


@pytest.mark.slow
async def test_only_the_latest_ended_tables_are_kept_and_the_others_still_answer(stage, monkeypatch):
    monkeypatch.setattr(tables, "_ENDED", 2)
    results = []
    for _ in range(4):
        people = await start(stage, 2, mode="habanero", hands=1)
        await play_out(stage, people)
        results.append((people[0], board(stage)))
    assert {table.id for table in in_memory(Table) if table.places[0] is stage.place} == {3, 4}
    person, oldest = results[0]
    await person.press("Rematch", oldest)
    assert (await stored(stage, 5)).follows == 1


@pytest.mark.slow
async def test_an_ended_table_is_let_go_though_the_draw_queue_is_never_free(stage):
    [people] = await open_tables(stage, 1, hands=1)
    await play_to_the_last_two_tricks(stage, people, 1)
    assert stage.club._dispatcher._draw_queue.acquire("a busy table", 0)
    painter = HeldPainter(stage)
    await tap_to_the_end_of_the_hand(stage, people, 1)
    await asyncio.sleep(0.05)
    stage.club._sender.recheck(1)  # asked for again while its last picture is being drawn
    await painter.let_go()
    assert board(stage).button("Rematch")
    assert not [show for show in in_memory(TableMessages) if show.sending.db is stage.club.db]
