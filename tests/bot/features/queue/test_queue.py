"""The queue, as those who wait see it."""

import asyncio
import sqlite3
from dataclasses import replace
from random import Random

import pytest

from bot.delivery.surface import Flooded, NoPermission
from bot.features.queue import store as tickets
from bot.features.queue.grouping import groups_among, in_seat_order
from bot.features.queue.model import LINES, QUEUE, Line, Ticket
from bot.features.queue.verbs import QueueVerb
from bot.features.queue.waiting_list import SUGGEST_AFTER
from bot.ledger.store import players
from bot.model.options import Pace
from bot.model.people import Permission, PersonId, Place
from bot.model.table import OPEN_CLUB
from bot.model.terms import SAME_PEOPLE_A_DAY
from bot.runtime.clock import DAY, HOUR, MINUTE
from bot.ui.buttons import Verb, button_id
from engine.modes import Mode
from tests.bot.features.invitations.test_invitations import all_of, set_open_play
from tests.bot.tables.test_gate import bar
from tests.rigs.across import THERE, alone, calls_to, far, page, play_until, tap
from tests.rigs.bare import open_stage
from tests.rigs.play import cards_on, start
from tests.rigs.watching import stored


def said(stage, words, place=None):
    return [seen for seen in stage.public(place) if words in seen.text]


async def forget(person):
    await person.command("forget")
    await person.press("Erase me")


async def concede(person, table):
    await tap(person, Verb.QUIT, table, "sure")


@pytest.mark.slow
async def test_two_from_different_platforms_are_seated_called_and_rated_in_the_open_club(stage):
    ana, bea = stage.person("Ana"), await alone(stage, "Bea", language="es")
    await ana.command("find")
    assert "Habanero · Normal" in page(ana).text
    assert "Nobody else is waiting" in page(ana).text
    await ana.press("Use my name")
    await bea.command("find")
    table = await stored(stage)
    assert (table.kind, table.in_open_club, table.turn_seconds) == (QUEUE, True, 180)
    assert cards_on(bea.hand())
    assert "Ana" in bea.hand().alt
    assert not calls_to(stage, bea)
    (call,) = said(stage, "I have found opponents")
    assert call.mentions == (ana.id,)
    await ana.press("My hand", call)
    await play_until(stage, [ana, bea], lambda table: table.ending)
    assert not said(stage, "I have found opponents")
    assert "Bea" not in all_of([*stage.ever_public(), *ana.sees()])
    assert len(await stage.club.db.read("SELECT 1 FROM players WHERE community = -1 AND rated = 1")) == 2


async def test_each_line_is_counted_apart_and_a_bare_find_goes_where_people_wait(stage):
    ana, bea, cruz, dani = (stage.person(name) for name in ("Ana", "Bea", "Cruz", "Dani"))
    await ana.command("find", mode="classic", pace="quick")
    await bea.command("find", mode="habanero", pace="slow")
    assert "Nobody else" in page(bea).text
    await cruz.command("find")
    assert "2 are waiting, you included. It takes 4" in page(cruz).text
    await bea.press("Count again")
    assert "waiting for" not in page(bea).text  # whoever wants days is not sent to a quick game
    await bea.command("find", mode="classic", pace="quick")
    await ana.command("find")
    assert "3 are waiting" in page(ana).text
    await cruz.press("Stop looking")
    await ana.press("Count again")
    assert "2 are waiting" in page(ana).text
    await cruz.press("Look again")
    await dani.command("find", mode="brisca")
    await dani.press("Other games")
    await dani.press("30 s")
    await dani.press("Other games")
    await dani.press("Classic pairs · 3/4")
    table = await stored(stage)
    assert (table.people, len(table.displays), table.in_open_club) == (4, 1, False)
    await ana.press("Count again")
    assert cards_on(ana.hand())


def waiter(number, rating, since=0, mode=Mode.HABANERO):
    person, line = PersonId("bare", str(number)), Line(mode, Pace.NORMAL)
    return Ticket(number, person, "", THERE, 1, "en", line, rating, since, since, since)


def test_near_ratings_come_first_and_the_gap_widens_with_the_wait():
    def paired(now, *ratings):
        waiting = [waiter(*numbered) for numbered in enumerate(ratings)]
        return [[t.rating for t in group] for group in groups_among(waiting, now, lambda *_: False)]

    assert paired(0, 1500, 1590, 1480) == [[1500, 1480]]
    assert paired(9, 1500, 1650) == []
    assert paired(10, 1500, 1650) == [[1500, 1650]]
    assert paired(59, 1000, 2000) == []
    assert paired(60, 1000, 2000) == [[1000, 2000]]
    four = in_seat_order([waiter(*numbered) for numbered in enumerate((1600, 1400, 1700, 1500))])
    assert [ticket.rating for ticket in four[::2]] == [1400, 1700]


