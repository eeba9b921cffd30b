"""Choosing a game, its length and its house rules; and the lobby of someone in a private chat."""

from dataclasses import replace

import pytest

from bot.language.words import Refused
from bot.model.options import Options
from bot.store.communities import Community
from bot.tables.options import adopting, chosen
from engine.modes import Mode
from engine.rules import HouseRule
from tests.rigs.play import board, choose, options_page, play_out, seat, start
from tests.rigs.watching import stored

PLAIN = Community(1, "bare")


async def options(stage, number=1):
    return (await stored(stage, number)).options


def asked(community=PLAIN, **given):
    found = chosen(given, community, solo=False)
    return found.players, found.hands, found.tute


def test_each_game_has_its_own_defaults():
    assert {mode: asked(mode=mode) for mode in Mode} == {
        "classic": (4, 1, True),
        "habanero": (2, 1, True),
        "cabron": (3, 1, True),
        "cabrero": (3, 1, True),
        "guinote": (4, 3, False),
        "brisca": (2, 1, False),
        "subastado": (3, 1, False),
    }
    assert asked(mode="guinote", players=2, hands=6, tute=True) == (2, 6, True)
    # As in "/solo tute subastado", where "tute" is half of the game's name.
    assert asked(mode="subastado", tute=True) == (3, 1, False)
    with pytest.raises(Refused):
        asked(mode="guinote", players=3)


def test_a_communitys_length_is_for_the_games_that_count_as_its_own_does():
    def lengths(community):
        return [asked(community, mode=mode)[1] for mode in ("cabrero", "brisca", "guinote", "subastado")]

    assert lengths(replace(PLAIN, hands=2)) == [2, 2, 3, 1]
    assert lengths(replace(PLAIN, hands=6, mode=Mode.GUINOTE)) == [1, 1, 6, 1]


def test_saving_one_games_rules_keeps_those_of_the_others():
    house = frozenset({HouseRule.FOLLOW_TRUMPS, HouseRule.ROTATE_DEAL})
    community = replace(PLAIN, tute=False, house=house)
    saved = adopting(community, Options.usual(Mode.GUINOTE))
    assert (saved.tute, saved.house) == (False, {HouseRule.FOLLOW_TRUMPS})
    assert adopting(community, Options()).tute is None


async def test_all_seven_games_are_told_and_each_starts_from_its_own_defaults(stage):
    (ana,) = await seat(stage, 1, hands=2)
    await choose(ana, board(stage), "Game")
    told = ana.sees()[-1].text.splitlines()
    assert len(told) == 7 and "Brisca, for 2, 3, or 4: the simplest, with no duty to follow" in told
    await ana.press("Guiñote", ana.sees()[-1])
    assert await options(stage) == Options(Mode.GUINOTE, 4, 3, False)
    assert "A coto: first to 3 games" in board(stage).alt and board(stage).raw.scene.house == ""
    await ana.press("For 2")
    assert (await options(stage)).players == 2
    await ana.press("Subastado", ana.sees()[-1])
    assert "1 round of 3 hands" in board(stage).alt
    assert "no such rule" in await ana.forge("t1:optp:1:house:tute:on", options_page(ana))
    await ana.press("Classic pairs", options_page(ana))
    assert await options(stage) == Options()


async def test_a_game_that_would_unseat_someone_is_told_but_not_offered(stage):
    ana, *_ = await seat(stage, 4)
    await choose(ana, board(stage), "Game")
    page = ana.sees()[-1]
    assert "Subastado" in page.text and not page.button("Subastado") and not page.button("Habanero")
    await ana.press("Brisca", page)
    assert (await options(stage)).rules.in_pairs


async def test_the_lobby_shows_only_the_rules_that_differ_and_they_reach_the_deal(stage):
    (ana,) = await seat(stage, 1, mode="habanero")
    assert board(stage).raw.scene.house == ""
    await choose(ana, board(stage), "House rules")
    page = ana.sees()[-1]
    assert page.private and "✅ Tute call: Four reyes or four caballos win outright." in page.text
    assert not page.button("Both partners sing")
    for label in ("Games to 101", "Games to 101", "Tute call"):
        await ana.press(label, page)
    assert board(stage).raw.scene.house == "No Tute call · Games to 101"
    assert "1 game to 101" in board(stage).alt
    await stage.restart()
    await ana.press("Start", board(stage))
    rules = (await stored(stage)).match.rules
    assert (rules.house, rules.tute) == ({HouseRule.TO_101}, False)
    assert "already started" in await ana.press("Hidden points", page)


