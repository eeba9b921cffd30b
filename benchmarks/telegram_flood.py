"""A Classic hand inside a Telegram group's flood limit, on the stand-in's clock.

    python -m benchmarks.telegram_flood [--baseline REVISION_OR_FOLDER]

Each hand is the first of a bot that knows nothing yet of its server. The baseline runs its own copy of this.
"""

import argparse
import asyncio
import logging
import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.load.revisions import RELEASED, checked_out
from tests.rigs.telegram.flood import THINKING, trial

SEEDS = 3
TABLES = {
    "4 people, private chats": {"server": "counting", "private_chats": True},
    "4 people, ephemerals free": {"server": "free"},
    "4 people, ephemerals counted": {"server": "counting"},
    "4 on open live pages, counted": {"server": "counting", "live": "open"},
    "4 opening live pages, counted": {"server": "counting", "live": "to open"},
    "4 people, counted and delayed": {"server": "delaying"},
    "4 people thinking 8 s, counted": {"server": "counting", "thinking": 8},
    "2 people and 2 computers, counted": {"server": "counting", "people": 2},
    "4 people, beside 1 more, free": {"server": "free", "neighbours": 1},
    "4 people, beside 1 more, counted": {"server": "counting", "neighbours": 1},
    "4 people, beside 2 more, counted": {"server": "counting", "neighbours": 2},
}


async def measure() -> None:
    print(f"Thinking {THINKING:g} s a move. Over {SEEDS} deals: the median hand, then the worst of each.")
    print(f"{'':36}{'hand':>7}{'longest':>9}{'429s':>6}{'blind':>7}{'missed':>8}{'behind':>8}", end="")
    print(f"{'wait':>8}{'stale':>8}{'worst':>7}")
    for name, way in TABLES.items():
        trials = []
        for seed in range(SEEDS):
            with TemporaryDirectory() as folder:
                trials.append(await trial(Path(folder), seed=seed, **way))
        print(
            f"{name:36}{median(t.seconds for t in trials):5.0f} s{max(t.seconds for t in trials):7.0f} s"
            f"{max(t.floods for t in trials):6}{max(t.blind_turns for t in trials):7}"
            f"{max(t.tricks_missed for t in trials):8}{max(t.table_behind for t in trials):8}"
            f"{max(t.longest_wait for t in trials):6.1f} s"
            f"{median(s for t in trials for s in t.stale):6.1f} s{max(max(t.stale) for t in trials):5.0f} s",
            flush=True,
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--baseline", default=RELEASED, help="a git revision or a folder")
    baseline = parser.parse_args().baseline
    logging.disable(logging.WARNING)  # the 429s are in the table
    with TemporaryDirectory() as scratch:
        try:
            code = checked_out(baseline, Path(scratch))
        except LookupError as error:
            parser.error(str(error))
        asyncio.run(measure())
        print(f"\n{baseline}:", flush=True)
        command = (sys.executable, "-m", "benchmarks.telegram_flood")
        return subprocess.call(command, cwd=code, env=os.environ | {"PYTHONPATH": str(code)})


if __name__ == "__main__":
    sys.exit(main())
