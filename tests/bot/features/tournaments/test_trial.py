"""Whole tournaments among unreliable people. `TOURNAMENTS=200 pytest` runs that many."""

import os
from random import Random

import pytest

from bot.features.tournaments.model import Out
from engine.modes import Mode
from tests.rigs import audit
from tests.rigs.bare import open_stage
from tests.rigs.tournaments import answer_calls, begin, board_of, members, state, take_turns

GAMES = [(mode, n) for mode in Mode for n in mode.player_counts if mode.rules(n).sides == 2]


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
                await other.command("end")
        case 6 | 7:
            present ^= {person}
        case 8 | 9:
            await stage.restart(rng.choice((0, 600, 90_000)))
            return True
    return False


@pytest.mark.parametrize("seed", range(int(os.environ.get("TOURNAMENTS", len(GAMES)))))
async def test_each_ends_with_one_champion_and_every_chip_accounted_for(tmp_path, seed):
    rng = Random(seed)
    mode, players = GAMES[seed % len(GAMES)]
    count = rng.randint(3, 7) if players == 2 else rng.randint(6, 9)
    options = {"mode": str(mode), "players": players, "hands": 1, "room": "tourist", "pace": "quick"}
    options["format"] = ("knockout", "swiss")[(seed + seed // len(GAMES)) % 2]
    async with open_stage(tmp_path, seed) as stage:
        organiser, people = await begin(stage, count, **options)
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

        champions = [person.name for person in members(t, t.champion, people)]
        trophies = audit.rows(stage.database, "SELECT name FROM trophies JOIN players ON id = player")
        assert sorted(name for (name,) in trophies) == sorted(champions)
        paid = {e.seat.name: 100 * (e.out not in (Out.REMOVED, Out.NO_PARTNER)) for e in t.entrants}
        pot = 100 * sum(e.out not in (Out.REMOVED, Out.NO_PARTNER) for e in t.entrants)
        for name, chips in audit.rows(stage.database, "SELECT name, chips FROM players"):
            assert chips == 1000 - paid[name] + (name in champions) * pot // t.team_size
