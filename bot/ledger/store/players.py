"""Players: a person's standing in one community."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.model import terms
from bot.model.people import PersonId
from bot.model.rooms import Room
from bot.model.table import OPEN_CLUB
from bot.store.database import Reader, Transaction


class Player(NamedTuple):
    id: int
    community: int
    name: str
    chips: int = 0
    claimed_day: int = 0
    points: int = 0  # XP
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
    rung: int = 0  # the highest room won alone, from 1
    ladder_day: int = 0
    ladder_winnings: int = 0  # on that day, less the losses

    @property
    def open_rooms(self) -> list[Room]:
        """The rooms that the player may enter. One opens with its level, or a solo win in the room below."""
        level = terms.level_at(self.points)
        return [room for below, room in enumerate(Room) if below <= self.rung or room.terms.level <= level]

    def winnings_on(self, day: int) -> int:
        return self.ladder_winnings if self.ladder_day == day else 0


class Partner(NamedTuple):
    name: str
    wins: int
    matches: int


# The open club's players whom the owner has barred, and whom no other chat may be shown.
BARRED = f"SELECT id FROM barred CROSS JOIN players USING (person) WHERE players.community = {OPEN_CLUB}"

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


async def people(db: Reader, players: Collection[int]) -> dict[int, PersonId]:
    marks = ", ".join("?" * len(players))
    rows = await db.read(f"SELECT id, person FROM players WHERE id IN ({marks})", list(players))
    return {player: PersonId.parse(person) for player, person in rows}


async def names(db: Reader, players: Collection[int]) -> dict[int, str]:
    """Their names by id, oldest player first. Whoever is barred has none in the open club."""
    marks = ", ".join("?" * len(players))
    sql = f"SELECT id, name FROM players WHERE id IN ({marks}) AND id NOT IN ({BARRED}) ORDER BY id"
    return {row["id"]: row["name"] for row in await db.read(sql, list(players))}


async def solo_points_elsewhere(db: Reader, community: int, person: PersonId, day: int) -> int:
    """A day's XP against computers in the open club or, asked of the open club, in every community."""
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
    """Store everything but the name, and the chips, which only a transfer moves."""
    await tx.write_many(_SAVE, (player._asdict() for player in players))


async def erase(tx: Transaction, player: int) -> None:
    await tx.write("DELETE FROM players WHERE id = ?", (player,))


async def count_partnerships(tx: Transaction, played: Iterable[tuple[int, int, bool]]) -> None:
    """Count one match for each player, their partner, and whether the player won."""
    await tx.write_many(
        "INSERT INTO partners VALUES (?, ?, ?, 1)"
        " ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, matches = matches + 1",
        played,
    )


async def take_back_partnerships(tx: Transaction, played: Collection[tuple[int, int, bool]]) -> None:
    await tx.write_many(
        "UPDATE partners SET wins = wins - ?, matches = matches - 1 WHERE player = ? AND partner = ?",
        ((won, player, partner) for player, partner, won in played),
    )


async def best_partner(db: Reader, player: int) -> Partner | None:
    """The partner with most wins together; of equals, the one who needed fewer matches."""
    rows = await db.read(
        "SELECT (SELECT name FROM players WHERE id = partner), wins, matches FROM partners"
        " WHERE player = ? AND wins > 0 ORDER BY wins DESC, matches, partner LIMIT 1",
        (player,),
    )
    return Partner(*rows[0]) if rows else None
