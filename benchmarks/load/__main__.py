"""The real process under load, through both adapters, with real pictures and a real database.

    python -m benchmarks.load [--tables 1000] [--seconds 300] [--baseline REVISION_OR_FOLDER] [--caps]

Half the tables are on each platform, and a tenth have guests from the other. Half are Habanero and half
Classic, and half play to two hands. Each makes a move every 5 s on average, and a match is followed by its
rematch. The exit status is 0 only if the largest run meets every target, and no run has a fault.

The baseline, by default the first release, plays the same evenings with no guests and at most 250 tables,
which is all that it carries. With a baseline, runs of 100 tables come first, to show the growth.
"""

import argparse
import asyncio
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.table import Table as Report

from benchmarks.load import bare_bot
from benchmarks.load.evening import Evening, Run, measure
from benchmarks.load.figures import figures, misses, misses_with_caps
from benchmarks.load.revisions import RELEASED, checked_out

FEW_TABLES, BASELINE_TABLES = 100, 250
_BRIEF_SECONDS = 60  # for the runs that are only there to compare with
_FAULTS_SHOWN = 10

Columns = dict[str, dict[str, str]]


async def _run(evening: Evening, *, bare: bool = False) -> Run:
    with tempfile.TemporaryDirectory(prefix="tute-load-") as folder:
        run = await measure(Path(folder), evening)
        if bare:
            moves = run.moves.total()
            mix = (run.pictures["private"] / moves, run.pictures["public"] / moves)
            run.bare_cpu = await bare_bot.cost(Path(folder), evening.tables, moves / run.seconds, *mix)
    return run


def _compare(options: argparse.Namespace, code: Path | None) -> tuple[Columns, list[str]]:
    """The figures of each run, and what was missed."""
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
        found = run.faults[:_FAULTS_SHOWN]
        if options.caps:
            found += misses_with_caps(run)
        elif tables == sizes[-1]:
            found += misses(run, baselines.get(fewer))
        missed += (f"{tables:,} tables: {miss}" for miss in found)
    return columns, missed


def _show(columns: Columns) -> None:
    report = Report("", *columns)
    for name in next(iter(columns.values()), ()):
        report.add_row(name, *(column[name] for column in columns.values()))
    Console(width=45 + 26 * len(columns)).print(report)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tables", type=int, nargs="+", default=[1000])
    parser.add_argument("--seconds", type=int, default=300, help="measured, for each number of --tables")
    parser.add_argument("--experts", action="store_true", help="an expert takes one chair of every table")
    parser.add_argument("--caps", action="store_true", help="keep to the rate caps; only their targets apply")
    parser.add_argument("--baseline", default=RELEASED, metavar="REVISION_OR_FOLDER")
    parser.add_argument("--no-baseline", action="store_true")
    parser.add_argument(
        "--bare", action="store_true", help="also send the same pictures from a bot with no game"
    )
    options = parser.parse_args()
    if min(options.tables) < 4 or options.seconds < 20:
        parser.error("it takes at least 4 tables and 20 seconds")
    with tempfile.TemporaryDirectory(prefix="tute-baseline-") as scratch:
        try:
            code = (
                None if options.no_baseline or options.caps else checked_out(options.baseline, Path(scratch))
            )
        except LookupError as error:
            parser.error(f"{error}. Give another --baseline, or --no-baseline.")
        columns, missed = _compare(options, code)
    _show(columns)
    print("\n".join(missed) or "Every target is met.")
    if options.no_baseline:
        print("With no baseline, the CPU of a move was not judged.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
