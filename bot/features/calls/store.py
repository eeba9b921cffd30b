"""Who wants to be told when a table opens in a server or group."""

from typing import NamedTuple

from bot.model.people import PersonId
from bot.store.database import Reader, Transaction


class Watcher(NamedTuple):
    person: PersonId
    name: str


async def watches(db: Reader, community: int, person: PersonId) -> bool:
    sql = "SELECT 1 FROM watchers WHERE community = ? AND person = ?"
    return bool(await db.read(sql, (community, str(person))))


async def has_been_in(db: Reader, community: int, person: PersonId) -> bool:
    """Whether they are known to have played, or looked for a table, from there."""
    rows = await db.read(
        " UNION ALL ".join(
            f"SELECT 1 FROM {kind} WHERE community = :community AND person = :person"
            for kind in ("players", "seats", "tickets", "watchers")
        ),
        {"community": community, "person": str(person)},
    )
    return bool(rows)


async def add(tx: Transaction, community: int, person: PersonId, name: str) -> None:
    await tx.write(
        "INSERT INTO watchers (community, person, name) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET name = excluded.name",
        (community, str(person), name),
    )


async def remove(tx: Transaction, community: int, person: PersonId) -> None:
    await tx.write("DELETE FROM watchers WHERE community = ? AND person = ?", (community, str(person)))


async def pick(tx: Transaction, community: int, table: int, now: float, *, rest: float, most: int) -> int:
    """Choose who is told of this table, those told longest ago first, and return how many."""
    rows = await tx.read(
        "UPDATE watchers SET told_at = :now, told_of = :table WHERE community = :community AND person IN"
        " (SELECT person FROM watchers w WHERE community = :community AND told_at <= :now - :rest"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE table_id = :table AND person = w.person)"
        " AND NOT EXISTS (SELECT 1 FROM community_bars WHERE community = :community AND person = w.person)"
        " AND person NOT IN barred_everywhere"
        " ORDER BY told_at LIMIT :most) RETURNING person",
        {"community": community, "table": table, "now": now, "rest": rest, "most": most},
    )
    return len(rows)


async def told_of(db: Reader, table: int) -> list[Watcher]:
    rows = await db.read("SELECT person, name FROM watchers WHERE told_of = ? ORDER BY name", (table,))
    return [Watcher(PersonId.parse(person), name) for person, name in rows]


async def erase(tx: Transaction, person: PersonId) -> list[int]:
    """Erase a person's requests, and return the tables that they were last told of."""
    rows = await tx.read("DELETE FROM watchers WHERE person = ? RETURNING told_of", (str(person),))
    return [row["told_of"] for row in rows if row["told_of"]]
