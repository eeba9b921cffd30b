"""How soon the real process is ready with many slow tables stored, and how gently it redraws them.

    python -m benchmarks.restart [--tables 10000] [--seconds 60]

Rate caps are on. "Ready" runs from starting the process until, on each platform, the player of the table that
is last in line for a redraw has pressed "My hand" and been sent it. The baseline is the same with 10 tables.
"""

import argparse
import asyncio
import bisect
import sqlite3
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random

from rich.console import Console
from rich.table import Table as Report

from bot.model.options import Options, Pace
from bot.ui.buttons import Verb, button_id
from engine.modes import Mode
from tests.rigs.play import cards_on
from tests.rigs.process import BotProcess
from tests.rigs.seeding import Seating, seating, seed
from tests.rigs.stage import Seen
from tests.rigs.venues import open_venues

READY_SECONDS = 5
TABLES_A_CHAT = 5
# The platforms' own: requests in a second overall, then requests in so many seconds in one chat.
CAPS = {"discord": (50, 5, 5), "telegram": (30, 20, 60)}
_GAMES = (Options(Mode.HABANERO, 2, pace=Pace.SLOW), Options(Mode.CLASSIC, 4, pace=Pace.SLOW))


def busiest(moments: list[float], seconds: float) -> int:
    return max((bisect.bisect_left(moments, at + seconds) - n for n, at in enumerate(moments)), default=0)


def _plant_messages(database: Path, seatings: list[Seating]) -> dict[Seating, Seen]:
    """Each table has its public message and its nudge, as when the bot last ran."""
    boards = {}
    with closing(sqlite3.connect(database)) as db, db:
        for s in seatings:
            board, nudge = (s.chat.venue.plant(s.chat, button_id(Verb.HAND, s.table.id)) for _ in range(2))
            sql = (
                "UPDATE displays SET message = ?, messages = 1, nudge = ?, nudge_turn = ? WHERE table_id = ?"
            )
            db.execute(sql, (board.id, nudge.id, s.table.turn_number, s.table.id))
            boards[s] = board
        db.execute("UPDATE tables SET armed_at = armed_at - id")  # so the highest ids are redrawn last
    return boards


async def measure(folder: Path, tables: int, seconds: int) -> tuple[dict[str, str], list[str]]:
    """The figures, and the targets missed."""
    async with open_venues(flood=True) as venues, BotProcess(folder, venues, TUTE_RATE_LIMITS="on") as bot:
        chats = [venues[n % 2].add_chat() for n in range(max(2, tables // TABLES_A_CHAT))]
        seatings = [seating(chats[n % len(chats)], _GAMES[n // len(chats) % 2]) for n in range(tables)]
        await seed(bot.database, seatings, Random(1))
        boards = _plant_messages(bot.database, seatings)
        requests: dict[str, list[tuple[float, str]]] = {venue.platform: [] for venue in venues}
        for venue in venues:
            made = requests[venue.platform]
            venue.on_request.append(lambda chat, made=made: made.append((time.monotonic(), chat)))

        async def get_hand(s: Seating) -> None:
            await bot.until(lambda: s.chat.venue.logins)
            s.chat.venue.tap(s.people[0], button_id(Verb.HAND, s.table.id), boards[s])
            await bot.until(lambda: cards_on(s.people[0].hand()))

        began = time.monotonic()
        await bot.start()
        await asyncio.gather(*map(get_hand, seatings[-2:]))
        ready = time.monotonic() - began
        await asyncio.sleep(seconds)
        figures = {"seconds until ready": f"{ready:.2f}"}
        figures[f"MB after {seconds} s"] = f"{sum(p.memory_info().rss for p in bot.family()) / 1e6:.0f}"
        missed = [f"ready after {ready:.1f} s"] * (ready >= READY_SECONDS) + bot.errors()
        missed += (excess for venue in venues for excess in venue.excesses())
        missed += [f"the bot ended with status {status}"] if (status := await bot.stop()) else []
    for platform, made in requests.items():
        (a_second, a_chat, window), by_chat = CAPS[platform], defaultdict(list)
        for at, chat in made:
            by_chat[chat].append(at)
        overall, one_chat = (
            busiest([at for at, _ in made], 1),
            max(busiest(m, window) for m in by_chat.values()),
        )
        figures[f"{platform}: requests"] = f"{len(made):,}"
        figures[f"{platform}: most in a second (cap {a_second})"] = str(overall)
        figures[f"{platform}: most in one chat in {window} s (cap {a_chat})"] = str(one_chat)
        missed += [f"a burst past the caps of {platform}"] * (overall > a_second or one_chat > a_chat)
    return figures, missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tables", type=int, default=10_000)
    parser.add_argument("--seconds", type=int, default=60, help="for which the redraws are watched")
    options = parser.parse_args()
    runs = []
    for tables, seconds in ((10, 2), (options.tables, options.seconds)):
        with tempfile.TemporaryDirectory(prefix="tute-restart-") as folder:
            runs.append(asyncio.run(measure(Path(folder), tables, seconds)))
    (few, _), (many, missed) = runs
    report = Report("", "10 tables, watched for 2 s", f"{options.tables:,} tables")
    for (name, figure), baseline in zip(many.items(), few.values(), strict=True):
        report.add_row(name, baseline, figure)
    Console(width=110).print(report)
    print("\n".join(missed) or "Every target is met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
