"""The crash trial: the real process is killed at random moments, under people who play on both platforms.

    python -m benchmarks.crash [--kills 200] [--bots 6] [--tables 4] [--seed N] [--prompt]

A life on the harsh stand-ins is mostly waiting, so several bots share the kills, each with its own database
and stand-ins. The trial itself is in tests/rigs/crash.py.
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from random import Random

from rich.progress import Progress

from tests.rigs.crash import TABLES, Outcome, trial


async def _one_bot(
    folder: Path, kills: int, rng: Random, tables: tuple, harsh: bool, killed: Callable
) -> Outcome:
    await asyncio.to_thread(folder.mkdir)
    try:
        outcome = await trial(folder, kills, rng, tables, killed, harsh=harsh)
    except Exception:  # the others go on
        outcome = Outcome(faults=[traceback.format_exc()])
    for fault in outcome.faults:
        print(f"{folder.name}: {fault}")
    return outcome


def _tables(bot: int, count: int) -> tuple:
    """With fewer than all, the bots take turns at the modes."""
    return tuple(TABLES[(bot * count + n) % len(TABLES)] for n in range(count))


async def _all_bots(folder: Path, options: argparse.Namespace, killed: Callable) -> list[Outcome]:
    rng, bots = Random(options.seed), min(options.bots, options.kills)
    shares = [len(range(n, options.kills, bots)) for n in range(bots)]
    return await asyncio.gather(
        *(
            _one_bot(
                folder / f"bot-{n}",
                kills,
                Random(rng.random()),
                _tables(n, options.tables),
                not options.prompt,
                killed,
            )
            for n, kills in enumerate(shares, 1)
        )
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kills", type=int, default=200, help="in all")
    parser.add_argument("--bots", type=int, default=6, help="how many run side by side")
    parser.add_argument("--tables", type=int, default=len(TABLES), help="of one bot on each platform")
    parser.add_argument("--seed", type=int, help="fixes the first deals and the delays, not the moments")
    parser.add_argument("--prompt", action="store_true", help="stand-ins that answer at once")
    options = parser.parse_args()
    if min(options.kills, options.bots, options.tables) < 1:
        parser.error("--kills, --bots and --tables must be 1 or more")
    folder, began = Path(tempfile.mkdtemp(prefix="tute-crash-")), time.monotonic()
    print(f"The databases and the logs are in {folder}, and stay there if the trial fails.")
    with Progress(transient=True) as progress:
        bar = progress.add_task("Killing", total=options.kills)
        outcomes = asyncio.run(_all_bots(folder, options, lambda _: progress.advance(bar)))

    def total(what: str) -> str:
        return f"{sum(getattr(outcome, what) for outcome in outcomes):,} {what.replace('_', ' ')}"

    faults = sum(len(outcome.faults) for outcome in outcomes)
    print(
        f"{total('kills')} in {time.monotonic() - began:.0f} s: {total('presses')},"
        f" {total('live_moves')},"
        f" {total('screens')} and {total('confirmations')} checked,"
        f" {total('matches')} played out and settled ({total('mixed_matches')}),"
        f" {total('tournaments')} won, {faults} faults"
    )
    if not faults:
        shutil.rmtree(folder)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
