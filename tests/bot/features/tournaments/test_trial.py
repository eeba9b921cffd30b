"""Whole tournaments and seasons among unreliable people. `TOURNAMENTS=200` runs that many of each."""

import os
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.features.moderation.verbs import ModerationVerb, Tool
from bot.features.tournaments.model import CalledOff, Out
from bot.ledger.ratings import NEWCOMER
from bot.model.people import Blame
from bot.runtime.clock import DAY, HOUR, MINUTE
from bot.ui.buttons import button_id
from engine.modes import Mode
from tests.rigs import audit
from tests.rigs.bare import open_stage
from tests.rigs.tournaments import (
    answer_calls,
    begin,
    board_of,
    members,
    purses,
    sign_up,
    state,
    take_turns,
    void,
)

GAMES = [(mode, n) for mode in Mode for n in mode.player_counts if mode.rules(n).sides == 2]
RATED = """
    SELECT m.table_id, name, rating_change FROM results r JOIN matches m ON m.id = r.match
    JOIN players p ON p.id = r.player WHERE r.rating IS NOT NULL"""
RUNS = int(os.environ.get("TOURNAMENTS", "0"))


def seeds(usual, quick):
    return [pytest.param(n, marks=[pytest.mark.slow] * (n >= quick)) for n in range(RUNS or usual)]


async def abuse_power(stage, rng, person):
    """A player tries every power against a rival, and must gain nothing by it."""
    t, board, who = await state(stage), board_of(stage), person.caller.person.id
    if not t.has_interest(who):
        return
    before = t, purses(stage), audit.endings(stage.database)
    rival = rng.choice([entrant for entrant in t.entrants if entrant.seat.person != who and entrant.team])
    own_team = t.entrant_of(who).team
    for act in ("cancel:sure", f"drop:{rival.id}:sure", "time:0", "start"):
        await person.forge(f"t1:tour:1:{act}", board)
    if rival.seat.person:
        await person.forge(
            button_id(ModerationVerb.MODERATE, 1, Tool.BAR, rival.seat.person.id, "yes"), board
        )
    for pairing in t.pairings:
        if pairing.table and any(
            entrant.seat.person for entrant in t.players_of(pairing) if entrant.team != own_team
        ):
            await void(stage, person, pairing.table)
            if own_team not in pairing.teams:
                await person.forge(f"t1:end:{pairing.table}:sure", board)
    for setting in ("Chips", "Other chats"):
        await switch(stage, person, setting, on=False)
        await switch(stage, person, setting, on=True)
    assert (await state(stage), purses(stage), audit.endings(stage.database)) == before
    assert not audit.rows(stage.database, "SELECT * FROM moderation_log")


async def switch(stage, moderator, setting, on):
    await moderator.command("settings")
    await moderator.press(setting)
    await moderator.press("Switched on" if on else "Switched off")


async def meddle(stage, rng, organiser, people, present):
    t, person, board = await state(stage), rng.choice(people), board_of(stage)
    match rng.randrange(14):
        case 0:
            await person.forge("t1:tour:1:out:sure", board)
        case 1:
            await organiser.forge(f"t1:tour:1:drop:{rng.choice(t.entrants).id}:sure", board)
        case 2:
            await person.command("forget")
            await person.forge(person.reply.page.buttons[0][0].id, board)
        case 3 | 4:
            await person.command("leave")
        case 5:
            for other in people:
                if (entrant := t.entrant_of(other.caller.person.id)) and (match := t.match_of(entrant.team)):
                    await other.forge(f"t1:end:{match.table}:agree", board)
        case 6 | 7:
            present ^= {person}
        case 8 | 9:
            await stage.restart(rng.choice((0, 600, 90_000)))
            return True
        case 10 | 11:
            await abuse_power(stage, rng, person)
    return False


