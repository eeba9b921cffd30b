"""The lobby on a player's own screen, and a rematch's tally across chats."""

from tests.rigs.across import THERE, alone, far, gather
from tests.rigs.play import board, cards_on, play_moves, seat, start
from tests.rigs.watching import stored


async def test_in_a_private_chat_the_whole_lobby_is_ones_own_screen(stage):
    ana, bea = stage.person("Ana").in_private(), await alone(stage, "Bea")
    await gather(ana, bea, start=False, mode="cabron")
    alias = (await stored(stage)).taken[1].choices.alias
    assert alias in ana.hand().alt and "Bea" not in ana.hand().text + ana.hand().alt
    assert alias in bea.hand().text and not bea.hand().button("Add computer")
    await bea.press("Use my name", bea.hand())
    await ana.press("Use an alias", ana.hand())
    assert "Bea" in ana.hand().alt and "Ana" not in bea.hand().text + bea.hand().alt
    for screen in (ana.hand(), bea.hand()):
        assert screen.picture and screen.button("Options") and screen.button("Invite")
        assert not screen.button("Join") and not screen.button("Use my name")
    assert ana.hand().button("Start") and not bea.hand().button("Start")
    await ana.press("Add computer", ana.hand())
    await bea.press("Start", bea.hand())
    assert (await stored(stage)).match


async def test_only_a_first_time_player_is_offered_the_guided_hand(stage):
    ana, _ = await start(stage, 2, mode="habanero")
    await ana.command("leave")
    _, carla = await seat(stage, [ana, stage.person("Carla")])
    assert carla.hand().button("Teach me").id == "t1:lessona:classic:4:1:1:"
    assert "You have a seat" in ana.hand().text and not ana.hand().buttons


async def test_the_tally_names_people_as_each_chat_may_know_them(stage):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    await gather(ana, bea, mode="habanero")
    one, other = (chair.choices.alias for chair in (await stored(stage)).taken)
    await bea.forge("t1:name:yes", bea.hand())
    await bea.command("leave")
    await bea.forge("t1:name:no", bea.hand())
    await bea.press("Rematch", next(s for s in reversed(stage.public(THERE)) if s.button("Rematch")))
    lobbies = [next(s for s in stage.public(place) if s.button("Join")) for place in (stage.place, THERE)]
    assert f"Ana 1, {other} 0" in lobbies[0].text and f"{one} 1, Bea 0" in lobbies[1].text
    await ana.press("Join", lobbies[0])
    await ana.command("leave")
    assert f"Ana 1, {other} 1" in board(stage).text


async def test_the_name_is_asked_when_an_outsider_sits_down_and_never_after_the_first_card(stage):
    ana, bea = stage.person("Ana").in_private(), await alone(stage, "Bea")
    await gather(ana, start=False, mode="habanero")
    assert not ana.hand().button("Use my name")
    await bea.command("join", code=(await stored(stage)).code)
    assert ana.hand().button("Use my name") and bea.hand().button("Use an alias")
    await ana.press("Start", ana.hand())
    assert ana.hand().button("Use my name")
    await play_moves([ana, bea], 2)
    await bea.command("leave")
    for person in (ana, bea):
        assert not person.hand().button("Use my name")
        await person.press("Rematch", person.hand())
    assert cards_on(ana.hand()) and not ana.hand().button("Use my name")
    assert "Bea" not in ana.hand().alt


async def test_play_in_a_private_chat_opens_a_table_for_friends(stage):
    ana = stage.person("Ana").in_private()
    await ana.command("play")
    assert ana.hand().button("Invite") and not cards_on(ana.hand())
    await ana.press("Start", ana.hand())
    assert cards_on(ana.hand())
