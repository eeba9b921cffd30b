"""The crash trial: the real process is killed at random moments, under people who play on both platforms.

At every second table, every second person plays on the live table.
After each kill, a copy of the database is held to every screen and confirmation that anyone had been sent.
The bot itself gets the files as the kill left them. At the end every match must have been played out,
those across platforms too, and each tournament must have its one champion.
"""

import asyncio
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from random import Random

from bot.club import COMMANDS
from bot.model.options import Options
from bot.model.rooms import Room
from engine.modes import Mode
from tests.rigs import audit
from tests.rigs.crowd import Habits, Party, playing
from tests.rigs.cup import Cup
from tests.rigs.live_crowd import LiveParty, Site, browsing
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
# With guests from the other platform, for whom there are no stakes.
MIXED = ((Options(Mode.HABANERO, 2), 2), (Options(Mode.CLASSIC, 4), 4))
LONGEST_LIFE = 1.0  # seconds, once moves are being made on both platforms
EARLY_KILLS = 0.1  # the share that falls in the first moments, while tables are brought back
COLD_STARTS = 25  # one life in so many is a new interpreter, with its drawing process; the rest are forked
SLOWEST_REQUEST = 0.9  # on the harsh stand-ins
_ACROSS_PLATFORMS = """
    SELECT table_id FROM seats JOIN communities c ON c.id = community
    GROUP BY table_id HAVING count(DISTINCT c.platform) > 1"""


@dataclass
class Outcome:
    kills: int = 0
    screens: int = 0
    confirmations: int = 0
    presses: int = 0
    live_moves: int = 0
    matches: int = 0
    mixed_matches: int = 0
    tournaments: int = 0
    faults: list[str] = field(default_factory=list)


async def trial(
    folder: Path,
    kills: int,
    rng: Random,
    tables: tuple[tuple[Options, int], ...] = TABLES,
    after_kill: Callable[[Path], None] = lambda database: None,
    *,
    harsh: bool = True,
    mixed: tuple[tuple[Options, int], ...] = MIXED,
    entrants: tuple[int, ...] = (4, 4),
) -> Outcome:
    """The platforms take turns at hosting the `mixed` tables, and a tournament for each of `entrants`."""
    outcome, site = Outcome(), Site()
    async with (
        open_venues(harsh=harsh, seed=rng.getrandbits(32)) as venues,
        BotProcess(folder, venues, TUTE_COMPUTER_PAUSE="0.02", **site.settings) as bot,
    ):
        seatings = [seating(venue.add_chat(), *table) for venue in venues for table in tables]
        for table, (home, other) in zip(mixed, cycle((venues, venues[::-1]))):
            seatings.append(seating(home.add_chat(), *table, invited=other.add_chat()))
        await seed(bot.database, seatings, rng)
        await site.sign_in(bot.database, {p: s.chat_of(p) for s in seatings[::2] for p in s.people[::2]})
        entrants = entrants if "tournament" in COMMANDS else ()
        cups = [Cup(venue.add_chat(), n, 4 if harsh else 1, rng) for n, venue in zip(entrants, cycle(venues))]
        for cup in cups:
            await cup.seed(bot.database)
        witness = Witness(bot.database)
        for chat in (*(chat for sitting in seatings for chat in sitting.chats), *(cup.chat for cup in cups)):
            chat.watchers.append(witness.see)

        async def examine() -> None:
            await asyncio.sleep(0.05 + harsh * SLOWEST_REQUEST)  # what the bot had already sent still arrives
            for party in (*parties, *cups):
                witness.hear(party.presses)
                outcome.presses += len(party.presses)
                party.presses.clear()
            outcome.faults += witness.faults_in(_copy_of(bot.database))

        habits = Habits(lambda: rng.uniform(0, 0.1), 4, 0.1)
        async with (
            playing(seatings, habits, rng, LiveParty) as parties,
            browsing(parties, site),
            _holding(cups),
        ):
            while outcome.kills < kills and not outcome.faults:
                await _revive(bot, [*parties, *cups], forked=(outcome.kills + 1) % COLD_STARTS != 0)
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
                await _play_out(bot, parties, cups)
                await examine()
                endings = audit.endings(bot.database)
                outcome.faults += [
                    f"table {n} ended as {how}" for n, how in endings.items() if how != "played"
                ]
                outcome.faults += (fault for cup in cups for fault in cup.faults_in(bot.database))
                outcome.live_moves = sum(party.page_moves for party in parties)
                outcome.matches, outcome.tournaments = len(endings), len(cups)
                outcome.mixed_matches = len(audit.rows(bot.database, _ACROSS_PLATFORMS))
        outcome.faults += bot.errors()
    outcome.screens, outcome.confirmations = witness.screens, witness.confirmations
    return outcome


@asynccontextmanager
async def _holding(cups: list[Cup]) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(cup.play()) for cup in cups]
        yield
        for task in tasks:
            task.cancel()


async def _revive(bot: BotProcess, parties: list[Party | Cup], *, forked: bool = True) -> None:
    await bot.start(forked=forked)
    await bot.ready()
    for party in parties:
        party.try_again()


async def _until_moves_are_made(bot: BotProcess, parties: list[Party]) -> None:
    before = {party: party.steps for party in parties}
    await bot.until(lambda: len({party.venue for party in parties if party.steps > before[party]}) == 2)


async def _play_out(bot: BotProcess, parties: list[Party], cups: list[Cup]) -> None:
    for party in parties:
        party.rematches = False
    await _revive(bot, [*parties, *cups])
    await bot.until(lambda: all(party.over for party in (*parties, *cups)), 900)
    await bot.kill()


def _copy_of(database: Path) -> Path:
    """Opening the files would recover them, and that is the bot's job."""
    copy = database.with_name("copy.db")
    for suffix in ("", "-wal", "-shm"):
        Path(f"{copy}{suffix}").unlink(missing_ok=True)
        if suffix != "-shm" and Path(f"{database}{suffix}").exists():
            shutil.copyfile(f"{database}{suffix}", f"{copy}{suffix}")
    return copy
