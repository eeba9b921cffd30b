"""Players: a person's standing in one community."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.model.people import PersonId
from bot.model.table import OPEN_CLUB
from bot.store.database import Reader, Transaction


class Player(NamedTuple):
    id: int
    community: int
    name: str
    chips: int = 0
    claimed_day: int = 0
    points: int = 0
    solo_day: int = 0
    solo_points: int = 0  # earned against computers alone on that day
    rated_season: int = 0  # the season that the next three belong to
    rated: int = 0
    mu: float = 0.0
    sigma: float = 0.0
    streak: int = 0
    best_streak: int = 0
    forties: int = 0
    tutes: int = 0


class Partner(NamedTuple):
    name: str
    wins: int
    matches: int


_COLUMNS = ", ".join(Player._fields)
_PROGRESS = Player._fields[Player._fields.index("claimed_day") :]
_SAVE = f"UPDATE players SET {', '.join(f'{column} = :{column}' for column in _PROGRESS)} WHERE id = :id"


async def find(db: Reader, community: int, person: PersonId) -> Player | None:
    sql = f"SELECT {_COLUMNS} FROM players WHERE person = ? AND community = ?"
    rows = await db.read(sql, (str(person), community))
    return Player(*rows[0]) if rows else None


async def by_id(db: Reader, community: int, player: int) -> Player | None:
    rows = await db.read(
        f"SELECT {_COLUMNS} FROM players WHERE id = ? AND community = ?", (player, community)
    )
    return Player(*rows[0]) if rows else None


async def names(db: Reader, players: Collection[int]) -> dict[int, str]:
    marks = ", ".join("?" * len(players))
    rows = await db.read(f"SELECT id, name FROM players WHERE id IN ({marks})", list(players))
    return {row["id"]: row["name"] for row in rows}


async def solo_points_elsewhere(db: Reader, community: int, person: PersonId, day: int) -> int:
    """The open club's count in every community, and every community's in the open club."""
    (row,) = await db.read(
        "SELECT coalesce(sum(solo_points), 0) FROM players"
        " WHERE person = :person AND solo_day = :day AND community != :here AND :club IN (community, :here)",
        {"person": str(person), "day": day, "here": community, "club": OPEN_CLUB},
    )
    return int(row[0])


async def everywhere(db: Reader, person: PersonId) -> list[Player]:
    rows = await db.read(f"SELECT {_COLUMNS} FROM players WHERE person = ?", (str(person),))
    return [Player(*row) for row in rows]


async def add(tx: Transaction, community: int, person: PersonId, name: str) -> Player:
    sql = f"INSERT INTO players (community, person, name) VALUES (?, ?, ?) RETURNING {_COLUMNS}"
    (row,) = await tx.read(sql, (community, str(person), name))
    return Player(*row)


async def rename(tx: Transaction, player: int, name: str) -> None:
    await tx.write("UPDATE players SET name = ? WHERE id = ?", (name, player))


async def save(tx: Transaction, players: Iterable[Player]) -> None:
    """Everything but the name, and the chips, which only a transfer moves."""
    await tx.write_many(_SAVE, (player._asdict() for player in players))


async def erase(tx: Transaction, player: int) -> None:
    await tx.write("DELETE FROM players WHERE id = ?", (player,))


async def count_partnerships(tx: Transaction, played: Iterable[tuple[int, int, bool]]) -> None:
    """Each is a player, their partner, and whether the player won."""
    await tx.write_many(
        "INSERT INTO partners VALUES (?, ?, ?, 1)"
        " ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, matches = matches + 1",
        played,
    )


async def best_partner(db: Reader, player: int) -> Partner | None:
    """The one with most wins together; of equals, the one who needed fewer matches."""
    rows = await db.read(
        "SELECT (SELECT name FROM players WHERE id = partner), wins, matches FROM partners"
        " WHERE player = ? AND wins > 0 ORDER BY wins DESC, matches, partner LIMIT 1",
        (player,),
    )
    return Partner(*rows[0]) if rows else None
