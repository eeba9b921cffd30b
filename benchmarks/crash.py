"""The crash trial: the real process is killed at random moments, under people who play on both platforms.

    python -m benchmarks.crash [--kills 200] [--seed N]

After each kill, a copy of the database is held to every screen and confirmation that anyone had been sent.
The bot itself gets the files as the kill left them. At the end every match must have been played out.
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from rich.progress import Progress

from bot.model.options import Options
from bot.model.rooms import Room
from engine.modes import Mode
from tests.rigs import audit
from tests.rigs.crowd import Habits, Party, playing
from tests.rigs.process import BotProcess
from tests.rigs.seeding import seating, seed
from tests.rigs.venues import open_venues
from tests.rigs.witness import Witness

# On each platform: the options, and how many people sit down.
TABLES = (
    (Options(Mode.HABANERO, 2, room=Room.TOURIST), 2),
    (Options(Mode.CLASSIC, 4, room=Room.TOURIST), 4),
    (Options(Mode.CABRERO, 3, hands=2, room=Room.PRIORITY), 3),
    (Options(Mode.CABRON, 4), 2),
)
LONGEST_LIFE = 1.0  # seconds, once moves are being made on both platforms
EARLY_KILLS = 0.1  # the share that falls in the first moments, while tables are brought back


@dataclass
class Outcome:
    kills: int = 0
    screens: int = 0
    confirmations: int = 0
    presses: int = 0
    matches: int = 0
    faults: list[str] = field(default_factory=list)


async def trial(
    folder: Path,
    kills: int,
    rng: Random,
    tables: tuple[tuple[Options, int], ...] = TABLES,
    after_kill: Callable[[Path], None] = lambda database: None,
) -> Outcome:
    outcome = Outcome()
    async with open_venues() as venues, BotProcess(folder, venues, TUTE_COMPUTER_PAUSE="0.02") as bot:
        seatings = [seating(venue.add_chat(), *table) for venue in venues for table in tables]
        await seed(bot.database, seatings, rng)
        witness = Witness(bot.database)
        for sitting in seatings:
            sitting.chat.watchers.append(witness.see)

        async def examine() -> None:
            await asyncio.sleep(0.05)  # what the bot had already sent still arrives
            for party in parties:
                witness.hear(party.presses)
                outcome.presses += len(party.presses)
                party.presses.clear()
            outcome.faults += witness.faults_in(_copy_of(bot.database))

        async with playing(seatings, Habits(lambda: rng.uniform(0, 0.1), 4, 0.1), rng) as parties:
            while outcome.kills < kills and not outcome.faults:
                await _live_a_while(
                    bot, parties, rng, early=bool(outcome.kills) and rng.random() < EARLY_KILLS
                )
                await bot.kill()
                outcome.kills += 1
                after_kill(bot.database)
                await examine()
            if not outcome.faults:
                await _play_out(bot, parties)
                await examine()
                endings = audit.endings(bot.database)
                outcome.faults += [
                    f"table {n} ended as {how}" for n, how in endings.items() if how != "played"
                ]
                outcome.matches = len(endings)
        outcome.faults += bot.errors()
    outcome.screens, outcome.confirmations = witness.screens, witness.confirmations
    return outcome


async def _revive(bot: BotProcess, parties: list[Party]) -> None:
    await bot.start()
    await bot.ready()
    for party in parties:
        party.try_again()


async def _live_a_while(bot: BotProcess, parties: list[Party], rng: Random, *, early: bool) -> None:
    await _revive(bot, parties)
    if early:
        await asyncio.sleep(rng.uniform(0, 0.1))
        return
    before = {party: party.steps for party in parties}
    await bot.until(lambda: len({party.venue for party in parties if party.steps > before[party]}) == 2)
    await asyncio.sleep(rng.uniform(0, LONGEST_LIFE))


async def _play_out(bot: BotProcess, parties: list[Party]) -> None:
    for party in parties:
        party.rematches = False
    await _revive(bot, parties)
    await bot.until(lambda: all(party.over for party in parties), 300)
    await bot.kill()


def _copy_of(database: Path) -> Path:
    """Opening the files would recover them, and that is the bot's job."""
    copy = database.with_name("copy.db")
    for suffix in ("", "-wal", "-shm"):
        Path(f"{copy}{suffix}").unlink(missing_ok=True)
        if suffix != "-shm" and Path(f"{database}{suffix}").exists():
            shutil.copyfile(f"{database}{suffix}", f"{copy}{suffix}")
    return copy


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, help="fixes the first deals, not the moments")
    options = parser.parse_args()
    folder, began = Path(tempfile.mkdtemp(prefix="tute-crash-")), time.monotonic()
    print(f"The database and the log are in {folder}, and stay there if the trial fails.")
    with Progress(transient=True) as progress:
        bar = progress.add_task("Killing", total=options.kills)
        run = trial(folder, options.kills, Random(options.seed), after_kill=lambda _: progress.advance(bar))
        outcome = asyncio.run(run)
    print(
        f"{outcome.kills} kills in {time.monotonic() - began:.0f} s: {outcome.presses:,} presses,"
        f" {outcome.screens:,} screens and {outcome.confirmations:,} confirmations checked,"
        f" {outcome.matches} matches played out and settled, {len(outcome.faults)} faults"
    )
    for fault in outcome.faults:
        print(f"  {fault}")
    if not outcome.faults:
        shutil.rmtree(folder)
    return bool(outcome.faults)


if __name__ == "__main__":
    sys.exit(main())
