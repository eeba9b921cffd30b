"""Which screens go first when pictures queue up."""

import pytest

from bot.delivery.draw_queue import DrawQueue
from bot.runtime.tasks import Tasks
from tests.rigs.held import (
    HeldPainter,
    open_tables,
    play_to_the_last_two_tricks,
    tap,
    tap_to_the_end_of_the_hand,
)
from tests.rigs.play import board, in_turn


def whose(scene):
    view = scene.view
    return {view.turn: "turn", view.moves[-1].seat: "mover", None: "public"}.get(view.seat, "waiting")


async def test_the_turn_goes_first_then_the_mover_then_the_public_table(stage):
    movers = list(map(in_turn, await open_tables(stage, 3)))
    painter = HeldPainter(stage)
    for person in movers:
        await tap(stage, person)
    await painter.let_go()
    order = list(map(whose, painter.scenes))
    first = next(kind for kind in order if kind != "turn")  # it found the queue free
    expected = ["turn"] * 3 + ["mover"] * 3 + ["public"] * 3 + ["waiting"] * 6
    order.remove(first)
    expected.remove(first)
    assert order == expected


async def test_a_screen_that_still_asks_for_a_card_stays_ahead_when_the_next_card_is_played(stage):
    other, people = await open_tables(stage, 2)
    blocker, first = in_turn(other), in_turn(people)
    painter = HeldPainter(stage)
    for person in (blocker, first, people[(people.index(first) + 1) % 4]):
        await tap(stage, person)
    await painter.let_go()
    later = [scene.view.seat for scene in painter.scenes if len(scene.view.moves) == 2]
    assert later.index(people.index(first)) < later.index(None)


@pytest.mark.slow
async def test_the_end_of_a_hand_waits_for_no_other_screen(stage):
    others = await open_tables(stage, 3, hands=2)
    people = others.pop()
    await play_to_the_last_two_tricks(stage, people, 3)
    movers, painter = list(map(in_turn, others)), HeldPainter(stage)
    for person in movers:
        await tap(stage, person)
    await tap_to_the_end_of_the_hand(stage, people, 3)
    await painter.let_go()
    kinds = [whose(scene) if hasattr(scene, "view") else "sum" for scene in painter.scenes]
    assert board(stage).button("Next hand")
    assert kinds[::-1].index("sum") >= 6, "the other tables' waiting screens come after it"


async def test_a_first_line_that_never_empties_leaves_turns_for_the_second():
    served = []

    def offer(who):
        assert draw_queue.acquire(who, 0)
        served.append(who)

    draw_queue = DrawQueue(2, offer, Tasks())
    offer("first")
    draw_queue.acquire("behind", 1)
    draw_queue.acquire("gone", 0)
    draw_queue.cancel("gone")
    for mover in range(4):
        draw_queue.acquire(mover, 0)
        draw_queue.release(served[-1])
    assert served == ["first", 0, 1, "behind", 2]


async def test_a_crowd_is_drawn_four_at_a_time_until_it_has_thinned(monkeypatch):
    monkeypatch.setattr("bot.delivery.draw_queue._PROMPT", 60)  # however slow this machine is
    drawing, most = [], []

    def offer(who):
        assert draw_queue.acquire(who, 0)
        drawing.append(who)

    draw_queue = DrawQueue(2, offer, Tasks())
    offer("first")
    assert not any(draw_queue.acquire(who, 0) for who in range(20))
    for expected in ("first", *range(20)):
        most.append(len(drawing))
        assert drawing.pop(0) == expected
        draw_queue.release(expected)
    assert max(most) == 4 and most[-5:] == [1] * 5 and not drawing