async def test_others_can_read_the_pages_and_change_nothing(stage):
    ana, bruno = await seat(stage, 2)
    for page, switch in (("House rules", "Hidden points"), ("Game", "Cabrero")):
        await choose(ana, board(stage), page)
        await choose(bruno, board(stage), page)
        theirs = options_page(bruno)
        assert switch in theirs.text and [button.label for button in theirs.buttons] == ["‹ Back"]
        assert "Only the host, Ana" in await bruno.forge(options_page(ana).button(switch).id, theirs)
    assert await options(stage) == Options()


async def test_a_moderator_saves_the_rules_and_each_game_takes_those_that_it_allows(stage):
    (ana,) = await seat(stage, 1, mode="habanero")
    await choose(ana, board(stage), "House rules")
    assert not ana.sees()[-1].button("Save")
    for label in ("Follow trumps", "Hidden points"):
        await ana.press(label)
    assert not options_page(ana).button("Save")
    assert "Only a moderator" in await ana.forge("t1:optp:1:house:save", options_page(ana))
    moderator = stage.person("Mod", moderator=True)
    await choose(moderator, board(stage), "House rules")
    assert "Saved" in await moderator.press("Save as our default")
    await moderator.command("play")
    assert (await options(stage, 2)).house == {HouseRule.HIDDEN_POINTS}
    await choose(moderator, board(stage), "Game", "Habanero")
    assert (await options(stage, 2)).house == {HouseRule.HIDDEN_POINTS, HouseRule.FOLLOW_TRUMPS}


async def test_rules_are_not_saved_into_the_private_chat_that_their_page_was_sent_to(stage):
    (ana,) = await seat(stage, [stage.person("Ana", moderator=True)])
    await choose(ana, board(stage), "House rules")
    await ana.press("Hidden points")
    page = ana.sees()[-1]
    assert "another chat" in await ana.in_private().forge(page.button("Save").id, page)


async def test_a_match_runs_from_one_to_six_and_says_what_it_counts(stage):
    (ana,) = await seat(stage, 1, mode="cabrero")
    await choose(ana, board(stage), "Match length")
    lengths = [button.label for button in options_page(ana).buttons[:-1]]
    assert lengths == ["1 loss", *(f"{n} losses" for n in range(2, 7))]
    await ana.press("6 losses")
    assert "Until someone loses 6 hands" in board(stage).alt
    await ana.press("Pace")
    await ana.press("Slow")
    assert "Pace: Slow (24 h)" in options_page(ana).text and "24 h a move" in board(stage).alt


async def test_a_button_that_lobbies_no_longer_have_says_where_it_went(stage):
    (ana,) = await seat(stage, 1)
    for button in ("opt:1:hands:3", "cpu:1:1:expert", "pair:1"):
        assert await ana.forge(f"t1:{button}", board(stage)) == "That is now under Options."
    assert await options(stage) == Options()


async def test_forged_options_are_refused(stage):
    (ana,) = await seat(stage, 1, mode="cabrero")
    for forged in ("opts:1:x", "optp:1:games:mode", "optp:1:games:hands:7", "optp:1:cpus:0:easy", "optp:1"):
        assert await ana.forge(f"t1:{forged}", board(stage)), forged
    assert await ana.forge("t1:optp:1:house:house:to_101-on", board(stage)) == "Cabrero has no such rule."
    assert await options(stage) == Options.usual(Mode.CABRERO)


async def test_a_full_lobby_asks_for_nobody(stage):
    await seat(stage, 2, mode="habanero")
    assert board(stage).text.endswith("\n\nThe table is full: tap Start.")


@pytest.mark.slow
async def test_a_drawn_match_is_a_win_for_nobody_in_the_tally(stage):
    people = await start(stage, 3, mode="subastado")
    await play_out(stage, people)  # everyone passes, always
    await people[0].press("Rematch", board(stage))
    assert "Ana 0, Bruno 0, Carla 0" in board(stage).text


@pytest.mark.slow
async def test_a_rematch_shows_the_running_tally_while_the_same_people_play(stage):
    ana, bruno = await start(stage, 2, mode="habanero")
    for loser, tally in ((bruno, "Ana 1, Bruno 0"), (bruno, "Ana 2, Bruno 0"), (ana, "Ana 2, Bruno 1")):
        await loser.command("leave")
        result = board(stage)
        assert (tally in result.text) == (tally != "Ana 1, Bruno 0")  # one match is no series yet
        await ana.press("Rematch", result)
        await stage.restart()
        assert tally in board(stage).text and "Bruno" in board(stage).raw.scene.expected
        await bruno.press("Rematch", result)
    await ana.command("leave")
    await ana.press("Rematch", board(stage))
    await stage.person("Carla").press("Join", board(stage))
    await ana.press("Start", board(stage))
    await ana.command("leave")
    await ana.press("Rematch", board(stage))
    assert "Carla 1, Ana 0" in board(stage).text