@pytest.mark.parametrize("seed", seeds(len(GAMES), quick=2))
async def test_each_ends_with_one_champion_and_every_chip_accounted_for(tmp_path, seed):
    rng = Random(seed)
    mode, players = GAMES[seed % len(GAMES)]
    count = rng.randint(3, 7) if players == 2 else rng.randint(6, 9)
    options = {"mode": str(mode), "players": players, "hands": 1, "room": "tourist", "pace": "quick"}
    options["format"] = ("knockout", "swiss")[(seed + seed // len(GAMES)) % 2]
    async with open_stage(tmp_path, seed) as stage:
        organiser, people = await begin(stage, count, **options)
        for person in people:
            person.caller = replace(person.caller, moderator=True)
        present, answered = {person for person in people if rng.random() < 0.6}, set()
        for _ in range(500):
            if (t := await state(stage)).over:
                break
            if await meddle(stage, rng, organiser, people, present):
                answered.clear()
            here = [person for person in people if person in present]
            await answer_calls(here, answered)
            await take_turns(here)
            await stage.advance(rng.choice((5, 60, 200)))
        assert t.champion and t.out(t.champion) is None and all(pairing.decision for pairing in t.pairings)
        assert not audit.faults_in(stage.database) and None not in audit.endings(stage.database).values()
        assert any("champion" in seen.text for seen in stage.public()[-1:])

        paid_out = purses(stage)
        for person in (p for p in people if (e := t.entrant_of(p.caller.person.id)) and e.team):
            await person.forge("t1:tour:1:cancel:sure", board_of(stage))
            for pairing in (pairing for pairing in t.pairings if pairing.table):
                await void(stage, person, pairing.table)
        assert (await state(stage), purses(stage)) == (t, paid_out)

        champions = [person.name for person in members(t, t.champion, people)]
        trophies = audit.rows(stage.database, "SELECT name FROM trophies JOIN players ON id = player")
        assert sorted(name for (name,) in trophies) == sorted(champions)
        paid = {e.seat.name: 100 * (e.out not in (Out.REMOVED, Out.NO_PARTNER)) for e in t.entrants}
        pot = 100 * sum(e.out not in (Out.REMOVED, Out.NO_PARTNER) for e in t.entrants)
        for name, chips in audit.rows(stage.database, "SELECT name, chips FROM players"):
            assert chips == 1000 - paid[name] + (name in champions) * pot // t.team_size


@pytest.mark.parametrize("seed", seeds(6, quick=2))
async def test_no_admin_ends_richer_for_taking_the_chat_away_at_any_moment(tmp_path, seed):
    rng = Random(seed)
    async with open_stage(tmp_path, seed) as stage:
        format = rng.choice(("knockout", "swiss", "league"))
        _, people = await begin(stage, rng.randint(4, 6), mode="brisca", room="tourist", format=format)
        for person in rng.sample(people, rng.randint(0, 2)):
            await person.command("leave")
        await answer_calls(people, set())
        await take_turns(people)
        admin = rng.choice(people)
        stage.blames[admin.id] = Blame.CAUSED
        await rng.choice((stage.kick, stage.delete_channel))()
        assert (await state(stage)).over and purses(stage)[admin.name] == 900


@pytest.mark.parametrize("seed", seeds(6, quick=2))
async def test_no_power_over_a_sign_up_wins_the_stakes_of_those_who_are_away(tmp_path, seed):
    rng = Random(seed)
    async with open_stage(tmp_path, seed) as stage:
        _, (moderator, *away) = await sign_up(stage, 6, mode="brisca", room="tourist")
        moderator.caller = replace(moderator.caller, moderator=True)
        await stage.advance(9 * HOUR)
        for _ in range(6):
            soon = int(stage.clock.now()) + rng.choice((1, 600, 3600))
            acts = ("start", "start", f"time:{soon}", "time:0", f"drop:{rng.randint(2, 6)}:sure", "join")
            await moderator.forge(f"t1:tour:1:{rng.choice(acts)}", stage.public()[0])
            if rng.random() < 0.2:
                await switch(stage, moderator, "Chips", on=rng.random() < 0.5)
            await stage.advance(rng.choice((0, 60)))
        await stage.advance(8 * DAY)
        assert (await state(stage)).over and not audit.faults_in(stage.database)
        assert purses(stage) == {person.name: 1000 for person in (moderator, *away)}


async def play_a_week(stage, rng, number, people, moderator):
    """Returns the tables whose results were voided."""
    coming, answered, voided = [person for person in people if rng.random() < 0.85], set(), set()
    for person in people:
        await person.press("Join", board_of(stage))
    await stage.restart((await state(stage, number)).starts_at - stage.clock.now() - 10 * MINUTE)
    for person in coming:
        await person.press("Join", board_of(stage))  # which checks in
    await stage.advance(10 * MINUTE)
    for _ in range(400):
        t, here = await state(stage, number), [person for person in coming if rng.random() < 0.8]
        decided = [pairing.table for pairing in t.pairings if pairing.score]
        if decided and rng.random() < (0.5 if t.over else 0.1):
            await void(stage, moderator, table := rng.choice(decided))
            voided.add(table)
        if t.over:
            return voided
        for person in here if t.has_match_days else ():
            await person.forge(f"t1:tour:{number}:ready", board_of(stage))
        await answer_calls(here, answered)
        await take_turns(here)
        if rng.random() < 0.25 and None in audit.endings(stage.database).values():
            await rng.choice(people).command("leave")
        if rng.random() < 0.1:
            await stage.restart(rng.choice((0, HOUR, DAY)))
            answered.clear()
        idle = t.has_match_days and None not in audit.endings(stage.database).values()
        await stage.advance(9 * HOUR if idle else rng.choice((5, 60, 200)))
    raise AssertionError(f"it did not end: {t.pairings}")


@pytest.mark.parametrize("seed", seeds(6, quick=1))
async def test_a_season_accounts_for_every_chip_and_every_rating(tmp_path, seed):
    rng = Random(seed)
    options = ({"format": "knockout"}, {"format": "swiss", "rounds": 2}, {"format": "league", "days": 1})[
        seed % 3
    ]
    async with open_stage(tmp_path, seed) as stage:
        weekly = {"when": "friday 21:00 Madrid", "weekly": True}
        _, people = await sign_up(
            stage, rng.randint(4, 5), mode="brisca", room="tourist", **weekly, **options
        )
        moderator, voided = stage.person("Mod", moderator=True), set()
        chips, trophies, rated = Counter({person.name: 1000 for person in people}), Counter(), Counter()
        for number in (1, 2, 3):
            if await state(stage, number) is None:  # two weeks had too few
                break
            voided |= await play_a_week(stage, rng, number, people, moderator)
            t = await state(stage, number)
            assert t.champion or t.called_off in (CalledOff.TOO_FEW, CalledOff.VOIDED)
            for [champion] in [members(t, t.champion, people)] if t.champion else ():
                chips.subtract({team[0].seat.name: 100 for team in t.teams.values()})
                chips[champion.name] += 100 * len(t.teams)
                trophies[champion.name] += 1
            assert purses(stage) == chips and not audit.faults_in(stage.database)

        won = audit.rows(
            stage.database, "SELECT name, count(*) FROM trophies JOIN players ON id = player GROUP BY 1"
        )
        assert dict(won) == trophies
        ratings = Counter()
        for table, name, change in audit.rows(stage.database, RATED):
            assert table not in voided
            ratings[name] += change
            rated[name] += 1
        for name, mu, count in audit.rows(stage.database, "SELECT name, mu, rated FROM players"):
            rounding = count + len(voided)  # each change is stored as a whole number
            assert count == rated[name] and abs(mu - NEWCOMER.mu - ratings[name]) <= rounding
