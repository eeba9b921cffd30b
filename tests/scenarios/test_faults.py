import sqlite3
from contextlib import closing

import pytest

from bot.model.progress import Ending
from bot.store.opening import StoreError, prepare
from tests.rigs.play import board, in_turn, move, open_hands, play_moves, seat, start
from tests.rigs.watching import stored


@pytest.fixture
async def people(stage):
    return await start(stage, 2, mode="habanero")


async def test_a_deleted_table_message_is_posted_again(stage, people):
    deleted = board(stage)
    await stage.delete(deleted)
    await play_moves(people, 1)
    assert board(stage).id != deleted.id
    assert board(stage).button("My hand")


@pytest.mark.parametrize("command", ["hand", "play"])
async def test_a_deleted_lobby_is_back_once_its_host_asks_for_it(stage, command):
    (ana,) = await seat(stage, 1)
    await stage.delete(board(stage))
    await ana.command(command)
    assert board(stage).button("Start")


async def test_a_deleted_channel_closes_its_table(stage, people):
    await stage.delete_channel()
    await stage.advance(20)  # where no event tells, the next send does
    assert (await stored(stage)).ending is Ending.PLACE_GONE


async def test_removing_the_bot_closes_its_tables(stage, people):
    await stage.kick()
    assert (await stored(stage)).ending is Ending.PLACE_GONE


@pytest.mark.slow
async def test_withdrawn_permissions_pause_the_table_explain_and_resume(stage, people):
    await stage.bar(True)
    await stage.advance(20)
    paused = await stored(stage)
    assert paused.paused
    player = in_turn(people)
    assert "paused" in await move(player)
    await stage.advance(600)
    assert (await stored(stage)).step == paused.step

    await stage.bar(False)
    await move(player)
    assert (await stored(stage)).step == paused.step + 1
    await open_hands(stage, people, again=True)
    await play_moves(people, 2)
    assert not (await stored(stage)).paused


async def test_permissions_withdrawn_after_the_nudge_cost_no_turn_and_leave_no_nudge(stage, people):
    await stage.advance(16)
    before, nudge = await stored(stage), stage.public()[-1]
    assert nudge.mentions
    await stage.bar(True)
    await stage.advance(600)
    await stage.bar(False)
    await stage.advance(1)
    resumed = await stored(stage)
    assert (resumed.step, resumed.paused) == (before.step, False)
    await move(in_turn(people))
    assert nudge.id not in [seen.id for seen in stage.public()]


async def test_a_move_that_could_not_be_saved_costs_its_player_no_time(stage, people):
    await stage.advance(85)
    with closing(sqlite3.connect(stage.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "could not save" in await move(in_turn(people))
    await stage.advance(89)
    assert (await stored(stage)).step == 1
    await stage.advance(2)
    assert (await stored(stage)).step > 1


async def test_a_locked_database_refuses_the_press_and_the_screen_is_what_is_on_disk(stage, people):
    player, before = in_turn(people), await stored(stage)
    screen = player.hand()
    with closing(sqlite3.connect(stage.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "could not save" in await move(player)
    assert (await stored(stage), player.hand().rows) == (before, screen.rows)
    await move(player)
    assert (await stored(stage)).step == before.step + 1


async def test_a_full_database_refuses_the_press_and_the_screen_is_what_is_on_disk(stage, people):
    player, before = in_turn(people), await stored(stage)
    async with stage.club.db.transaction() as tx:
        # The move makes the file grow, and the file may not: SQLite answers as it does on a full disk.
        await tx.write("CREATE TABLE ballast (weight)")
        await tx.write(
            "CREATE TRIGGER grow AFTER INSERT ON hands"
            " BEGIN INSERT INTO ballast VALUES (zeroblob(99999)); END"
        )
        await tx.read("PRAGMA max_page_count = 1")
    assert "could not save" in await move(player)
    assert await stored(stage) == before
    await stage.restart()
    assert (await stored(stage)).match == before.match
    await move(player)
    assert (await stored(stage)).step == before.step + 1


async def test_one_corrupt_table_is_set_aside_while_the_others_go_on(stage, people, logged_errors):
    broken = board(stage)
    eva = stage.person("Eva")
    await eva.command("solo", pace="slow")
    with closing(sqlite3.connect(stage.database)) as other, other:
        other.execute("UPDATE hands SET record = substr(record, 1, 60) WHERE table_id = 1")
    await stage.restart()

    (error,) = logged_errors.take()
    assert "table 1" in error
    assert "damaged" in await people[0].press("My hand", broken)
    await eva.command("hand")
    step = (await stored(stage, 2)).step
    await move(eva)
    assert (await stored(stage, 2)).step > step


async def test_a_second_process_on_the_same_database_is_refused(stage):
    with pytest.raises(StoreError, match="already"):
        prepare(stage.database)