async def test_distant_ratings_meet_by_themselves_once_they_have_waited(stage):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    await ana.command("daily")
    async with stage.club.db.transaction() as tx:
        await tx.write("UPDATE players SET rated = 9, rated_season = 1, mu = 1750, sigma = 30")
    await ana.command("find")
    await bea.command("find")
    assert "2 are waiting, you included. I am looking for a good match" in page(bea).text
    await stage.advance(19)
    assert await stored(stage) is None
    await stage.advance(2)
    assert said(stage, "I have found opponents")
    assert said(stage, "I have found opponents", THERE)


async def test_computers_are_offered_after_a_minute_and_the_search_goes_on_meanwhile(stage):
    ana, bea = await alone(stage, "Ana"), stage.person("Bea")
    await ana.command("find")
    await stage.advance(59)
    assert not calls_to(stage, ana)
    await stage.advance(2)
    (offer,) = calls_to(stage, ana)
    for _ in range(2):
        await ana.press("Play computers", offer)
    assert (await stored(stage)).against_computers
    await bea.command("find")
    await ana.press("My hand", calls_to(stage, ana)[-1])
    assert (ana.reply.table, bea.reply.table) == (2, 2)
    assert not (await stored(stage)).ending


async def test_an_offer_in_a_shared_chat_keeps_count_takes_others_in_and_goes_when_it_is_over(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    await ana.command("find", mode="classic")
    await stage.advance(61)
    await bea.press("I want to play too")
    assert "2 are waiting" in said(stage, "Play computers")[0].text
    assert "not in the queue" in await ana.press("Stop looking", stage.public()[0])
    assert not stage.public()


async def test_whoever_waited_long_confirms_first_even_across_a_restart(stage):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    await ana.command("find")
    await stage.advance(10 * MINUTE)
    await bea.command("find")
    assert await stored(stage) is None
    await stage.restart(downtime=5 * MINUTE)
    await stage.advance(50)
    (question,) = stage.public()
    assert question.mentions == (ana.id,)
    assert "as soon as the others" in await ana.press("I'm ready", question)
    await bea.press("I'm ready")
    assert cards_on(bea.hand())
    assert not said(stage, "Are you there")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pace", "wait", "answer"), [("quick", 3 * MINUTE, MINUTE), ("slow", 2 * DAY, 12 * HOUR)]
)
async def test_whoever_does_not_answer_is_let_go_and_the_other_keeps_their_turn(stage, pace, wait, answer):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    await ana.command("find", pace=pace)
    await stage.advance(wait)
    await bea.command("find", pace=pace)
    await stage.advance(answer - 1)
    (question,) = said(stage, "Are you there")
    await stage.advance(2)
    assert said(stage, "didn't answer in time")
    await ana.press("I'm ready", question)
    assert await stored(stage) is None
    await ana.press("Look again", stage.public()[-1])
    assert (await stored(stage)).options.pace == pace


async def test_a_question_that_a_flood_holds_up_costs_no_time(stage):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    await ana.command("find")
    await stage.advance(5 * MINUTE)
    stage.faults.append(Flooded(90))
    await bea.command("find")
    await stage.advance(135)
    assert "as soon as the others" in await ana.press("I'm ready")


async def test_a_ticket_runs_out_with_a_word_and_then_leaves_nothing(stage):
    await stage.person("Ana").command("find")
    await stage.advance(HOUR + 1)
    assert [seen.text.splitlines()[-1] for seen in stage.public()] == [
        "I found no table for you, so I have stopped looking."
    ]
    await stage.advance(2 * HOUR)
    assert not stage.public()
    assert not await stage.club.db.read("SELECT 1 FROM tickets")


async def test_a_slow_wait_is_called_in_private_for_whoever_wants_reminders(stage):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    await tap(ana, Verb.CHOICES, "reminders", "yes")
    await ana.command("find", pace="slow")
    await stage.advance(2 * DAY)
    await bea.command("find", pace="slow")
    await ana.in_private().press("I'm ready", calls_to(stage, ana)[-1])
    assert stage.place in (await stored(stage)).places


async def test_the_owners_switch_and_a_missing_permission_refuse(tmp_path):
    async with open_stage(tmp_path, open_play=False) as stage:
        ana = stage.person("Ana")
        assert "My owner has switched off" in await ana.command("find")
        ana.caller = replace(ana.caller, missing=(Permission.SEND_MESSAGES,))
        assert "Send Messages" in await ana.command("find")


