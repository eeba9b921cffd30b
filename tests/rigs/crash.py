"""The crash trial: the real process is killed at random moments, under people who play on both platforms.

After each kill, a copy of the database is held to every screen and confirmation that anyone had been sent.
The bot itself gets the files as the kill left them. At the end every match must have been played out.
"""

import asyncio
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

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
COLD_STARTS = 25  # one life in so many is a new interpreter, with its drawing process; the rest are forked
SLOWEST_REQUEST = 0.9  # on the harsh stand-ins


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
    *,
    harsh: bool = True,
) -> Outcome:
    outcome = Outcome()
    async with (
        open_venues(harsh=harsh, seed=rng.getrandbits(32)) as venues,
        BotProcess(folder, venues, TUTE_COMPUTER_PAUSE="0.02") as bot,
    ):
        seatings = [seating(venue.add_chat(), *table) for venue in venues for table in tables]
        await seed(bot.database, seatings, rng)
        witness = Witness(bot.database)
        for sitting in seatings:
            sitting.chat.watchers.append(witness.see)

        async def examine() -> None:
            await asyncio.sleep(0.05 + harsh * SLOWEST_REQUEST)  # what the bot had already sent still arrives
            for party in parties:
                witness.hear(party.presses)
                outcome.presses += len(party.presses)
                party.presses.clear()
            outcome.faults += witness.faults_in(_copy_of(bot.database))

        async with playing(seatings, Habits(lambda: rng.uniform(0, 0.1), 4, 0.1), rng) as parties:
            while outcome.kills < kills and not outcome.faults:
                await _revive(bot, parties, forked=(outcome.kills + 1) % COLD_STARTS != 0)
                if outcome.kills and rng.random() < EARLY_KILLS:
                    await asyncio.sleep(rng.uniform(0, 0.1 + harsh * 3 * SLOWEST_REQUEST))
                else:
                    await _until_moves_are_made(bot, parties)
                    await asyncio.sleep(rng.uniform(0, LONGEST_LIFE + harsh * SLOWEST_REQUEST))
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


async def _revive(bot: BotProcess, parties: list[Party], *, forked: bool = True) -> None:
    await bot.start(forked=forked)
    await bot.ready()
    for party in parties:
        party.try_again()


async def _until_moves_are_made(bot: BotProcess, parties: list[Party]) -> None:
    before = {party: party.steps for party in parties}
    await bot.until(lambda: len({party.venue for party in parties if party.steps > before[party]}) == 2)


async def _play_out(bot: BotProcess, parties: list[Party]) -> None:
    for party in parties:
        party.rematches = False
    await _revive(bot, parties)
    await bot.until(lambda: all(party.over for party in parties), 900)
    await bot.kill()


def _copy_of(database: Path) -> Path:
    """Opening the files would recover them, and that is the bot's job."""
    copy = database.with_name("copy.db")
    for suffix in ("", "-wal", "-shm"):
        Path(f"{copy}{suffix}").unlink(missing_ok=True)
        if suffix != "-shm" and Path(f"{database}{suffix}").exists():
            shutil.copyfile(f"{database}{suffix}", f"{copy}{suffix}")
    return copy
