"""A Classic hand inside a Telegram group's flood limit, on the stand-in's clock.

python -m benchmarks.telegram_flood
"""

import asyncio
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.rigs.telegram.flood import THINKING, trial

SEEDS = 3


async def main():
    print(
        f"Thinking {THINKING:g} s a move. Over {SEEDS} deals: the median hand, then the worst or the total."
    )
    print(
        f"{'':36}{'hand':>7}{'longest':>9}{'429s':>6}{'blind':>7}{'behind':>8}{'wait':>7}{'stale':>8}{'worst':>7}"
    )
    for name, way in {
        "4 people, ephemerals counted": {"counted": True},
        "4 people, ephemerals free": {"counted": False},
        "4 people, private chats": {"counted": True, "private_chats": True},
        "2 people and 2 computers, counted": {"counted": True, "people": 2},
        "4 people, beside 1 more table": {"counted": True, "neighbours": 1},
        "4 people, beside 2 more tables": {"counted": True, "neighbours": 2},
    }.items():
        trials = []
        for seed in range(SEEDS):
            with TemporaryDirectory() as folder:
                trials.append(await trial(Path(folder), seed=seed, **way))
        print(
            f"{name:36}{median(t.seconds for t in trials):5.0f} s{max(t.seconds for t in trials):7.0f} s"
            f"{sum(t.floods for t in trials):6}{sum(t.blind_turns for t in trials):7}"
            f"{max(t.tricks_behind for t in trials):8}{max(t.longest_wait for t in trials):5.0f} s"
            f"{median(s for t in trials for s in t.stale):6.1f} s{max(max(t.stale) for t in trials):5.0f} s"
        )


if __name__ == "__main__":
    asyncio.run(main())
