"""The crash trial in short form, and proof that its checks can fail."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from types import SimpleNamespace

from bot.club import COMMANDS
from bot.ledger.ledger import enrol
from bot.ledger.store import players
from bot.ui.buttons import parse_button
from tests.rigs import audit
from tests.rigs.bare import open_stage
from tests.rigs.crash import MIXED, TABLES, trial
from tests.rigs.crowd import Press
from tests.rigs.play import calls_on, finished, in_turn, playable, start
from tests.rigs.witness import Witness


async def test_kills_lose_nothing_and_every_match_is_played_out(tmp_path):
    outcome = await trial(tmp_path, 2, Random(1), TABLES[:1], harsh=False, mixed=MIXED[:1], entrants=(3,))
    assert not outcome.faults
    assert outcome.kills == 2 and outcome.matches >= 2 and outcome.screens > 10 and outcome.confirmations
    assert outcome.mixed_matches and outcome.live_moves
    assert outcome.tournaments == ("tournament" in COMMANDS)


async def test_the_trial_fails_on_a_disk_that_loses_writes(tmp_path):
    def lose_writes(database):
        Path(f"{database}-wal").write_bytes(b"")

    outcome = await trial(tmp_path, 1, Random(1), TABLES[:1], lose_writes, mixed=(), entrants=())
    assert any("was shown" in fault for fault in outcome.faults)


async def watched_match(folder):
    """One match for chips, played out before a witness. The witness is yet to hear of the presses."""
    async with open_stage(folder) as stage:
        witness, presses = Witness(stage.database), []
        people = stage.person("Ana"), stage.person("Bruno")
        await people[0].command("daily")
        async with stage.club.db.transaction() as tx:
            for person in people:
                player = await enrol(tx, 1, person.caller.person.id, person.name, 0)
                await players.save(tx, [player._replace(points=100)])
        await start(stage, people, mode="habanero", room="tourist", tute=False)
        while not finished(stage):
            person = in_turn(people)
            hand = person.hand()
            pressed = (calls_on(hand) or playable(hand))[0].id
            tap = SimpleNamespace(acknowledged=1, notice=await person.forge(pressed, hand))
            presses.append(Press(*parse_button(pressed), person.id, tap))
        for reader, seen in (*stage.ever_private, *((None, seen) for seen in stage.ever_public())):
            witness.see(seen, reader)
    return witness, presses, stage.database


def tamper(database, sql):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(sql)


LOSE_A_MOVE = "UPDATE hands SET record = json_remove(record, '$.actions[#-1]');"
BAD_BOOKS = {
    "not settled": "DELETE FROM results; DELETE FROM matches",
    "appeared or vanished": "UPDATE players SET chips = chips + 1 WHERE id = 1",
    "won twice": "INSERT INTO transfers SELECT NULL, community, source, target, amount, reason, table_id, at"
    " FROM transfers WHERE reason = 'prize'",
    "damaged": "PRAGMA ignore_check_constraints = ON; UPDATE players SET chips = -1",
}


async def test_each_check_finds_what_it_is_for(tmp_path):
    witness, presses, database = await watched_match(tmp_path)
    assert not audit.faults_in(database)
    for fault, sql in BAD_BOOKS.items():
        copy = shutil.copyfile(database, tmp_path / "copy.db")
        tamper(copy, sql)
        assert fault in " ".join(audit.faults_in(copy))

    witness.hear(presses[1:])
    tamper(database, LOSE_A_MOVE * 5)  # the last trick played itself, and screens may have skipped it
    found = " ".join(witness.faults_in(database))
    for fault in ("nobody pressed for the move of step 1", "was confirmed", "everyone was shown", "seat"):
        assert fault in found
    tamper(database, LOSE_A_MOVE)
    assert "table 1: moves that were stored are gone" in witness.faults_in(database)
