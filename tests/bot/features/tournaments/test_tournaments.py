"""Tournaments as people meet them, on the bare stage."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.delivery.surface import NoPermission, PlaceGone
from bot.features.tournaments.model import CalledOff, Decision, Out
from bot.model.people import Place
from bot.runtime.clock import DAY, HOUR, MINUTE
from bot.store import private_chats
from bot.store.private_chats import PrivateChat
from bot.store.restored import RESTORED
from tests.rigs import audit
from tests.rigs.bare import private_chat
from tests.rigs.play import cards_on, in_turn, move
from tests.rigs.tournaments import (
    answer_calls,
    begin,
    board_of,
    in_play,
    members,
    page,
    play_to_the_end,
    purses,
    sign_up,
    state,
    take_turns,
    through_more,
)
from tests.rigs.watching import stored


async def test_a_knock_out_is_played_through_a_restart_and_its_champion_gets_the_pot_and_a_trophy(stage):
    _, people = await begin(stage, 3, room="tourist")
    assert set(purses(stage).values()) == {900} and "Pot: 300 chips" in board_of(stage).text
    assert not audit.faults_in(stage.database)
    await stage.restart(HOUR)
    t = await play_to_the_end(stage, people)
    [champion] = members(t, t.champion, people)
    assert [pairing.decision for pairing in t.pairings] == [Decision.BYE, Decision.PLAYED, Decision.PLAYED]
    last = stage.public()[-1]
    assert f"{champion.name} is the champion" in last.text and last.mentions == (champion.id,)
    assert "champion" in board_of(stage).text and "Final" in board_of(stage).alt
    assert not [seen for seen in stage.public() if seen.button("My hand") and "🏆" in seen.text]
    assert purses(stage) == {person.name: 1200 if person is champion else 900 for person in people}
    await stage.advance(31 * DAY)
    assert await state(stage) is None and last in stage.public()
    await champion.command("profile")
    assert "🏆 1 tournament" in page(champion).text


@pytest.mark.slow
async def test_what_a_tournament_refuses(stage):
    ana = stage.person("Ana")
    assert "two sides" in await ana.command("tournament", mode="cabron")
    alone = stage.person("Bea", place=private_chat("bare", "5"), person_id="5")
    assert "group or a server" in await alone.command("tournament")
    organiser, (ana, bruno) = await sign_up(stage, 2, room="tourist")
    board = board_of(stage)
    assert board.button("Join").label == "Join · 100 chips" and not board.button("Invite")
    assert "takes 3 players" in await organiser.press("Start", board)
    assert "level 3" in await organiser.press("Join", board)
    assert "still signing up" in await organiser.command("tournament", format="swiss")
    assert "takes no guests" in await organiser.forge("t1:tour:1:invite", board)
    for act in ("start", "invite", "time:5", "list:0", "drop:2:sure", "cancel:sure"):
        assert "Only the organiser" in await ana.forge(f"t1:tour:1:{act}", board)
    outsider = stage.person("Zoe", moderator=True, place=Place("bare", "2", "20"))
    for button in ("tour:1:join", "tour:1:join:None", "tour:1:words:0", "tour:1:cancel:sure", "toura:1:pic"):
        assert "another chat" in await outsider.forge(f"t1:{button}", board)
    assert "no longer exists" in await ana.forge("t1:tour:9:join", board)
    assert "don't know" in await ana.forge("t1:tour:1:nonsense", board)
    await ana.press("Join", board)
    assert "stake is returned" in await bruno.press("Leave", board)
    assert purses(stage) == {"Ana": 900, "Bruno": 1000}
    await stage.advance(7 * DAY)
    assert "Nobody started it" in stage.public()[-1].text and purses(stage)["Ana"] == 1000


@pytest.mark.parametrize("absent_side", [0, 1])
async def test_a_no_show_forfeits_after_three_minutes(stage, absent_side):
    _, people = await begin(stage, 3, pace="quick")
    [sides] = await in_play(stage, people)
    [present] = sides[1 - absent_side]
    await answer_calls([present], set())
    await take_turns([present])
    await stage.advance(3 * MINUTE - 1)
    assert (await state(stage)).round == 1
    await stage.advance(2)
    await take_turns([present])
    t = await state(stage)
    assert t.pairings[1].decision is Decision.NO_SHOW and members(t, t.pairings[1].winner, people) == [
        present
    ]
    assert (await stored(stage)).ending == "conceded" and "Forfeited by absence" in present.hand().text
    assert present.id in stage.public()[-1].mentions + stage.public()[-2].mentions


@pytest.mark.parametrize("format", ["knockout", "swiss"])
async def test_it_ends_even_if_nobody_comes(stage, format):
    await begin(stage, 4, format=format)
    await stage.advance(19 * MINUTE)
    t = await state(stage)
    assert t.champion and Decision.BOTH_ABSENT in {pairing.decision for pairing in t.pairings}
    assert None not in audit.endings(stage.database).values()


async def test_withdrawing_asks_first_and_gives_the_match_away(stage):
    _, people = await sign_up(stage, 4, room="tourist")
    old = board_of(stage)
    await stage.person("Mod", moderator=True).press("Start", old)
    ([leaver], [rival]), _ = await in_play(stage, people)
    await leaver.press("Leave", old)
    assert "stays in the pot" in page(leaver).text and len(await in_play(stage, people)) == 2
    await leaver.press("Yes, withdraw")
    assert f"{rival.name} beat {leaver.name} by walkover" in board_of(stage).alt
    assert (await stored(stage)).ending == "conceded" and purses(stage)[leaver.name] == 900
    assert "out of this" in await leaver.press("My hand", board_of(stage))
    assert "I will call you" in await rival.press("My hand", board_of(stage))
    await rival.command("tournament")
    assert page(rival).alt == board_of(stage).alt


async def test_a_removed_player_and_a_cancelled_tournament_give_the_stakes_back(stage):
    organiser, people = await begin(stage, 4, room="tourist")
    ([removed], _), ([playing], _) = await in_play(stage, people)
    playing.caller = replace(playing.caller, moderator=True)
    own = (await state(stage)).entrant_of(playing.caller.person.id).id
    assert "You play in it" in await playing.forge(f"t1:tour:1:drop:{own}:sure", board_of(stage))
    await through_more(stage, organiser, "Remove a player", removed.name, "Yes, remove")
    assert purses(stage)[removed.name] == 1000 and (await stored(stage)).ending == "moderator"
    await through_more(stage, stage.person("Mod", moderator=True), "Cancel it", "Yes, cancel")
    assert set(purses(stage).values()) == {1000} and "no champion" in stage.public()[-1].text
    assert None not in audit.endings(stage.database).values()


async def test_whoever_is_removed_from_the_sign_up_stays_out_until_forgotten(stage):
    organiser, (ana, bruno) = await sign_up(stage, 2, room="tourist")
    await ana.command("profile")
    await ana.press("Level and chips")
    assert "100 chips at stake" in page(ana).text
    await through_more(stage, organiser, "Remove a player", "Ana", "Yes, remove")
    assert "were removed" in await ana.press("Join", board_of(stage))
    assert board_of(stage).alt == bruno.name and purses(stage)["Ana"] == 1000
    await ana.command("forget")
    await ana.forge(page(ana).buttons[0].id, page(ana))
    assert not audit.rows(stage.database, "SELECT * FROM kept_out_of_tournaments")


async def test_the_leave_command_leaves_a_sign_up_and_asks_first_between_matches(stage):
    organiser, (ana, *others) = await sign_up(stage, 4, room="tourist")
    assert "not at a table" in await organiser.command("leave")
    assert "stake is returned" in await ana.command("leave")
    assert purses(stage)["Ana"] == 1000
    await organiser.press("Start", board_of(stage))
    [((home,), (away,))] = await in_play(stage, others)
    [resting] = [person for person in others if person not in (home, away)]
    await resting.command("leave")
    assert "stays in the pot" in page(resting).text and not any(e.out for e in (await state(stage)).entrants)


async def test_a_button_that_a_link_can_stand_for_changes_nothing(stage):
    organiser, (ana, *_) = await sign_up(stage, 3)
    before = await state(stage)
    for person, act in ((organiser, "start"), (organiser, "cancel:sure"), (ana, "out:sure"), (ana, "join")):
        assert "don't know" in await person.forge(f"t1:toura:1:{act}", board_of(stage))
    assert await state(stage) == before


async def test_a_start_that_is_put_off_takes_no_check_in_yet(stage):
    organiser, (ana, *_) = await sign_up(stage, 3)
    await through_more(stage, organiser, "+15 min")
    await stage.advance(MINUTE)
    call = stage.public()[-1]
    await through_more(stage, organiser, "+1 h")
    assert "no check-in just now" in await ana.press("Check in", call)


async def test_a_long_list_of_players_turns_its_pages(stage):
    organiser, people = await sign_up(stage, 7)
    await through_more(stage, organiser, "Remove a player", "▶", "Gema", "Yes, remove")
    assert board_of(stage).alt.splitlines() == [person.name for person in people[:6]]


async def test_swiss_says_who_has_the_bye(stage):
    _, people = await begin(stage, 3, format="swiss")
    [(home, away)] = await in_play(stage, people)
    [resting] = set(people) - {*home, *away}
    assert f"{resting.name}: bye" in board_of(stage).text


async def test_a_set_time_has_a_check_in_which_waits_for_a_bot_that_was_down(stage):
    organiser, people = await sign_up(stage, 4, room="tourist")
    await through_more(stage, organiser, "+1 h")
    assert "01:00 UTC" in board_of(stage).text
    await stage.advance(45 * MINUTE)
    call = stage.public()[-1]
    assert call.mentions == tuple(person.id for person in people)
    await people[0].press("Check in", call)
    await stage.restart(HOUR)
    await people[1].press("Check in", board_of(stage))
    await people[2].press("Join", board_of(stage))
    await stage.advance(5 * MINUTE)
    t = await state(stage)
    assert t.running and len(t.teams) == 3 and purses(stage)["Dani"] == 1000
    assert any("not checking in: Dani" in seen.text for seen in stage.public())


async def test_too_few_at_the_check_in_calls_it_off(stage):
    organiser, _ = await sign_up(stage, 3)
    await through_more(stage, organiser, "+15 min")
    await stage.advance(15 * MINUTE)
    assert "Too few" in stage.public()[-1].text


async def test_partners_choose_each_other_and_sit_face_to_face(stage):
    organiser, (ana, bruno, *others) = await sign_up(stage, 7, mode="classic", room="tourist")
    await ana.press("Partner", board_of(stage))
    await ana.press("Bruno", page(ana))
    await bruno.press("Partner", board_of(stage))
    await bruno.press("🤝 Ana", page(bruno))
    assert "Ana & Bruno" in board_of(stage).alt
    await organiser.press("Start", board_of(stage))
    assert any("want of a partner: Gema" in seen.text for seen in stage.public())
    people = [ana, bruno, *others]
    for _ in range(2):
        [(home, away)] = await in_play(stage, people)
        number = max(audit.endings(stage.database))
        assert [seat.name for seat in (await stored(stage, number)).seats[::2]] == [p.name for p in home]
        loser = (away if ana in home else home)[0]
        await loser.press("Withdraw", board_of(stage))
        await loser.press("Yes, withdraw")
    assert "Ana & Bruno are the champions" in stage.public()[-1].text
    assert [purses(stage)[name] for name in ("Ana", "Bruno", "Gema")] == [1200, 1200, 1000]


async def test_a_table_with_no_result_is_played_once_more_and_then_goes_by_the_draw(stage):
    _, people = await begin(stage, 3)
    [([one], [other])] = await in_play(stage, people)
    await one.command("end")
    await other.command("end")
    assert any("you play once more" in seen.text for seen in stage.public())
    await stage.person("Mod", moderator=True).command("end")
    pairing = (await state(stage)).pairings[1]
    assert (pairing.decision, pairing.winner) == (Decision.NO_RESULT, 2)


@pytest.mark.slow
async def test_a_restored_or_damaged_table_is_played_once_more(stage, logged_errors, expected_faults):
    await begin(stage, 3)
    await stage.club.db.set_note(RESTORED, "1")
    await stage.restart()
    assert audit.endings(stage.database) == {1: "restored", 2: None}
    with closing(sqlite3.connect(stage.database)) as db, db:
        db.execute("UPDATE hands SET record = '{}' WHERE table_id = 2")
    await stage.restart()
    assert audit.endings(stage.database) == {1: "restored", 2: "set_aside", 3: None}
    assert (await state(stage)).pairings[1].table == 3, "a restore must not use up their second table"
    await stage.person("Mod", moderator=True).command("end")
    assert (await state(stage)).pairings[1].decision is Decision.NO_RESULT
    [error] = logged_errors.take()
    assert "set aside" in error
    expected_faults += [
        "a table was set aside: [(2,)]",
        "a match is not settled exactly when it is over: [(2,)]",
    ]


async def test_a_tournament_that_loses_its_chat_returns_the_stakes(stage):
    await begin(stage, 4, room="tourist")
    await stage.delete_channel()
    assert (await state(stage)).called_off is CalledOff.CHAT_LOST and set(purses(stage).values()) == {1000}


async def test_a_sign_up_that_could_not_be_posted_is_not_in_the_way(stage):
    stage.faults.append(NoPermission())
    ana = stage.person("Ana")
    await ana.command("tournament")
    await ana.command("tournament")
    [shown] = stage.public()
    assert "Tournament 2" in shown.text


@pytest.mark.slow
async def test_forget_leaves_no_name_and_loses_no_chip(stage):
    organiser, people = await sign_up(stage, 5, room="tourist")

    async def forget(person):
        await person.command("forget")
        await person.forge(page(person).buttons[0].id, page(person))
        with closing(sqlite3.connect(stage.database)) as db:
            rows = "\n".join(db.iterdump())
        assert person.name not in rows and f"bare:{person.id}" not in rows
        for seen in (seen for seen in stage.public() if seen.text.startswith("🏆")):
            assert person.name not in seen.text + seen.alt + repr(seen.raw.scene)
        assert not audit.faults_in(stage.database)

    await forget(people.pop())
    await organiser.press("Start", board_of(stage))
    await forget(organiser)
    for person in people[:3]:
        await forget(person)
    assert purses(stage) == {"Dani": 1300}
    await forget(people[3])
    assert "Someone is the champion" in board_of(stage).text


async def test_a_code_opens_it_to_other_chats_where_people_go_by_aliases(stage):
    await stage.add_platform("other")
    organiser, (ana,) = await sign_up(stage, 1)
    await organiser.press("Invite", board_of(stage))
    [code] = re.findall(r"\w{4}-\w{4}", page(organiser).text)
    abroad, own = Place("other", "2", "20"), private_chat("other", "5")
    zoe, yago = stage.person("Zoe", place=abroad), stage.person("Yago", place=own, person_id="5")
    for guest in (zoe, yago):
        await guest.command("join", code=code.lower())
    await yago.press("Use my name")
    assert "Yago" in board_of(stage).alt and "Zoe" in board_of(stage, abroad).alt
    await yago.command("me")
    await yago.press("Use an alias", page(yago))
    assert "Yago" not in board_of(stage).alt
    await organiser.press("Start", board_of(stage))
    assert "expired" in await stage.person("Late").command("join", code=code)
    await stage.advance(13 * MINUTE)
    for place, hidden, own_people in (
        (stage.place, "Zoe", [ana]),
        (abroad, "Ana", [zoe]),
        (own, "Ana", [yago]),
    ):
        assert "champion" in stage.public(place)[-1].text
        for seen in stage.public(place):
            assert hidden not in seen.text + seen.alt + repr(seen.raw.scene)
            assert set(seen.mentions) <= {person.id for person in own_people}
    assert audit.rows(stage.database, "SELECT DISTINCT community FROM tables") == [(-1,)]


async def test_where_a_chat_carries_one_table_the_others_play_in_private_under_their_own_names(stage):
    stage.surface.tables_per_channel = 1
    organiser, people = await sign_up(stage, 4)
    async with stage.club.db.transaction() as tx:
        for person in people[1:]:
            await private_chats.save(tx, person.caller.person.id, PrivateChat(preferred=False))
    await organiser.press("Start", board_of(stage))
    shown, apart = await stored(stage, 1), await stored(stage, 2)
    assert "Ana" in [seat.name for seat in shown.taken] and len(shown.displays) == 1
    assert not apart.displays and apart.community == shown.community
    pair = [stage.person(seat.name, place=seat.place, person_id=seat.person.id) for seat in apart.taken]
    for person, rival in (pair, pair[::-1]):
        [call] = stage.public(private_chat("bare", person.id))
        await person.press("My hand", call)
        assert cards_on(person.hand()) and rival.name in call.text and rival.name in person.hand().alt
    await move(in_turn(pair))
    await stage.restart()
    await pair[0].command("leave")
    assert audit.rows(stage.database, "SELECT community FROM matches") == [(shown.community,)]


async def test_a_call_that_a_private_chat_refuses_goes_to_the_group(stage):
    stage.surface.tables_per_channel = 0
    organiser, people = await sign_up(stage, 4)
    async with stage.club.db.transaction() as tx:
        for person in people:
            await private_chats.save(tx, person.caller.person.id, PrivateChat(preferred=False))
    stage.place_faults[private_chat("bare", people[0].id)] = PlaceGone()
    await organiser.press("Start", board_of(stage))
    _, call = stage.public()
    await people[0].press("My hand", call)
    assert people[0].id in call.mentions and cards_on(people[0].hand())


@pytest.mark.slow
async def test_in_a_slow_swiss_one_missed_round_is_a_loss_and_a_second_is_the_end(stage):
    _, (absent, *people) = await begin(stage, 4, format="swiss", pace="slow")
    answered = set()
    for number in (1, 2):
        assert (await state(stage)).round == number and not (await state(stage)).entrants[0].out
        other = next(
            home for home, away in await in_play(stage, [absent, *people]) if absent not in home + away
        )
        await other[0].command("leave")
        await answer_calls(people, answered)
        await take_turns(people)
        await stage.advance(DAY + 1)
        await take_turns(people)
    assert (await state(stage)).entrants[0].out is Out.ABSENT
    assert "Ties: opponents' wins" in board_of(stage).text
