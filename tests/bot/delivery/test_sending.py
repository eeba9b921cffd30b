from dataclasses import replace
from itertools import pairwise

import pytest

from bot.delivery.budgets import Budgets
from bot.delivery.priority import Priority
from bot.delivery.surface import Flooded, Lane, Moved, NoPermission, Rate, TransientFault, overall_lane
from bot.model.progress import Ending
from tests.rigs.bare import open_stage
from tests.rigs.clock import FakeClock
from tests.rigs.play import board, in_turn, move, play_moves, start
from tests.rigs.watching import stored


async def test_a_send_that_fails_is_tried_again_with_the_newest_state(stage):
    people = await start(stage, 2, mode="habanero")
    sent = len(stage.ever_public())
    stage.faults += [TransientFault("502"), Flooded(3)]
    await play_moves(people, 4)
    assert len(stage.ever_public()) == sent
    await stage.advance(5)
    assert len(stage.ever_public()) == sent + 1
    assert board(stage).raw.scene.view.moves == (await stored(stage)).match.hand.moves


async def test_a_flood_wait_costs_the_player_no_time(stage):
    people = await start(stage, 2, mode="habanero", pace="quick")
    stage.faults.append(Flooded(200))
    await play_moves(people, 1)
    await stage.advance(229)
    assert (await stored(stage)).step == 2
    await stage.advance(2)
    assert (await stored(stage)).step == 3


async def test_a_player_with_no_window_is_nudged_at_once(stage):
    people = await start(stage, 2, mode="habanero")
    await stage.restart()
    assert stage.public()[-1].mentions == (in_turn(people).id,)


async def test_a_picture_that_cannot_be_drawn_does_not_stop_the_game(stage, logged_errors):
    people = await start(stage, 2, mode="habanero")
    stage.painter.paint = lambda scene: 1 / 0
    await play_moves(people, 2)
    assert "trick 2 of 20" in in_turn(people).hand().alt
    assert "could not draw" in logged_errors.take()[0]


async def test_a_restart_redraws_ten_tables_a_second(tmp_path):
    async with open_stage(tmp_path) as stage:
        for channel in range(25):
            await stage.person("Ana", place=replace(stage.place, channel=str(channel))).command("play")
        sent = len(stage.ever_public())
        await stage.restart()
        counts = []
        for _ in range(3):
            counts.append(len(stage.ever_public()) - sent)
            await stage.advance(1)
        assert counts == [10, 20, 25]


def times_sent(priority, seconds):
    clock, lane, times = FakeClock(0), Lane("group", (Rate(20, 60, reserve=4, paced=True),)), []
    budgets = Budgets(clock, limited=True)
    while clock.now() < seconds:
        budgets.begin(lane)
        budgets.end(lane, sent=True)
        times.append(clock.now())
        clock.jump(budgets.wait(lane, priority))
    return times


def test_no_minute_holds_more_calls_than_the_rate_allows():
    for priority, allowed in (
        (Priority.ASKED, 20),
        (Priority.TURN, 16),
        (Priority.NEWS, 16),
        (Priority.REST, 12),
    ):
        times = times_sent(priority, 300)
        assert max(sum(start <= t < start + 59.99 for t in times) for start in times) == allowed


def test_play_is_spread_over_the_minute_rather_than_frozen_at_its_end():
    times = times_sent(Priority.TURN, 300)
    assert max(later - earlier for earlier, later in pairwise(times)) <= 6.01


def test_a_screen_that_can_wait_leaves_the_turns_more_of_the_minute():
    assert [
        times_sent(priority, 1).count(0) for priority in (Priority.ASKED, Priority.TURN, Priority.REST)
    ] == [20, 7, 2]


async def test_a_bot_that_may_edit_but_not_post_plays_on_without_nudges(stage):
    await start(stage, 2, mode="habanero")
    posts = []

    async def refuse(*arguments):
        posts.append(arguments)
        raise NoPermission

    stage.surface.post = refuse
    await stage.advance(91)
    table = await stored(stage)
    assert (table.step, table.paused, len(posts)) == (2, False, 1)


@pytest.mark.slow
async def test_a_message_that_always_fails_holds_up_no_other_table_and_its_own_ends(stage):
    for _ in range(2):
        await start(stage, 2, mode="habanero")
    edit, poisoned = stage.surface.edit, stage.public()[0].id

    async def edit_others(place, message, screen, picture):
        if message == poisoned:
            raise TransientFault("400")
        await edit(place, message, screen, picture)

    stage.surface.edit = edit_others
    await stage.restart(surface=stage.surface)
    await stage.advance(1000)
    assert (await stored(stage, 2)).ending is Ending.DESERTED
    await stage.advance(5 * 3600)
    assert (await stored(stage, 1)).ending is Ending.DESERTED


