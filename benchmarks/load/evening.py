"""A crowd plays against the real process, and is watched."""

import asyncio
import gc
import json
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import psutil
from rich.progress import track

from benchmarks.load.revisions import seed_with
from bot.model.options import Options
from bot.runtime.clock import DAY
from bot.store.database import Database
from engine.modes import Mode
from engine.players import Level
from tests.rigs import audit
from tests.rigs.crowd import Habits, Party, Press, playing
from tests.rigs.live_crowd import LiveParty, Site, browsing
from tests.rigs.process import ROOT, BotProcess
from tests.rigs.seeding import Seating, seating, seed
from tests.rigs.venues import open_venues

MOVE_SECONDS, SETTLING_MOVE_SECONDS = 5, 60
WARM_UP_SECONDS = 10
_SETTLING_TRIES = 3
LAST_ANSWER_SECONDS = 10  # on Telegram, a press that may need a link keeps its answer for up to 8 s
PATIENCE_SECONDS, PATIENCE_WITH_CAPS = 20, 300
ACROSS_PLATFORMS = 0.1  # of the tables
_GAMES = [Options(*game, hands) for hands in (1, 2) for game in ((Mode.HABANERO, 2), (Mode.CLASSIC, 4))]


@dataclass(frozen=True)
class Evening:
    tables: int
    seconds: int
    experts: bool = False
    caps: bool = False
    code: Path = ROOT
    live: bool = False  # everyone opens their hand in the chat, and then plays on the live table
    only_telegram: bool = False


@dataclass
class Run:
    tables: int
    across: int  # how many of them have people on both platforms
    seconds: float
    presses: list[Press]
    lags: dict[str, list[float]]  # by platform: seconds from the oldest move that a public table lacked
    moves: Counter[str]  # by the host's platform
    pictures: Counter[str]
    cpu: list[float]  # seconds: the bot, its workers, the stand-ins with the players, anything else
    memory: list[float]  # MB, each second, workers included
    faults: list[str]
    bare_cpu: float = 0  # seconds a move

    @property
    def cpu_a_move(self) -> float:
        return sum(self.cpu[:2]) / self.moves.total()


async def measure(folder: Path, evening: Evening) -> Run:
    rng, ours, site = Random(1), evening.code == ROOT, Site()
    async with (
        open_venues() as venues,
        BotProcess(folder, venues, code=evening.code, **site.settings if evening.live else {}) as bot,
    ):
        seatings = _seatings(venues, evening, rng)
        await (seed(bot.database, seatings, rng) if ours else seed_with(evening.code, bot.database, seatings))
        if evening.live:
            await site.sign_in(bot.database, {p: s.chat_of(p) for s in seatings for p in s.people})
        patience = PATIENCE_WITH_CAPS if evening.caps and not evening.live else PATIENCE_SECONDS
        habits = Habits(lambda: rng.uniform(0.5, 1.5) * MOVE_SECONDS, patience)
        # While thousands of hands are being opened, those who have theirs take their time.
        settling = Habits(lambda: SETTLING_MOVE_SECONDS, PATIENCE_SECONDS)
        async with playing(seatings, settling, rng, LiveParty) as parties, AsyncExitStack() as pages:
            # A pause of the stand-ins' collector would be booked to the bot.
            gc.disable()
            try:
                await bot.start()
                await bot.ready()
                await _settle_in(bot, parties)
                if evening.live:
                    await pages.enter_async_context(browsing(parties, site))
                if evening.caps:
                    await _turn_caps_on(bot, venues, parties)
                await bot.until(lambda: all(party.connected for party in reversed(parties)))
                for party in parties:
                    party.take_up(habits)
                await asyncio.sleep(WARM_UP_SECONDS)
                run = await _watch(bot, parties, evening.seconds)
            finally:
                gc.enable()
        if status := await bot.stop(30):
            run.faults.append(f"the bot ended with status {status}")
        run.faults += (excess for venue in venues for excess in venue.excesses())
        run.faults += bot.errors() + (audit.faults_in(bot.database) if ours else [])
    return run


