"""The history of settled matches."""

from collections import Counter
from collections.abc import Collection, Iterable
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from bot.ledger.store.players import Player
from bot.model.rooms import Room
from bot.model.table import Table
from bot.store.database import Reader, Row, Transaction
from engine.modes import Mode
from engine.rules import Rules


class Limit(StrEnum):
    """Why a match paid less than usual."""

    CONCEDED_EARLY = "conceded_early"
    SAME_PEOPLE = "same_people"
    HINTED = "hinted"
    SOLO_POINTS = "solo_points"
    NOT_PLAYED = "not_played"  # every deal was passed
    VOIDED = "voided"


class PlayedMatch(NamedTuple):
    """What is kept of a match after its table has gone."""

    table: int
    community: int
    mode: Mode
    room: Room
    seats: str  # a letter each: p for a person, c for a computer
    stake: int  # each seat's
    ended_at: float
    limited: Limit | None = None

    @classmethod
    def at(cls, table: Table, stake: int, now: float) -> "PlayedMatch":
        seats = "".join("c" if seat.level else "p" for seat in table.taken)
        return cls(table.id, table.community, table.options.mode, table.options.room, seats, stake, now)

    @property
    def rules(self) -> Rules:
        return self.mode.rules(len(self.seats))

    @property
    def people(self) -> list[int]:
        """The seats that people sat in."""
        return [seat for seat, kind in enumerate(self.seats) if kind == "p"]

    @property
    def against_people(self) -> bool:
        """Whether people sat on at least two sides."""
        return len(set(map(self.rules.side, self.people))) > 1

    @property
    def alone(self) -> bool:
        return len(self.people) == 1


class PlayerResult(NamedTuple):
    """What one match did for one player."""

    player: int
    season: int
    seat: int
    won: bool
    points: int
    total_points: int
    chips: int  # the prize less the stake
    rating: int | None  # afterwards; None if the match was not rated
    rating_change: int
    sigma_change: float
    forties: int
    tutes: int
    opened: str | None  # a room


class Settled(NamedTuple):
    match: PlayedMatch
    results: list[PlayerResult]  # by seat; none for computers, for people since forgotten, or for no result


class HeadToHead(NamedTuple):
    """Two players' matches at one table, as the first sees them."""

    against: int = 0
    wins: int = 0  # those that the first won and the second did not
    losses: int = 0
    together: int = 0
    won_together: int = 0


_MATCH = "table_id, community, mode, room, seats, stake, ended_at, limited"
_RESULT = ", ".join(PlayerResult._fields)


async def is_settled(db: Reader, table: int) -> bool:
    return bool(await db.read("SELECT 1 FROM matches WHERE table_id = ?", (table,)))


async def add(tx: Transaction, match: PlayedMatch, results: Iterable[PlayerResult] = ()) -> None:
    (row,) = await tx.read(
        f"INSERT INTO matches ({_MATCH}) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id", match
    )
    await tx.write_many(
        f"INSERT INTO results (match, {_RESULT}) VALUES (?{', ?' * len(PlayerResult._fields)})",
        ((row[0], *result) for result in results),
    )


async def void(tx: Transaction, table: int) -> None:
    """Delete the results. The match stays, so that it is never settled again."""
    sql = "UPDATE matches SET limited = ? WHERE table_id = ? RETURNING id"
    (row,) = await tx.read(sql, (Limit.VOIDED, table))
    await tx.write("DELETE FROM results WHERE match = ?", (row[0],))


async def settled(db: Reader, table: int) -> Settled | None:
    return next(iter(await _settled(db, "table_id = ?", [table])), None)


async def latest(db: Reader, players: Collection[int], count: int) -> list[Settled]:
    """The last matches of any of these players, newest first."""
    each = " UNION ALL ".join(
        ["SELECT * FROM (SELECT match FROM results WHERE player = ? ORDER BY match DESC LIMIT ?)"]
        * len(players)
    )
    values = [value for player in players for value in (player, count)]
    return (await _settled(db, f"id IN ({each})", values))[:count]


async def recent(db: Reader, community: int, count: int) -> list[Settled]:
    """A community's last matches that have a result, newest first."""
    newest = (
        "SELECT id FROM matches m WHERE community = ? AND EXISTS (SELECT 1 FROM results WHERE match = m.id)"
        " ORDER BY id DESC LIMIT ?"
    )
    return await _settled(db, f"id IN ({newest})", [community, count])


async def _settled(db: Reader, condition: str, values: list[int]) -> list[Settled]:
    rows = await db.read(
        f"SELECT {_MATCH}, {_RESULT} FROM matches LEFT JOIN results ON match = id WHERE {condition}"
        " ORDER BY id DESC, seat",
        values,
    )
    width = len(PlayedMatch._fields)
    return [
        Settled(match, [PlayerResult(*row[width:]) for row in same if row["player"] is not None])
        for match, same in groupby(rows, _played_match)
    ]


def _played_match(row: Row) -> PlayedMatch:
    match = PlayedMatch(*row[: len(PlayedMatch._fields)])
    return match._replace(
        mode=Mode(match.mode), room=Room(match.room), limited=match.limited and Limit(match.limited)
    )


async def rating_changes(db: Reader, player: int, season: int, count: int) -> list[int]:
    """How each of the last rated matches changed the rating, oldest first."""
    rows = await db.read(
        "SELECT rating_change FROM results WHERE player = ? AND season = ? AND rating IS NOT NULL"
        " ORDER BY match DESC LIMIT ?",
        (player, season, count),
    )
    return [row[0] for row in reversed(rows)]


async def with_streaks(db: Reader, player: Player) -> Player:
    """The player with their streaks of wins counted anew from their results."""
    streak = best = 0
    for (won,) in await db.read("SELECT won FROM results WHERE player = ? ORDER BY match", (player.id,)):
        streak = streak + 1 if won else 0
        best = max(best, streak)
    return player._replace(streak=streak, best_streak=best)


async def rooms_won_alone(db: Reader, player: int) -> list[Room]:
    """The rooms in which the player has beaten computers with no hint."""
    rows = await db.read(
        "SELECT DISTINCT room FROM results JOIN matches ON id = match"
        " WHERE player = ? AND won AND replace(seats, 'c', '') = 'p' AND limited IS NOT ?",
        (player, Limit.HINTED),
    )
    return [Room(room) for (room,) in rows]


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