@pytest.mark.parametrize("trouble", ["closed", "barred", "seated", "down", "kicked", "muted", "forgotten"])
async def test_whoever_can_no_longer_play_is_neither_counted_nor_seated(stage, trouble):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    await ana.command("find")
    match trouble:
        case "closed":
            await set_open_play(stage, stage.place, False)
            assert "moderators here" in await ana.command("find")
        case "barred":
            bar(stage, ana)
            assert "barred you" in await ana.command("find")
        case "seated":
            await ana.in_private().command("play", invite=True)
            await ana.press("Count again")
            assert "You already sit at table 1" in page(ana).text
        case "down":
            await stage.club.detach(stage.platform)
        case "kicked":
            await stage.kick()
        case "muted":
            stage.place_faults[stage.place] = NoPermission()
            await stage.advance(61)
        case "forgotten":
            await forget(ana)
    await bea.command("find")
    assert "Nobody else is waiting" in page(bea).text


async def test_a_chat_that_refuses_a_call_holds_its_ticket_only_until_it_takes_one(stage):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    await ana.command("find")
    stage.place_faults[stage.place] = NoPermission()
    await stage.advance(61)
    await ana.press("Count again")
    assert "I can't post in this chat" in page(ana).text
    stage.place_faults.clear()
    await stage.advance(2 * MINUTE)
    await ana.press("Count again")
    await bea.command("find")
    assert (await stored(stage)).people == 2


async def test_a_newcomer_sees_that_others_wait_for_another_game_and_switches_in_one_tap(stage):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    await ana.command("find", mode="brisca")
    await bea.command("find", mode="classic")
    assert "1 person is waiting for Brisca" in page(bea).text
    await bea.press("Switch to Brisca")
    assert cards_on(bea.hand())
    cruz = stage.person("Cruz")
    await cruz.command("find", mode="cabron")
    assert "waiting for" not in page(cruz).text


async def test_whoever_already_waits_is_notified_of_another_game_once(stage):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    await ana.command("find", mode="classic")
    await stage.advance(5 * MINUTE)
    (offer,) = stage.public()
    await bea.command("find", mode="brisca")
    await stage.advance(SUGGEST_AFTER)
    (news,) = stage.public()
    assert (news.id != offer.id, news.mentions) == (True, (ana.id,))
    assert "1 person is waiting for Brisca" in news.text

    sent = len(stage.ever_public())
    await stage.restart()
    await stage.advance(2 * SUGGEST_AFTER)
    assert {(seen.id, seen.text) for seen in stage.ever_public()[sent:]} <= {(news.id, news.text)}

    await bea.press("Stop looking")
    await stage.advance(SUGGEST_AFTER)
    assert not stage.public()[0].button("Switch")
    await bea.press("Look again")
    await stage.advance(SUGGEST_AFTER)
    assert [seen.id for seen in stage.public()] == [news.id]
    await ana.press("Switch to Brisca", stage.public()[0])
    assert cards_on(ana.hand()) and not said(stage, "is waiting")


@pytest.mark.slow
async def test_a_tap_reads_no_ticket_of_another_game_and_none_that_has_ended(stage, monkeypatch):
    for n in range(5):
        await (await alone(stage, f"Gone {n}")).command("find", mode="classic", pace=list(Pace)[n % 2])
    await stage.advance(HOUR + 1)
    for n in range(3):
        await (await alone(stage, f"Other {n}")).command("find", mode="classic", pace="slow")
    names, read = set(), tickets._ticket
    monkeypatch.setattr(tickets, "_ticket", lambda row: names.add(row["name"]) or read(row))
    ana = stage.person("Ana")
    await ana.command("find", mode="classic", pace="quick")
    await ana.press("Count again")
    await ana.press("Stop looking")
    assert names == {"Ana"}


async def test_a_ticket_follows_its_group_to_a_new_id(stage):
    ana, bea = await far(stage, "Ana", place=Place("other", "5", "5")), stage.person("Bea")
    await ana.command("find")
    await stage.club.community_moved("other", "5", "6")
    await bea.command("find")
    assert Place("other", "6", "6") in (await stored(stage)).places


@pytest.mark.parametrize("arguments", [(), ("look", "chess", "quick"), ("cpu",), ("name", "maybe"), ("x",)])
async def test_a_forged_button_is_refused(stage, arguments):
    assert "don't know that button" in await tap(stage.person("Ana"), QueueVerb.FIND, *arguments)


async def test_someone_avoided_is_never_met_until_that_is_undone_even_if_they_are_forgotten(stage):
    ana, bea = stage.person("Ana"), await far(stage, "Beatriz")
    await bea.command("find")
    await ana.command("find")
    alias = (await stored(stage)).name_for((await stored(stage)).taken[0], ana.caller.person.id)
    await concede(bea, 1)
    await ana.press("Avoid", ana.hand())
    await ana.press(alias[:8], page(ana))
    assert "Those I avoid: 1" in page(ana).text
    assert "Beatriz" not in all_of(ana.sees())
    await forget(bea)
    with sqlite3.connect(stage.database) as connection:
        assert str(bea.caller.person.id) not in "".join(connection.iterdump())
    await bea.command("find")
    await ana.command("find")
    await stage.advance(70)
    assert await stored(stage, 2) is None
    await ana.command("me")
    await ana.press("Avoid", page(ana))
    await ana.press("Those I avoid: 1", page(ana))
    await ana.press("Someone", page(ana))
    await ana.command("find")
    assert await stored(stage, 2)