async def _settle_in(bot: BotProcess, parties: list[Party]) -> None:
    """Wait until everyone has their hand, for as long as more tables keep getting theirs."""
    late, fruitless = parties, 0
    while fruitless < _SETTLING_TRIES:
        with suppress(TimeoutError):
            await bot.until(lambda: all(party.settled_in for party in reversed(parties)), PATIENCE_SECONDS)
            return
        before, late = late, [party for party in late if not party.settled_in]
        fruitless = fruitless + 1 if len(late) == len(before) else 0
        if fruitless:  # while presses are still being answered, more would only add to them
            for party in late:
                party.ask_again()
    examples = [party.on_screen() for party in late[:2]]
    raise TimeoutError(f"{len(late)} tables lack a hand, such as {examples}. Is the machine busy?")


async def _turn_caps_on(bot: BotProcess, venues: tuple, parties: list[Party]) -> None:
    """By a restart: within the caps, opening all those hands would take a quarter of an hour."""
    await bot.stop(30)
    # As if it had found out earlier that ephemeral messages count, which takes a 429 in three groups.
    db = await Database.open(bot.database)
    await db.set_note("telegram:counted", json.dumps([(group, time.time() + DAY) for group in range(3)]))
    await db.close()
    for venue in venues:
        venue.enforce_limits()
    await bot.start(TUTE_RATE_LIMITS="on")
    await bot.ready()
    for party in parties:
        party.take_up(Habits(party.habits.think, PATIENCE_WITH_CAPS))
        party.come_back()
    await asyncio.sleep(len(parties) / 20)  # stored tables are redrawn at 10 a second on each platform


def _seatings(venues: tuple, evening: Evening, rng: Random) -> list[Seating]:
    across = round(evening.tables * ACROSS_PLATFORMS) if evening.code == ROOT else 0
    if evening.only_telegram:
        venues, across = (venues[1], venues[1]), 0
    seatings = []
    for number in range(evening.tables):
        home, other, game = venues[number % 2], venues[1 - number % 2], _GAMES[number // 2 % len(_GAMES)]
        people = game.players - evening.experts
        names = [f"{_name(rng)} {seat + 1}" for seat in range(people)]
        invited = other.add_chat() if number < across else None
        seatings.append(seating(home.add_chat(), game, people, Level.EXPERT, names=names, invited=invited))
    return seatings


def _name(rng: Random) -> str:
    """Everyone has their own, since a name that has been drawn before costs less."""
    return "".join(rng.choice("bcdlmnprst") + rng.choice("aeiou") for _ in range(rng.randint(2, 4))).title()


async def _watch(bot: BotProcess, parties: list[Party], seconds: int) -> Run:
    venues, family = {party.venue for party in parties}, bot.family()
    for party in parties:
        party.presses.clear()
        party.stalls.clear()
        party.steps = 0
        for lags in party.lags.values():
            lags.clear()
    for venue in venues:
        venue.pictures.clear()
    began, before, memory = time.monotonic(), _cpu(bot), []
    for second in track(range(seconds), f"{len(parties)} tables", transient=True, update_period=1):
        await asyncio.sleep(began + second + 1 - time.monotonic())
        family = bot.family() if second % 10 == 9 else family  # looking for new workers is slow
        memory.append(sum(process.memory_info().rss for process in family if process.is_running()) / 1e6)
    run = Run(
        tables=len(parties),
        across=sum(len(party.lags) > 1 for party in parties),
        seconds=time.monotonic() - began,
        presses=[press for party in parties for press in party.presses],
        lags=_lags(parties),
        moves=sum((Counter({party.venue.platform: party.steps}) for party in parties), Counter()),
        pictures=sum((venue.pictures for venue in venues), Counter()),
        cpu=[now - then for now, then in zip(_cpu(bot), before, strict=True)],
        memory=memory,
        faults=[],
    )
    await asyncio.sleep(LAST_ANSWER_SECONDS)
    run.faults += (stall for party in parties for stall in party.stalls)
    if unanswered := sum(press.tap.acknowledged is None for press in run.presses):
        run.faults.append(f"{unanswered} presses were never acknowledged")
    return run


def _lags(parties: list[Party]) -> dict[str, list[float]]:
    """With those of the tables that are still waiting."""
    found, now = {}, time.monotonic()
    for party in parties:
        for chat, lags in party.lags.items():
            waiting = [now - party.undrawn_since[chat]] if chat in party.undrawn_since else []
            found.setdefault(chat.venue.platform, []).extend(lags + waiting)
    return found


def _cpu(bot: BotProcess) -> list[float]:
    own, *workers = (sum(process.cpu_times()[:2]) for process in bot.family())
    ours, machine = [own, sum(workers), time.process_time()], psutil.cpu_times()
    return [*ours, machine.user + machine.nice + machine.system - sum(ours)]
