"""The real process under load, through both adapters, with real pictures and a real database.

    python -m benchmarks.load [--tables 300] [--seconds 300] [--baseline REVISION_OR_FOLDER] [--caps]
    python -m benchmarks.load --live [--tables 1000] [--seconds 300] [--caps]

Half the tables are on each platform, and a tenth have guests from the other. Half are Habanero and half
Classic, and half play to two hands. Each makes a move every 5 s on average, and a match is followed by its
rematch.

In chats, it reports what the bot carries, and fails only on a fault. The baseline, by default the first
release, plays the same evenings with no guests and at most 250 tables, which is all that it carries.
With a baseline, runs of 100 tables come first, to show the growth.

With --live, everyone plays on the live table, and the baseline is this code's chat tables. Then half as many
tables play on Telegram within its rate caps, and four people play a hand in a group; --caps runs only those
two. It also fails when a target is missed.
"""

import argparse
import asyncio
import logging
import statistics
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.table import Table as Report

from benchmarks.load import bare_bot
from benchmarks.load.evening import Evening, Run, measure
from benchmarks.load.figures import GROUP_HAND_SECONDS, figures, misses
from benchmarks.load.revisions import RELEASED, checked_out
from tests.rigs.telegram import flood

FEW_TABLES, BASELINE_TABLES = 100, 250
CHAT_TABLES, LIVE_TABLES = 300, 1000
_BRIEF_SECONDS = 60  # for the runs that are only there to compare with
_FAULTS_SHOWN = 10
_GROUP_DEALS = 3

Columns = dict[str, dict[str, str]]


async def _run(evening: Evening, *, bare: bool = False) -> Run:
    with tempfile.TemporaryDirectory(prefix="tute-load-") as folder:
        run = await measure(Path(folder), evening)
        if bare:
            moves = run.moves.total()
            mix = (run.pictures["private"] / moves, run.pictures["public"] / moves)
            run.bare_cpu = await bare_bot.cost(Path(folder), evening.tables, moves / run.seconds, *mix)
    return run


async def _group_hand(live: str | None) -> float:
    """The median seconds of a four-person hand in a group that counts ephemerals, on the stand-in's clock."""
    logging.disable(logging.WARNING)  # a new bot learns by a 429 that they count
    seconds = []
    for seed in range(_GROUP_DEALS):
        with tempfile.TemporaryDirectory() as folder:
            seconds.append((await flood.trial(Path(folder), "counting", live=live, seed=seed)).seconds)
    return statistics.median(seconds)


def _compare(options: argparse.Namespace, code: Path | None) -> tuple[Columns, list[str]]:
    """Run chat tables. Return the figures of each run, and the faults."""
    columns, missed, baselines = {}, [], {}
    sizes = sorted({min(FEW_TABLES, *options.tables), *options.tables} if code else options.tables)
    for tables in sizes:
        evening = Evening(tables, options.seconds, options.experts, options.caps)
        brief = replace(evening, seconds=min(options.seconds, _BRIEF_SECONDS))
        fewer = min(tables, BASELINE_TABLES)
        if code and fewer not in baselines:
            baselines[fewer] = asyncio.run(_run(replace(brief, tables=fewer, code=code)))
            columns[f"{Path(options.baseline).name}, {fewer} tables"] = figures(baselines[fewer], None)
        try:
            run = asyncio.run(_run(evening if tables in options.tables else brief, bare=options.bare))
        except TimeoutError as error:  # the runs before it are still worth showing
            missed.append(f"{tables:,} tables: {error}")
            continue
        columns[f"{tables:,} tables"] = figures(run, baselines.get(fewer))
        missed += (f"{tables:,} tables: {fault}" for fault in run.faults[:_FAULTS_SHOWN])
    return columns, missed


def _compare_live(options: argparse.Namespace) -> tuple[Columns, list[str]]:
    """Run live tables. Return the figures of each run, and the faults and missed targets."""
    columns, missed = {}, []

    def run(name: str, evening: Evening, in_chats: Run | None = None) -> Run | None:
        try:
            done = asyncio.run(_run(evening))
        except TimeoutError as error:  # the other runs are still worth showing
            missed.append(f"{name}: {error}")
            return None
        columns[name] = figures(done, in_chats)
        found = done.faults[:_FAULTS_SHOWN] + (misses(done, in_chats) if evening.live else [])
        missed.extend(f"{name}: {miss}" for miss in found)
        return done

    most = max(options.tables)
    live = Evening(most, options.seconds, options.experts, live=True)
    if not options.caps:
        fewer, brief = min(most, BASELINE_TABLES), min(options.seconds, _BRIEF_SECONDS)
        in_chats = run(f"{fewer:,} in chats", Evening(fewer, brief, options.experts))
        for tables in sorted(options.tables):
            run(f"{tables:,} live", replace(live, tables=tables), in_chats)
    run(
        f"{most // 2:,} live, Telegram's caps", replace(live, tables=most // 2, caps=True, only_telegram=True)
    )
    on_buttons, opening, pages_open = (asyncio.run(_group_hand(live)) for live in (None, "to open", "open"))
    print(
        f"A hand in a Telegram group: {on_buttons:.0f} s on buttons, {pages_open:.0f} s on open pages,"
        f" and {opening:.0f} s with each player's way to theirs."
    )
    if pages_open > GROUP_HAND_SECONDS:
        missed.append(f"a live hand in a group took over {GROUP_HAND_SECONDS} s")
    return columns, missed


def _show(columns: Columns) -> None:
    report = Report("", *columns)
    for name in next(iter(columns.values()), ()):
        report.add_row(name, *(column[name] for column in columns.values()))
    Console(width=45 + 26 * len(columns)).print(report)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tables", type=int, nargs="+")
    parser.add_argument("--live", action="store_true", help="everyone plays on the live table")
    parser.add_argument("--seconds", type=int, default=300, help="measured, for each number of --tables")
    parser.add_argument("--experts", action="store_true", help="an expert takes one chair of every table")
    parser.add_argument("--caps", action="store_true", help="keep to the rate caps")
    parser.add_argument("--baseline", default=RELEASED, metavar="REVISION_OR_FOLDER")
    parser.add_argument("--no-baseline", action="store_true")
    parser.add_argument(
        "--bare", action="store_true", help="also send the same pictures from a bot with no game"
    )
    options = parser.parse_args()
    options.tables = options.tables or [LIVE_TABLES if options.live else CHAT_TABLES]
    if min(options.tables) < 4 or options.seconds < 20:
        parser.error("it takes at least 4 tables and 20 seconds")
    with tempfile.TemporaryDirectory(prefix="tute-baseline-") as scratch:
        try:
            code = (
                None
                if options.no_baseline or options.caps or options.live
                else checked_out(options.baseline, Path(scratch))
            )
        except LookupError as error:
            parser.error(f"{error}. Give another --baseline, or --no-baseline.")
        columns, missed = _compare_live(options) if options.live else _compare(options, code)
    _show(columns)
    print("\n".join(missed) or ("Every target is met." if options.live else "No fault."))
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
