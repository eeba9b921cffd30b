"""The real process under load, through both adapters, with real pictures and a real database.

    python -m benchmarks.load [--tables 25 250] [--seconds 600] [--experts] [--caps]

Half the tables are on each platform, half are Habanero and half Classic, and half play to two hands. Each
makes a move every 5 s on average, and a match is followed by its rematch. Rate caps are off. With
`--experts`, an expert takes one chair of every table. The baseline is `benchmarks.bare_bot`, asked for the
same requests.
With `--caps` the bot keeps to the platforms' rate caps, and the targets of speed don't apply.
"""

import argparse
import asyncio
import gc
import statistics
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random

import psutil
from rich.console import Console
from rich.progress import track
from rich.table import Table as Report

from benchmarks import bare_bot
from bot.model.options import Options
from bot.ui.buttons import Verb
from engine.modes import Mode
from engine.players import Level
from tests.rigs import audit
from tests.rigs.crowd import Habits, Party, Press, playing
from tests.rigs.process import BotProcess
from tests.rigs.seeding import seating, seed
from tests.rigs.venues import open_venues

MOVE_SECONDS = 5
WARM_UP_SECONDS = 10
PATIENCE_SECONDS = 20
ACK_MS, NEXT_SCREEN_MS, MEMORY_MB, GROWTH_MB = 1000, 300, 250, 10
_GAMES = [Options(*game, hands) for hands in (1, 2) for game in ((Mode.HABANERO, 2), (Mode.CLASSIC, 4))]


@dataclass
class Run:
    tables: int
    seconds: float
    presses: list[Press]
    board_gaps: list[float]  # seconds between two drawings of a public table, rising
    moves: Counter[str]  # by platform
    pictures: Counter[str]
    cpu: list[float]  # seconds: the bot, its workers, the stand-ins with the players, anything else
    memory: list[float]  # MB, each second, workers included
    faults: list[str]
    bare_cpu: float = 0  # seconds a move