async def test_namesakes_are_told_apart_where_one_is_avoided(stage):
    people = [stage.person(name) for name in ("Bea", "Ana", "Ana")]
    await start(stage, people, mode="cabron", players=3)
    await tap(people[0], Verb.AVOIDED_APART, "met")
    assert [button.label for button in page(people[0]).buttons] == ["Ana (1)", "Ana (2)"]


async def test_the_rematch_of_someone_avoided_makes_no_call(stage):
    ana, bea = await alone(stage, "Ana"), stage.person("Bea")
    for person in (bea, ana):
        await person.command("find")
    await concede(bea, 1)
    await tap(ana, QueueVerb.AVOID, 1, (await stored(stage)).seat_of(bea.caller.person.id))
    await bea.press("Rematch")
    assert await stored(stage, 2)
    assert not calls_to(stage, ana)


async def test_leave_takes_someone_with_no_table_out_of_the_queue(stage):
    ana = stage.person("Ana")
    await ana.command("find")
    assert "not in the queue now" in await ana.command("leave")
    assert "not at a table" in await ana.command("leave")


@pytest.mark.slow
async def test_two_who_meet_across_platforms_all_day_are_capped_from_whichever_chat(stage):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    ratings = []
    for table in range(1, SAME_PEOPLE_A_DAY + 3):
        await (ana if table % 2 else ana.in_private()).command("find")
        await (bea if table % 3 else bea.in_private()).command("find")
        await stage.advance(MINUTE)
        await concede(bea, table)
        ratings.append((await players.find(stage.club.db, OPEN_CLUB, ana.caller.person.id)).mu)
    assert len(set(ratings)) == SAME_PEOPLE_A_DAY


async def test_only_a_player_avoids_and_only_another_player(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    await ana.command("solo")
    assert "no player in that chair" in await tap(ana, QueueVerb.AVOID, 1, 1)
    assert "don't know that button" in await tap(ana, QueueVerb.AVOID, 1, 0)
    assert "don't know that button" in await tap(ana, QueueVerb.AVOID, 1, 7)
    assert "no seat" in await tap(bea, QueueVerb.AVOID, 1, 0)


def test_a_table_is_found_round_two_who_refuse_each_other():
    waiting = [waiter(n, 1500, mode=Mode.CLASSIC) for n in range(5)]
    (group,) = groups_among(waiting, 0, lambda one, other: (one.id, other.id) == (2, 1))
    assert [ticket.id for ticket in group] == [0, 1, 3, 4]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
async def test_nobody_is_seated_twice_or_unasked(tmp_path, seed):
    """People act at the same moment. Each seat must be paid for by a `find` since the seat before."""
    luck, seated = Random(seed), 0
    async with open_stage(tmp_path, seed) as stage:
        chats = [stage.person(name) for name in "ABC"] + [await far(stage, name) for name in "DE"]
        chats += [person.in_private() for person in chats[::2]]
        asked = set()

        async def act(person):
            caller, club, chance = person.caller, stage.club, luck.random()
            if chance < 0.55:
                asked.add(caller.person.id)
                await club.command(caller, "find", {"mode": luck.choice(["habanero", "habanero", "cabron"])})
            elif chance < 0.72:
                await club.press(caller, button_id(QueueVerb.FIND_HAND, "ready"))
            elif chance < 0.8:
                await club.press(caller, button_id(QueueVerb.FIND, "stop"))
            elif chance < 0.94:
                await club.command(caller, "leave")
            else:
                question = await club.command(caller, "forget")
                await club.press(caller, question.page.buttons[0][0].id)

        for _ in range(40):
            await asyncio.gather(*map(act, luck.choices(chats, k=3)))
            await stage.advance(luck.choice([0, 0, 0, 20, 130]))
            if luck.random() < 0.08:
                await stage.restart(downtime=luck.choice([0, 300]))
            while table := await stored(stage, seated + 1):
                seated += 1
                people = [seat.person for seat in table.taken if seat.person]
                assert len(set(people)) == len(people)
                assert set(people) <= asked
            assert not await stage.club.db.read(
                "SELECT person FROM seats JOIN tables ON id = table_id WHERE ending IS NULL"
                " AND presence != 'left' AND person IS NOT NULL GROUP BY person HAVING count(*) > 1"
            )
            asked = {t.person for line in LINES for t in await tickets.live_in(stage.club.db, line)}
            for person in asked:
                assert not await tickets.fast_table_of(stage.club.db, person, besides=0)
    assert seated >= 3
