"""The list of people who have been erased, by hash, so that they can be erased again from an older copy."""

import sqlite3
from hashlib import blake2s

from bot.model.people import PersonId
from bot.store.database import Transaction, write_note
from bot.store.files import columns

UNSCRUBBED = "unscrubbed"  # a note: "1" while the files may hold stray copies of erased rows

_PERSON_COLUMNS = ("person", "host", "organiser", "other", "owner")
_OUTLIVE_ERASURE = ("barred", "barred_everywhere", "community_bars")


def mark_of(person: PersonId) -> str:
    return blake2s(str(person).encode(), digest_size=12, person=b"erased").hexdigest()


async def add(tx: Transaction, person: PersonId) -> None:
    sql = "INSERT INTO erasures VALUES (?, 1) ON CONFLICT DO UPDATE SET times = times + 1"
    await tx.write(sql, (mark_of(person),))
    await write_note(tx, UNSCRUBBED, "1")


def people_in(connection: sqlite3.Connection) -> set[PersonId]:
    """Everyone of whom a database, of any release, holds something that `forget` would erase."""
    queries = []
    for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        names = columns(connection, table) if table not in _OUTLIVE_ERASURE else []
        platform = "platform || ':' || " if "platform" in names else ""
        queries += [
            f"SELECT {platform}{name} AS who FROM {table}" for name in names if name in _PERSON_COLUMNS
        ]
    if "waits_on" not in columns(connection, "tables"):  # 1.0.0 wrote people without their platform
        queries += [
            "SELECT platform || ':' || person FROM players JOIN communities c ON c.id = community",
            "SELECT platform || ':' || person FROM seats"
            " JOIN tables t ON t.id = table_id JOIN communities c ON c.id = community",
        ]
    rows = connection.execute(f"SELECT who FROM ({' UNION '.join(queries)}) WHERE who LIKE '%:%'")
    return {PersonId.parse(who) for (who,) in rows}