async def measure(folder: Path, tables: int, seconds: int, *, experts: bool, caps: bool) -> Run:
    rng, limits = Random(1), "on" if caps else "off"
    async with open_venues(flood=caps) as venues, BotProcess(folder, venues, TUTE_RATE_LIMITS=limits) as bot:
        games = [(venues[n % 2], _GAMES[n // 2 % len(_GAMES)]) for n in range(tables)]
        seatings = [seating(v.add_chat(), game, game.players - experts, Level.EXPERT) for v, game in games]
        await seed(bot.database, seatings, rng)
        habits = Habits(lambda: rng.uniform(0.5, 1.5) * MOVE_SECONDS, 60 if caps else PATIENCE_SECONDS)
        async with playing(seatings, habits, rng) as parties:
            await bot.start()
            await bot.until(lambda: all(party.settled_in for party in parties), 300)
            await asyncio.sleep(WARM_UP_SECONDS)
            # A pause of the stand-ins' collector would be booked to the bot.
            gc.freeze()
            gc.disable()
            try:
                run = await _watch(bot, parties, seconds)
            finally:
                gc.enable()
        if status := await bot.stop():
            run.faults.append(f"the bot ended with status {status}")
        if floods := venues[1].floods:
            run.faults.append(f"Telegram answered 429 {floods} times")
        run.faults += bot.errors() + audit.faults_in(bot.database)
    return run


async def _watch(bot: BotProcess, parties: list[Party], seconds: int) -> Run:
    venues = {party.venue for party in parties}
    for party in parties:
        party.presses.clear()
        party.stalls.clear()
        party.board_times[:] = [time.monotonic()]
        party.steps = 0
    for venue in venues:
        venue.pictures.clear()
    began, before, memory = time.monotonic(), _cpu(bot), []
    for second in track(range(seconds), f"{len(parties)} tables", transient=True, update_period=1):
        await asyncio.sleep(began + second + 1 - time.monotonic())
        memory.append(sum(process.memory_info().rss for process in bot.family()) / 1e6)
    run = Run(
        tables=len(parties),
        seconds=time.monotonic() - began,
        presses=[press for party in parties for press in party.presses],
        board_gaps=sorted(b - a for p in parties for a, b in pairwise([*p.board_times, time.monotonic()])),
        moves=sum((Counter({party.venue.platform: party.steps}) for party in parties), Counter()),
        pictures=sum((venue.pictures for venue in venues), Counter()),
        cpu=[now - then for now, then in zip(_cpu(bot), before, strict=True)],
        memory=memory,
        faults=[],
    )
    await asyncio.sleep(MOVE_SECONDS)  # for the last presses' screens
    run.faults += (
        f"nothing new for {party.habits.patience} s at {stall}" for party in parties for stall in party.stalls
    )
    if unanswered := sum(press.tap.acknowledged is None for press in run.presses):
        run.faults.append(f"{unanswered} presses were never acknowledged")
    return run


def _cpu(bot: BotProcess) -> list[float]:
    own, *workers = (sum(process.cpu_times()[:2]) for process in bot.family())
    ours, machine = [own, sum(workers), time.process_time()], psutil.cpu_times()
    return [*ours, machine.user + machine.nice + machine.system - sum(ours)]


def _waits(presses: list[Press], until: str) -> list[float]:
    """In ms, rising."""
    moments = ((getattr(p.tap if until == "acknowledged" else p, until), p.tap.sent) for p in presses)
    return sorted((moment - sent) * 1000 for moment, sent in moments if moment is not None)


def _p99(waits: list[float]) -> float:
    return waits[int(len(waits) * 0.99)]


def _spread(waits: list[float]) -> str:
    return f"{statistics.median(waits):.0f} / {_p99(waits):.0f} / {waits[-1]:.0f}"


def _fifths(memory: list[float]) -> list[float]:
    size = max(1, len(memory) // 5)
    return [statistics.mean(memory[start : start + size]) for start in range(0, len(memory) - size + 1, size)]


def figures(run: Run) -> dict[str, str]:
    bot, workers, stand_ins, others = (f"{100 * cpu / run.seconds:.0f}%" for cpu in run.cpu)
    per_move = sum(run.cpu[:2]) / run.moves.total()
    return {
        "seconds": f"{run.seconds:.0f}",
        "presses": f"{len(run.presses):,}",
        "rematches": str(sum(press.verb is Verb.REMATCH for press in run.presses)),
        "moves a second: Discord, Telegram": ", ".join(f"{n / run.seconds:.1f}" for n in run.moves.values()),
        "pictures a move": f"{run.pictures.total() / run.moves.total():.2f}",
        "ms to acknowledge: median / p99 / worst": _spread(_waits(run.presses, "acknowledged")),
        "ms to the next player's screen": _spread(_waits(run.presses, "next_screen")),
        **{
            f"  on {platform.title()}": _spread(
                _waits([p for p in run.presses if p.platform == platform], "next_screen")
            )
            for platform in run.moves
        },
        "ms to the mover's own screen": _spread(_waits(run.presses, "own_screen")),
        "s between drawings of a public table": _spread(run.board_gaps),
        "MB at most": f"{max(run.memory):.0f}",
        "MB in each fifth of the run": " ".join(f"{mb:.0f}" for mb in _fifths(run.memory)),
        "CPU ms a move, workers included": f"{1000 * per_move:.1f}",
        "CPU ms for the bare requests": f"{1000 * run.bare_cpu:.1f}" if run.bare_cpu else "",
        "ratio": f"{per_move / run.bare_cpu:.1f}" if run.bare_cpu else "",
        "of one core: bot, its workers": f"{bot}, {workers}",
        "of one core: stand-ins, all else": f"{stand_ins}, {others}",
    }


def misses(run: Run) -> list[str]:
    fifths = _fifths(run.memory)
    targets = {
        f"a press waited over {ACK_MS} ms": _waits(run.presses, "acknowledged")[-1] < ACK_MS,
        f"next screens took over {NEXT_SCREEN_MS} ms": _p99(_waits(run.presses, "next_screen"))
        < NEXT_SCREEN_MS,
        f"memory passed {MEMORY_MB} MB": max(run.memory) < MEMORY_MB,
        f"memory grew by over {GROWTH_MB} MB in the second half": fifths[-1] - fifths[2] < GROWTH_MB,
    }
    return [*run.faults, *(miss for miss, met in targets.items() if not met)]


async def _run(tables: int, options: argparse.Namespace) -> Run:
    with tempfile.TemporaryDirectory(prefix="tute-load-") as folder:
        run = await measure(Path(folder), tables, options.seconds, experts=options.experts, caps=options.caps)
        if not (options.no_baseline or options.caps):
            mix = (run.pictures["private"] / run.moves.total(), run.pictures["public"] / run.moves.total())
            run.bare_cpu = await bare_bot.cost(Path(folder), tables, run.moves.total() / run.seconds, *mix)
    return run


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tables", type=int, nargs="+", default=[25, 250])
    parser.add_argument("--seconds", type=int, default=600, help="measured, for each number of tables")
    parser.add_argument("--experts", action="store_true")
    parser.add_argument("--caps", action="store_true")
    parser.add_argument("--no-baseline", action="store_true")
    options = parser.parse_args()
    if min(options.tables) < 4 or options.seconds < 20:
        parser.error("it takes at least 4 tables and 20 seconds")
    runs = [asyncio.run(_run(tables, options)) for tables in options.tables]
    report, columns = Report("", *(f"{run.tables} tables" for run in runs)), [figures(run) for run in runs]
    for name in columns[0]:
        report.add_row(name, *(column[name] for column in columns))
    Console(width=110).print(report)
    missed = [
        f"{run.tables} tables: {miss}"
        for run in runs
        for miss in (run.faults if options.caps else misses(run))
    ]
    print("\n".join(missed) or "Every target is met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
