import pytest

from bot.model.progress import Ending, Presence
from tests.rigs.play import board, cards_on, finished, in_turn, move, play_moves, seat, start
from tests.rigs.watching import stored, who


@pytest.fixture
def slack(harsh, prompt_answers):
    """Seconds that may have gone on requests. None, unless every scenario is run harsh."""
    return 10 * harsh


def nudges(stage):
    return [seen for seen in stage.public() if seen.mentions]


async def test_the_player_in_turn_is_nudged_after_15_seconds_and_the_nudge_is_removed(stage, slack):
    people = await start(stage, 2, mode="habanero")
    await play_moves(people, 1)
    player = in_turn(people)
    await stage.advance(14 - slack)
    assert not nudges(stage)
    await stage.advance(2 + slack)
    (nudge,) = nudges(stage)
    assert nudge.mentions == (player.id,)
    await player.press("My hand", nudge)
    await move(player)
    assert not nudges(stage)


@pytest.mark.slow
async def test_at_a_slow_pace_the_nudge_comes_at_once_and_a_restart_does_not_repeat_it(stage):
    people = await start(stage, 2, mode="habanero", pace="slow")
    await play_moves(people, 1)
    (nudge,) = nudges(stage)
    assert nudge.mentions == (in_turn(people).id,)
    await stage.restart()
    assert [seen.id for seen in nudges(stage)] == [nudge.id]
    await move(in_turn(people))
    assert nudge.id not in [seen.id for seen in nudges(stage)]


@pytest.mark.slow
@pytest.mark.parametrize(("pace", "seconds"), [("quick", 30), ("normal", 90), ("slow", 86400)])
async def test_at_the_deadline_the_computer_plays_one_turn(stage, slack, pace, seconds):
    await start(stage, 2, mode="habanero", pace=pace)
    await stage.advance(seconds - 1 - slack)
    assert (await stored(stage)).step == 1
    await stage.advance(2 + slack)
    assert (await stored(stage)).step == 2


async def test_downtime_costs_a_player_no_time(stage, slack):
    await start(stage, 2, mode="habanero")
    await stage.advance(60)
    await stage.restart(downtime=5000)
    await stage.advance(29 - slack)
    assert (await stored(stage)).step == 1
    await stage.advance(2 + slack)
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


@pytest.mark.slow
async def test_computers_never_play_on_alone_and_a_deserted_table_closes(stage):
    await start(stage, 2, pace="quick")
    await stage.advance(130)
    waiting = await stored(stage)
    assert "Everyone is away" in board(stage).text
    await stage.advance(300)
    assert (await stored(stage)).step == waiting.step
    await stage.advance(400)
    assert (await stored(stage)).ending is Ending.DESERTED
    assert [[button.label for button in seen.buttons] for seen in stage.public()] == [["Review"]]


async def test_an_idle_lobby_closes(stage):
    (ana,) = await seat(stage, 1)
    await stage.advance(15 * 60 + 1)
    assert (await stored(stage)).ending is Ending.IDLE and not stage.public()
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


@pytest.mark.parametrize(("pace", "stays"), [("normal", 60), ("slow", 3600)])
async def test_a_buried_lobby_comes_back_by_itself_but_does_not_chase_the_chat(stage, slack, pace, stays):
    await seat(stage, 1, pace=pace)
    for _ in range(2):
        buried = board(stage)
        await stage.chatter(13)
        await stage.advance(stays - 1 - slack)
        assert board(stage).id == buried.id
        await stage.advance(1 + slack)
        assert [seen.id != buried.id for seen in stage.public() if seen.picture] == [True]


@pytest.mark.slow
async def test_the_tap_that_takes_a_seat_back_plays_no_card(stage):
    ana, _ = await start(stage, 2, mode="habanero", pace="quick")
    await stage.advance(130)
    away = await stored(stage)
    assert "Tap any card" in ana.hand().text
    assert "Welcome back" in await ana.press(cards_on(ana.hand())[0].label, ana.hand())
    back = await stored(stage)
    assert back.attending == (who(stage, ana),)
    assert back.match.hand.held[0] == away.match.hand.held[0]


async def test_a_player_is_told_of_a_missed_move_even_when_they_are_in_turn_again(stage):
    people = await start(stage, 2, mode="habanero", pace="quick")
    await play_moves(people, 1)
    idler = in_turn(people)
    await stage.advance(31)
    while in_turn(people) is not idler:
        await play_moves(people, 1)
    assert "Your time ran out" in idler.hand().text
    await move(idler)
    assert "Your time ran out" not in idler.hand().text


@pytest.mark.slow
@pytest.mark.parametrize("how", ["leaves", "idles"])
async def test_a_vote_to_end_is_carried_when_the_last_to_object_goes(stage, how):
    people = await start(stage, 3, mode="cabron", pace="quick")
    objector = in_turn(people)
    others = [person for person in people if person is not objector]
    if how == "idles":
        await stage.advance(31)
        while in_turn(people) is not objector:
            await play_moves(others, 1)
    for person in others:
        await person.command("end")
    assert (await stored(stage)).ending is None
    await (objector.command("leave") if how == "leaves" else stage.advance(31))
    assert (await stored(stage)).ending is Ending.AGREED


@pytest.mark.slow
@pytest.mark.usefixtures("prompt_answers")
async def test_someone_who_only_stayed_away_is_not_said_to_have_left(stage):
    ana, _ = await start(stage, 2, mode="classic", pace="quick")
    while not finished(stage):
        await (move(ana) if in_turn([ana]) else stage.advance(31))
    assert "Bruno was away at the end" in board(stage).text


async def test_only_its_host_ends_a_lobby(stage):
    ana, bruno = await seat(stage, 2)
    assert "Only the host, Ana" in await bruno.command("end")
    await ana.command("end")
    assert (await stored(stage)).ending is Ending.AGREED


async def test_a_moderator_is_offered_every_table_that_a_chat_can_hold(stage):
    tables = {"discord": 5, "telegram": 6}[stage.platform]
    for number in range(tables):
        await stage.person(f"Host {number}").command("play", pace="slow")
    moderator = stage.person("Mod", moderator=True)
    await moderator.command("end")
    await moderator.press(f"End table {tables}")
    assert (await stored(stage, tables)).ending is Ending.MODERATOR


@pytest.mark.slow
@pytest.mark.usefixtures("prompt_answers")
async def test_whoever_leaves_has_lost_and_the_others_finish(stage):
    ana, bruno, carla = await start(stage, 3)
    assert "counts as lost" in await ana.command("leave")
    assert (await stored(stage)).host == who(stage, bruno)
    while not finished(stage):
        await play_moves([bruno, carla], 1)
    headline = next(line for line in board(stage).text.splitlines() if "🏆" in line)
    assert "Ana" not in headline


async def test_a_moderator_ends_any_table(stage):
    await start(stage, 2, mode="habanero")
    assert "not at a table" in await stage.person("Eva").command("end")
    await stage.person("Mod", moderator=True).command("end")
    assert "Closed by a moderator" in board(stage).text


@pytest.mark.slow
async def test_the_players_agree_to_end(stage):
    ana, bruno = await start(stage, 2)
    await ana.command("end")
    assert (await stored(stage)).ending is None
    await bruno.press("Agree to end", board(stage))
    assert (await stored(stage)).ending is Ending.AGREED
