"""The history of settled matches."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from bot.model.rooms import Room
from bot.model.table import Table
from bot.store.database import Reader, Transaction
from engine.modes import Mode


class Limit(StrEnum):
    """A rule against farming."""

    CONCEDED_EARLY = "conceded_early"
    SAME_PEOPLE = "same_people"
    HINTED = "hinted"
    SOLO_POINTS = "solo_points"
    NOT_PLAYED = "not_played"  # every deal was passed


class PlayerResult(NamedTuple):
    """What one match did for one player."""

    player: int
    seat: int
    won: bool
    points: int
    total_points: int
    chips: int  # the prize less the stake
    rating: int | None  # afterwards; None if the match was not rated
    rating_change: int


class Settled(NamedTuple):
    stake: int
    limited: Limit | None
    results: list[PlayerResult]


class Past(NamedTuple):
    """A match as one player remembers it."""

    mode: Mode
    room: Room
    won: bool
    rating_change: int | None
    rivals: tuple[str | None, ...]  # the people on other sides; None for one who has been forgotten


class HeadToHead(NamedTuple):
    """Two players' matches at one table, as the first sees them."""

    against: int = 0
    wins: int = 0  # those that the first won and the second did not
    losses: int = 0
    together: int = 0
    won_together: int = 0


_RESULT = ", ".join(PlayerResult._fields)


async def is_settled(db: Reader, table: int) -> bool:
    return bool(await db.read("SELECT 1 FROM matches WHERE table_id = ?", (table,)))


async def add(tx: Transaction, table: Table, stake: int, limited: Limit | None, now: float) -> int:
    seats = "".join("c" if seat.level else "p" for seat in table.taken)
    (row,) = await tx.read(
        "INSERT INTO matches (table_id, community, mode, room, seats, stake, limited, ended_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        (table.id, table.community, table.options.mode, table.options.room, seats, stake, limited, now),
    )
    return int(row[0])


async def add_results(tx: Transaction, match: int, season: int, results: Iterable[PlayerResult]) -> None:
    await tx.write_many(
        f"INSERT INTO results (match, season, {_RESULT}) VALUES (?, ?{', ?' * len(PlayerResult._fields)})",
        ((match, season, *result) for result in results),
    )


async def settled(db: Reader, table: int) -> Settled | None:
    rows = await db.read(
        f"SELECT stake, limited, {_RESULT} FROM matches LEFT JOIN results ON match = id"
        " WHERE table_id = ? ORDER BY seat",
        (table,),
    )
    if not rows:
        return None
    stake, limited = rows[0][:2]
    results = [PlayerResult(*row[2:]) for row in rows if row["player"] is not None]
    return Settled(stake, Limit(limited) if limited else None, results)


async def latest(db: Reader, player: int, count: int) -> list[Past]:
    """Newest first."""
    rows = await db.read(
        "SELECT match, seat, won, rating, rating_change, mode, room, seats"
        " FROM results JOIN matches ON id = match WHERE player = ? ORDER BY match DESC LIMIT ?",
        (player, count),
    )
    seated = await db.read(
        "SELECT match, seat, name FROM results JOIN players ON id = player"
        f" WHERE match IN ({', '.join('?' * len(rows))})",
        [row["match"] for row in rows],
    )
    names = {(match, seat): name for match, seat, name in seated}
    past = []
    for row in rows:
        mode = Mode(row["mode"])
        side = mode.rules(len(row["seats"])).side
        rivals = tuple(
            names.get((row["match"], seat))
            for seat, kind in enumerate(row["seats"])
            if kind == "p" and side(seat) != side(row["seat"])
        )
        change = None if row["rating"] is None else row["rating_change"]
        past.append(Past(mode, Room(row["room"]), bool(row["won"]), change, rivals))
    return past


async def ratings(db: Reader, player: int, season: int, count: int) -> list[int]:
    """The rating after each of the last rated matches, oldest first."""
    rows = await db.read(
        "SELECT rating FROM results WHERE player = ? AND season = ? AND rating IS NOT NULL"
        " ORDER BY match DESC LIMIT ?",
        (player, season, count),
    )
    return [row[0] for row in reversed(rows)]


async def outcomes(db: Reader, player: int, count: int) -> tuple[bool, ...]:
    """Whether each of the last matches was won, oldest first."""
    rows = await db.read(
        "SELECT won FROM results WHERE player = ? ORDER BY match DESC LIMIT ?", (player, count)
    )
    return tuple(bool(row[0]) for row in reversed(rows))


async def between(db: Reader, player: int, other: int) -> HeadToHead:
    rows = await db.read(
        "SELECT mode, length(seats), one.seat, other.seat, one.won, other.won, count(*) FROM results one"
        " CROSS JOIN results other ON other.match = one.match CROSS JOIN matches ON id = one.match"
        " WHERE one.player = ? AND other.player = ? GROUP BY 1, 2, 3, 4, 5, 6",
        (player, other),
    )
    met: Counter[str] = Counter()
    for mode, seats, mine, theirs, i_won, they_won, count in rows:
        side = Mode(mode).rules(seats).side
        if side(mine) == side(theirs):
            met.update(together=count, won_together=count * (i_won and they_won))
        else:
            met.update(against=count, wins=count * (i_won > they_won), losses=count * (they_won > i_won))
    return HeadToHead(**met)