async def test_in_a_private_chat_the_next_hand_is_dealt_from_the_hands_own_button(stage):
    ana = stage.person("Ana", place=replace(stage.place, private=True))
    await ana.command("solo", mode="cabron", hands=2)
    while in_turn([ana]):
        await move(ana)
    await stage.advance(21)
    await ana.press("Next hand", ana.hand())
    assert (await stored(stage)).hand_number == 2


async def test_a_community_that_moves_keeps_its_chips_and_its_clock_even_after_a_late_press(stage):
    await stage.advance(7200)
    place = stage.place = replace(stage.place, channel="1")
    ana = stage.person("Ana")
    await ana.command("daily")
    await start(stage, [ana, stage.person("Bruno", place=place)], mode="habanero")
    step = (await stored(stage)).step
    for _ in range(2):
        await stage.club.community_moved(stage.platform, "1", "2")
        await ana.command("hand")  # from the old id
    assert (await stored(stage)).places == (replace(place, community="2", channel="2"),)
    assert [tuple(row) for row in await stage.club.db.read("SELECT chips FROM players ORDER BY id")] == [
        (1200,),
        (1000,),
    ]
    await stage.advance(91)
    assert (await stored(stage)).step > step


@pytest.mark.slow
async def test_computers_do_not_wait_for_screens_that_lag_only_for_the_budget_of_all_tables(stage):
    stage.surface.overall = (Rate(30, 1),)
    (ana,) = await start(stage, 1, mode="classic")
    stage.club.budgets.hold(overall_lane(stage.platform, stage.surface.overall), 600)
    for _ in range(3):
        await move(ana)
    assert len((await stored(stage)).match.hand.tricks) >= 2
    assert in_turn([ana])


async def test_news_of_a_move_that_comes_twice_posts_one_table(stage):
    ana = stage.person("Ana", place=replace(stage.place, channel="1"))
    await ana.command("play")
    post = stage.surface.post

    async def slow_post(*arguments):
        await stage.clock.sleep(2)
        return await post(*arguments)

    async def slow_edit(*arguments):
        await stage.clock.sleep(1)
        raise Moved("2")

    stage.surface.post, stage.surface.edit = slow_post, slow_edit
    await ana.press("Add computer")
    await stage.club.community_moved(stage.platform, "1", "2")
    await stage.advance(5)
    assert len(stage.public(replace(stage.place, community="2", channel="2"))) == 1


async def test_a_refused_nudge_is_sent_once_the_bot_may_post_again(stage):
    people = await start(stage, 2, mode="brisca", pace="slow")
    post = stage.surface.post

    async def refuse(*arguments):
        raise NoPermission

    stage.surface.post = refuse
    await play_moves(people, 1)
    await stage.advance(1800)
    assert not stage.public()[-1].mentions
    stage.surface.post = post
    await stage.advance(3600)
    assert [seen.mentions for seen in stage.public() if seen.mentions] == [(in_turn(people).id,)]


async def test_a_replaced_message_is_deleted_even_if_the_first_tries_fail(stage):
    people = await start(stage, 2, mode="brisca")
    old, delete, faults = board(stage), stage.surface.delete, [TransientFault("502"), Flooded(2)]

    async def delete_in_the_end(place, message):
        if faults:
            raise faults.pop(0)
        await delete(place, message)

    stage.surface.delete = delete_in_the_end
    await stage.chatter(13)
    await play_moves(people, 1)
    await stage.advance(5)
    assert not faults and old.id not in [seen.id for seen in stage.public()]


async def test_an_error_names_its_table_and_chat(stage, logged_errors):
    people = await start(stage, 2, mode="brisca")
    stage.faults.append(ZeroDivisionError())
    await play_moves(people, 1)
    assert logged_errors.take()[0].startswith("table 1: the public table in bare chat 10: failed")
    stage.painter.paint = lambda scene: 1 / 0
    await play_moves(people, 1)
    errors = logged_errors.take()
    assert errors and all(error.startswith("table 1: ") for error in errors)


@pytest.mark.parametrize("closed_by", ["its host", "time"])
async def test_a_closed_lobby_leaves_the_chat(stage, closed_by):
    ana = stage.person("Ana")
    await ana.command("play")
    await (ana.command("leave") if closed_by == "its host" else stage.advance(3600))
    assert (await stored(stage)).ending
    await stage.restart()
    assert not stage.public()
