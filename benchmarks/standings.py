"""How fast `top`, `profile` and `today` answer, picture included, in a large community and a tenth of it.

    python -m benchmarks.standings [--players 10000] [--matches 200000] [--keep FOLDER]

Every match is settled by the real ledger, so building the history takes many minutes; `--keep` saves it for
the next run. On its last day everyone plays, at home and in the open club, so that every board is as long as
it can be, and everyone has finished every daily deal of the year. The baseline is one page of the points
board summed from the history, with no picture.
"""

import argparse
import asyncio
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import accumulate, count
from pathlib import Path
from random import Random
from typing import NamedTuple, cast

from rich.console import Console
from rich.progress import track
from rich.table import Table as Report

from benchmarks.daily_year import play_a_year
from bot.club import Club
from bot.config import Config
from bot.features.boards.selection import MY_PAGE, Selection
from bot.features.daily.boards import PAGE
from bot.features.daily.verbs import DailyVerb
from bot.features.daily.wording import DailyPage
from bot.language.words import Refused
from bot.ledger.ledger import Ledger
from bot.ledger.periods import Period
from bot.ledger.store.boards import Measure
from bot.model.options import Options
from bot.model.people import Caller, Choices, Person, PersonId, Place
from bot.model.progress import Ending
from bot.model.rooms import Room
from bot.model.table import OPEN_CLUB, Seat, Table
from bot.model.terms import day_of
from bot.runtime.clock import DAY, SystemClock
from bot.store import communities
from bot.store.database import Database, Parameters, Row, Transaction
from bot.ui.buttons import button_id
from bot.ui.reply import PageReply, Reply
from engine.hand import apply, legal_actions
from engine.match import Match
from engine.modes import Mode
from engine.state import Hand
from render.painter import Painter

PLACE = Place("discord", "1", "1")
YEAR = 365 * DAY
START = 1_767_225_600  # 2026-01-01
REPEATS = 20
TARGET_MS = 100
BASELINE = "baseline: a page summed from the history"


class Timing(NamedTuple):
    """In ms. CPU time stays telling on a machine that is busy with other work."""

    median: float
    worst: float
    cpu: float


class SetClock(SystemClock):
    moment = START + YEAR - DAY + 60.0  # just past midnight, when yesterday's daily deal is still open

    def now(self) -> float:
        return self.moment


