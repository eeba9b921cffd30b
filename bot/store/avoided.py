"""Whom each person refuses to be matched with."""

from hashlib import blake2s
from typing import NamedTuple

from bot.model.people import PersonId
from bot.store.database import Reader, Transaction


class Avoided(NamedTuple):
    id: int
    name: str  # "" for someone who has been forgotten


def mark_of(person: PersonId, other: PersonId) -> str:
    """A hash of one person's refusal of another. Two people's hashes of the same person differ."""
    return blake2s(f"{person} {other}".encode(), digest_size=12).hexdigest()


async def marks_by(db: Reader, person: PersonId) -> frozenset[str]:
    rows = await db.read("SELECT mark FROM avoided WHERE person = ?", (str(person),))
    return frozenset(row["mark"] for row in rows)


async def avoids(db: Reader, person: PersonId | None, other: PersonId | None) -> bool:
    return person is not None and other is not None and mark_of(person, other) in await marks_by(db, person)


async def listed_by(db: Reader, person: PersonId) -> list[Avoided]:
    """Those whom a person avoids, newest first. An outsider who is back to an alias shows under it."""
    rows = await db.read(
        "SELECT id, CASE WHEN neighbour OR use_name OR alias IS NULL THEN name ELSE alias END"
        " FROM avoided a LEFT JOIN people p ON p.person = other WHERE a.person = ? ORDER BY id DESC",
        (str(person),),
    )
    return [Avoided(*row) for row in rows]


async def add(tx: Transaction, person: PersonId, other: PersonId, name: str, *, neighbour: bool) -> None:
    await tx.write(
        "INSERT OR IGNORE INTO avoided (person, mark, other, name, neighbour) VALUES (?, ?, ?, ?, ?)",
        (str(person), mark_of(person, other), str(other), name, neighbour),
    )


async def remove(tx: Transaction, person: PersonId, number: int) -> None:
    await tx.write("DELETE FROM avoided WHERE person = ? AND id = ?", (str(person), number))


async def last_tables(db: Reader, person: PersonId, most: int) -> list[int]:
    """The tables where a person has played with other people, newest first."""
    rows = await db.read(
        "SELECT table_id FROM seats own WHERE person = :person AND EXISTS"
        " (SELECT 1 FROM seats WHERE table_id = own.table_id AND person != :person)"
        " AND EXISTS (SELECT 1 FROM hands WHERE table_id = own.table_id) ORDER BY table_id DESC LIMIT :most",
        {"person": str(person), "most": most},
    )
    return [row["table_id"] for row in rows]


async def erase(tx: Transaction, person: PersonId) -> None:
    await tx.write("DELETE FROM avoided WHERE person = ?", (str(person),))
    await tx.write("UPDATE avoided SET other = NULL, name = '' WHERE other = ?", (str(person),))
