import pytest

from bot.tables.table import Ending, Presence
from tests.rigs.play import board, cards_on, finished, in_turn, move, play_moves, seat, start
from tests.scenarios.watching import stored


def nudges(stage):
    return [seen for seen in stage.public() if seen.mentions]


async def test_the_player_in_turn_is_nudged_after_15_seconds_and_the_nudge_is_removed(stage):
    people = await start(stage, 2, mode="habanero")
    await play_moves(people, 1)
    player = in_turn(people)
    await stage.advance(14)
    assert not nudges(stage)
    await stage.advance(2)
    (nudge,) = nudges(stage)
    assert nudge.mentions == (player.id,)
    await player.press("My hand", nudge)
    await move(player)
    assert not nudges(stage)


async def test_at_a_slow_pace_the_nudge_comes_at_once_and_a_restart_does_not_repeat_it(stage):
    people = await start(stage, 2, mode="habanero", pace="slow")
    await play_moves(people, 1)
    (nudge,) = nudges(stage)
    assert nudge.mentions == (in_turn(people).id,)
    await stage.restart()
    assert [seen.id for seen in nudges(stage)] == [nudge.id]
    await move(in_turn(people))
    assert nudge.id not in [seen.id for seen in nudges(stage)]


@pytest.mark.parametrize(("pace", "seconds"), [("quick", 30), ("normal", 90), ("slow", 86400)])
async def test_at_the_deadline_the_computer_plays_one_turn(stage, pace, seconds):
    await start(stage, 2, mode="habanero", pace=pace)
    await stage.advance(seconds - 1)
    assert (await stored(stage)).step == 1
    await stage.advance(2)
    assert (await stored(stage)).step == 2


async def test_downtime_costs_a_player_no_time(stage):
    await start(stage, 2, mode="habanero")
    await stage.advance(60)
    await stage.restart(downtime=5000)
    await stage.advance(29)
    assert (await stored(stage)).step == 1
    await stage.advance(2)
    assert (await stored(stage)).step == 2


async def test_after_two_misses_the_computer_keeps_the_seat_until_the_player_presses(stage):
    ana, bruno = await start(stage, 2, mode="habanero", pace="quick")
    while (await stored(stage)).taken[1].presence is Presence.HERE:
        await (move(ana) if in_turn([ana]) else stage.advance(31))
    assert (await stored(stage)).taken[1].misses == 2
    assert "The computer plays for Bruno" in board(stage).text
    await play_moves([ana], 3)  # with no wait for Bruno

    await bruno.press(cards_on(bruno.hand())[0].label, bruno.hand())
    assert (await stored(stage)).taken[1].presence is Presence.HERE


async def test_computers_never_play_on_alone_and_a_deserted_table_closes(stage):
    await start(stage, 1, pace="quick")
    await stage.advance(70)
    waiting = await stored(stage)
    assert "Everyone is away" in board(stage).text
    await stage.advance(300)
    assert (await stored(stage)).step == waiting.step
    await stage.advance(400)
    assert (await stored(stage)).ending is Ending.DESERTED
    assert [seen.buttons for seen in stage.public()] == [[]]


async def test_an_idle_lobby_closes(stage):
    (ana,) = await seat(stage, 1)
    await stage.advance(15 * 60 + 1)
    assert "nobody started it" in board(stage).text
    await ana.command("play")
    assert board(stage).button("Join")


async def test_a_table_buried_under_chatter_comes_back_to_the_bottom(stage):
    people = await start(stage, 2, mode="habanero")
    await play_moves(people, 1)
    buried = board(stage)
    await stage.chatter(30)
    await stage.advance(16)  # on Telegram, only the nudge's id gives the chatter away
    assert board(stage).id != buried.id
    assert buried.id not in [seen.id for seen in stage.public()]


async def test_whoever_leaves_has_lost_and_the_others_finish(stage):
    ana, bruno, carla = await start(stage, 3)
    assert "counts as lost" in await ana.command("leave")
    assert (await stored(stage)).host == bruno.id
    while not finished(stage):
        await play_moves([bruno, carla], 1)
    headline = next(line for line in board(stage).text.splitlines() if "🏆" in line)
    assert "Ana" not in headline


async def test_a_moderator_ends_any_table(stage):
    await start(stage, 2, mode="habanero")
    assert "not at a table" in await stage.person("Eva").command("end")
    await stage.person("Mod", moderator=True).command("end")
    assert "Closed by a moderator" in board(stage).text


async def test_the_players_agree_to_end(stage):
    ana, bruno = await start(stage, 2)
    await ana.command("end")
    assert (await stored(stage)).ending is None
    await bruno.press("Agree to end", board(stage))
    assert (await stored(stage)).ending is Ending.AGREED