class Direct:
    """A transaction without the trips to a thread, which would be most of the time spent building."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return self._connection.execute(sql, parameters).fetchall()

    async def write(self, sql: str, parameters: Parameters = ()) -> None:
        self._connection.execute(sql, parameters)

    async def write_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        self._connection.executemany(sql, rows)


def player(number: int) -> Person:
    return Person(PersonId(PLACE.platform, str(number)), f"Player {number}")


def played_out(mode: Mode, players: int, rng: Random) -> Match:
    match = Match.start(mode, players, rng, hands_to_win=1)
    while match.winners is None:
        match = match.deal_next(rng) if match.hand.over else match
        match = match.with_hand(cast(Hand, apply(match.hand, rng.choice(legal_actions(match.hand)))))
    return match


async def build(path: Path, players: int, matches: int, console: Console) -> None:
    """A year of play. A few regulars play a great deal, and person 0 most of all."""
    rng, clock, db = Random(1), SetClock(), await Database.open(path)
    community, ledger = (await communities.enter(db, PLACE)).id, Ledger(db, clock)
    await db.close()
    games = [played_out(mode, n, rng) for mode in Mode for n in mode.player_counts for _ in range(40)]
    keenness = list(accumulate((rank + 1) ** -0.6 for rank in range(players)))
    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA cache_size = -300000")
        tx = cast(Transaction, Direct(connection))
        numbers = count(1)

        async def settle(where: int, match: Match, people: Iterable[int]) -> None:
            seats = tuple(
                Seat(PersonId(PLACE.platform, str(n)), f"Player {n}", choices=Choices(alias=f"Alias {n}"))
                for n in people
            )
            options = Options.usual(match.hand.mode, len(seats))
            table = Table(next(numbers), where, options, seats, match=match, ending=Ending.PLAYED)
            with suppress(Refused):
                staked = replace(table, options=replace(options, room=Room.TOURIST))
                await ledger.stake(tx, staked)
                table = staked
            await ledger.settle(tx, table)

        for number in track(range(matches), f"Settling {matches:,} matches", console=console, transient=True):
            clock.moment = START + (SetClock.moment - START) * number / matches
            match, people = rng.choice(games), {number % players}
            while len(people) < match.hand.players:
                people.update(rng.choices(range(players), cum_weights=keenness))
            await settle(community, match, rng.sample(sorted(people), len(people)))
        clock.moment, in_pairs = SetClock.moment, [game for game in games if game.rules.in_pairs]
        for where in (community, OPEN_CLUB):
            everyone = rng.sample(range(players), players)
            for first in range(0, players - 3, 4):
                await settle(where, rng.choice(in_pairs), everyone[first : first + 4])
        await play_a_year(tx, community, list(map(player, range(players))), day_of(clock.moment), rng)
        connection.commit()


async def timed(work: Callable[[], Awaitable[object]], repeats: int = REPEATS) -> Timing:
    times, cpu = [], time.process_time()
    for _ in range(repeats):
        began = time.perf_counter()
        await work()
        times.append(1000 * (time.perf_counter() - began))
    return Timing(statistics.median(times), max(times), 1000 * (time.process_time() - cpu) / repeats)


async def measure(path: Path, players: int, painter: Painter) -> dict[str, Timing]:
    club = await Club.open(Config(path, rate_limits=False), clock=SetClock(), rng=Random(1), painter=painter)
    rng, channels = Random(2), count()

    def caller(number: int) -> Caller:
        """Each asks in a new channel, since the bot does not repeat a page that it has just posted."""
        return Caller(player(number), replace(PLACE, channel=str(next(channels))))

    def anyone() -> Caller:
        return caller(rng.randrange(players))

    async def shown(answer: Awaitable[Reply]) -> Reply:
        reply = await answer
        assert isinstance(reply, PageReply) and reply.page.scene, reply
        # Straight from the painter, so that no cache of pictures can flatter the figure.
        assert await asyncio.to_thread(painter.paint, reply.page.scene)
        return reply

    async def command(name: str, **options: str) -> Reply:
        return await shown(club.command(anyone(), name, options))

    async def press(button: str) -> Reply:
        return await shown(club.press(anyone(), button))

    cases: dict[str, Callable[[], Awaitable[object]]] = {"top": partial(command, "top")}
    for period in Period:
        for by in Measure:
            cases[f"top {by}, {period}"] = partial(command, "top", by=by, period=period)
        cases[f"top wins in Classic, {period}"] = partial(command, "top", mode="classic", period=period)
    cases["top of the open club"] = partial(command, "top", where="open")
    for by in (Measure.RATING, Measure.CHIPS, Measure.PAIRS):
        for name, page in (("last", players), ("my", MY_PAGE)):
            cases[f"top {by}, {name} page"] = partial(press, Selection(by, page=page).button("", "t").id)
    cases["today"] = partial(command, "today")
    community, today = (await communities.enter(club.db, PLACE)).id, day_of(club.clock.now())
    for board in (DailyPage.DAY, DailyPage.MONTH):
        for name, page in (("first", 0), ("last", (players - 1) // PAGE)):
            button = button_id(DailyVerb.TODAY, board, community, today, page)
            cases[f"daily {board}, {name} page"] = partial(press, button)
    cases["profile"] = partial(command, "profile")
    cases["profile of the keenest player"] = lambda: shown(club.command(caller(0), "profile"))
    cases["head to head of the two keenest"] = lambda: shown(
        club.command(caller(0), "profile", {"player": "1"})
    )
    try:
        card = await club.command(caller(0), "profile")
        assert isinstance(card, PageReply)
        history, level = card.page.buttons[0]
        cases["last matches of the keenest player"] = partial(club.press, caller(0), history.id)
        cases["level of the keenest player"] = partial(press, level.id)
        timings = {name: await timed(work) for name, work in cases.items()}
        summed = (
            "SELECT player, sum(points) AS total FROM results GROUP BY player ORDER BY total DESC LIMIT 10"
        )
        timings[BASELINE] = await timed(partial(club.db.read, summed), 5)
    finally:
        await club.close()
    return timings


async def main(players: int, matches: int, folder: Path) -> bool:
    console, painter = Console(), Painter()
    painter.warm()
    runs = []
    report = Report("ms: median (worst), CPU", box=None)
    for size in ((players // 10, matches // 10), (players, matches)):
        path = folder / "standings-{}-{}.db".format(*size)
        if not path.exists():
            building = path.with_suffix(".part")
            building.unlink(missing_ok=True)
            await build(building, *size, console)
            building.rename(path)
        runs.append(await measure(path, size[0], painter))
        report.add_column("{:,} / {:,}".format(*size), justify="right")
        console.print("{:,} players, {:,} matches:".format(*size), f"{path.stat().st_size / 1e6:.0f} MB")
    small, large = runs
    report.add_column("CPU growth", justify="right")
    report.add_column("CPU ÷ baseline", justify="right")
    for name, (_, _, cpu) in large.items():
        cells = ("{:.0f} ({:.0f}), {:.1f}".format(*run[name]) for run in runs)
        report.add_row(name, *cells, f"{cpu / small[name].cpu:.1f}×", f"{cpu / large[BASELINE].cpu:.2f}")
    console.print(report)
    worst = max(timing.worst for name, timing in large.items() if name != BASELINE)
    console.print(f"Slowest answer: {worst:.0f} ms, against a target of {TARGET_MS} ms.")
    return worst < TARGET_MS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time the boards and the profile.")
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--matches", type=int, default=200_000)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the databases between runs")
    given = parser.parse_args()
    if given.players < 200 or given.matches < given.players:
        parser.error("use at least 200 players, and at least as many matches as players")
    with tempfile.TemporaryDirectory() as scratch:
        (given.keep or Path(scratch)).mkdir(parents=True, exist_ok=True)
        raise SystemExit(not asyncio.run(main(given.players, given.matches, given.keep or Path(scratch))))
