from random import Random

import pytest

from tests.rigs.play import board, cards_on, finished, in_turn, open_hands, play_moves, play_out, start
from tests.rigs.watching import LeakWatch, stored

TABLES = [("habanero", 2), ("classic", 4), ("cabron", 3), ("cabron", 4), ("cabrero", 3), ("cabrero", 4)]


@pytest.mark.usefixtures("real_pictures", "prompt_answers")
@pytest.mark.parametrize(("mode", "players"), TABLES)
async def test_people_play_a_whole_match_and_see_only_their_own_cards(stage, mode, players):
    people = await start(stage, players, mode=mode, players=players)
    watch = LeakWatch(stage, people)
    await watch()
    await play_out(stage, people, Random(players), after_move=watch)

    match = (await stored(stage)).match
    assert match.winners is not None
    assert watch.checked >= len(match.hand.moves) - players - 1
    headline = next(line for line in board(stage).text.splitlines() if "🏆" in line)
    table = await stored(stage)
    assert {p.name for p in people if p.name in headline} == {table.taken[n].name for n in match.winners}
    assert all(person.hand().button("Rematch") for person in people)
    assert len(stage.public()) == 1


@pytest.mark.slow
@pytest.mark.usefixtures("prompt_answers")
async def test_each_hand_gets_a_new_message_and_its_sum_stays(stage):
    people = await start(stage, 1, mode="cabron", hands=2)
    await play_out(stage, people)

    hands = (await stored(stage)).match.hands
    *earlier, result = stage.public()
    assert len(earlier) == len(hands) - 1 >= 1
    for message, hand in zip(earlier, hands, strict=False):
        assert "wins the hand" in message.text
        assert all(str(points) in message.alt for points in hand.points)
        assert [button.label for button in message.buttons] == ["Review"]
    assert "wins the match" in result.text


async def test_a_rematch_starts_once_the_same_people_are_back(stage):
    ana, bruno = people = await start(stage, 2, mode="habanero")
    await ana.command("leave")
    result = board(stage)
    assert "Bruno wins the match" in result.text

    await bruno.press("Rematch", bruno.hand())
    assert "Waiting for Ana" in board(stage).text
    await ana.press("Rematch", result)
    await open_hands(stage, people)

    assert [seat.name for seat in (await stored(stage, 2)).taken] == ["Ana", "Bruno"]
    await play_moves(people, 2)
    assert (await stored(stage, 2)).step == 3


async def test_solo_starts_at_once(stage):
    ana = stage.person("Ana")
    await ana.command("solo")
    await open_hands(stage, [ana])
    assert len(cards_on(ana.hand())) == 8
    assert in_turn([ana])


@pytest.mark.slow
async def test_a_table_goes_on_after_a_restart_with_its_old_buttons(stage):
    people = await start(stage, 2, mode="habanero")
    await play_moves(people, 5)
    before, drawn = await stored(stage), len(stage.ever_public())

    await stage.restart(downtime=3600)

    assert (await stored(stage)).match == before.match
    assert any(seen.picture for seen in stage.ever_public()[drawn:])
    await play_moves([in_turn(people)], 1)
    assert (await stored(stage)).step == before.step + 1
    await open_hands(stage, people, again=True)
    await play_out(stage, people)
    assert finished(stage)


async def test_two_tables_share_a_channel(stage):
    ana, bruno = stage.person("Ana"), stage.person("Bruno")
    for person in (ana, bruno):
        await person.command("solo", pace="slow")
        await person.command("hand")
    second = await stored(stage, 2)
    await play_moves([ana], 3)
    assert await stored(stage, 2) == second
    assert (await stored(stage, 1)).step > 3


async def test_my_hand_brings_back_a_screen_that_was_dismissed(stage):
    ana, _ = await start(stage, 2, mode="habanero")
    cards = [button.label for button in cards_on(ana.hand())]
    ana.dismiss()
    assert not cards_on(ana.hand())
    await ana.press("My hand", board(stage))
    assert [button.label for button in cards_on(ana.hand())] == cards


async def test_a_hand_speaks_its_players_language_and_the_table_the_communitys(open_stage):
    async with open_stage(language="es") as stage:
        ana, bruno = stage.person("Ana", language="fr"), stage.person("Bruno", language="en")
        await ana.command("play", mode="habanero")
        await bruno.press("Unirme", board(stage))
        await ana.press("Empezar", board(stage))
        for person in (ana, bruno):
            await person.press("Mis cartas", board(stage))
        assert "Le toca a" in board(stage).text and "Pintan" in board(stage).alt
        assert "À " in ana.hand().text and "Atout" in ana.hand().alt
        assert "Trumps" in bruno.hand().alt


async def test_a_name_stays_text(stage):
    name = "<3 & _x_ **@everyone**"
    people = await start(stage, [stage.person(name), stage.person("Bruno")], mode="habanero")
    await play_moves(people, 2)
    while in_turn(people) is not people[0]:
        await play_moves(people, 1)
    assert name in board(stage).text.replace("\u200b", "")
    assert not board(stage).mentions
