import pytest

from bot.features.play.chairs import LONGEST_LINE
from bot.model.people import Place
from bot.store import next_chairs
from tests.rigs.play import board, play_out, start
from tests.scenarios.test_spectators import calls


async def line(stage, table):
    return [spectator.name for spectator in await next_chairs.line_at(stage.club.db, table)]


async def lined_up(stage, names, **options):
    players = await start(stage, 2, **options)
    spectators = [stage.person(name) for name in names]
    for spectator in spectators:
        await spectator.press("Next chair", board(stage))
    return players, spectators


@pytest.mark.slow
async def test_a_computer_gives_up_its_chair_and_whoever_does_not_come_loses_their_place(stage):
    (ana, bruno), (carla, dani) = await lined_up(stage, ["Carla", "Dani"], mode="cabron")
    await play_out(stage, [ana, bruno])
    result = board(stage)
    await ana.press("Rematch", result)
    await bruno.press("Rematch", result)
    assert [call.mentions for call in calls(stage)] == [(carla.id,)]
    assert "Waiting for Carla" in board(stage).text

    await bruno.press("Leave", board(stage))
    assert [call.mentions for call in calls(stage)] == [(carla.id,), (dani.id,)]
    await ana.press("Start", board(stage))
    assert not calls(stage)
    assert await line(stage, 2) == ["Dani"]


async def test_a_lobby_stops_naming_a_spectator_who_is_forgotten(stage):
    (ana, bruno), (carla,) = await lined_up(stage, ["Carla"], mode="brisca")
    await ana.command("leave")
    await bruno.press("Rematch", board(stage))
    assert "Carla" in board(stage).text
    await carla.command("forget")
    await carla.press(carla.sees()[-1].buttons[0].label)
    assert "Carla" not in board(stage).text + board(stage).alt


@pytest.mark.slow
async def test_nobody_is_called_while_the_same_people_play_on(stage):
    (ana, bruno), _ = await lined_up(stage, ["Carla"], mode="brisca")
    await play_out(stage, [ana, bruno])
    result = board(stage)
    for player in (ana, bruno):
        await player.press("Rematch", result)
        assert not calls(stage)
    assert board(stage).button("My hand")
    assert await line(stage, 2) == ["Carla"]


async def test_the_line_has_a_limit_and_forget_reaches_it(stage):
    names = [f"Fan {n}" for n in range(LONGEST_LINE)]
    _, (first, *_) = await lined_up(stage, names, mode="brisca")
    assert "8 people are waiting" in await stage.person("Late").press("Next chair", board(stage))
    await first.command("forget")
    await first.press(first.sees()[-1].buttons[0].label)
    assert await line(stage, 1) == names[1:]


async def test_the_line_follows_a_group_to_its_new_id(stage):
    stage.place = Place("bare", "5", "5")
    await lined_up(stage, ["Carla"], mode="brisca")
    await stage.club.community_moved("bare", "5", "6")
    [spectator] = await next_chairs.line_at(stage.club.db, 1)
    assert spectator.place == Place("bare", "6", "6")


@pytest.mark.slow
async def test_nobody_who_is_barred_joins_the_line_or_is_kept_a_chair(stage):
    (ana, bruno), (rude,) = await lined_up(stage, ["Rude"], mode="cabron")
    moderator = stage.person("Mod", moderator=True)
    await rude.command("daily")
    await moderator.command("moderate", player=rude.id)
    await moderator.press("Bar them")
    await play_out(stage, [ana, bruno])
    result = board(stage)
    for person in (ana, bruno):
        await person.press("Rematch", result)
    assert board(stage).button("Next chair") and not calls(stage)
    assert "no longer waiting" in await rude.press("Next chair", board(stage))
    assert "barred" in await rude.press("Next chair", board(stage))
