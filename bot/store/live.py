"""Finding the tables that are in play."""

from typing import NamedTuple

from bot.model.people import PersonId, Place
from bot.store.database import Reader
from bot.store.places import AT_PLACE, parameters


class Listed(NamedTuple):
    id: int
    channel: str
    topic: str
    pace: str


async def in_community(db: Reader, community: int) -> list[Listed]:
    """Once for each of the community's chats that shows a table, or has a player at it."""
    rows = await db.read(
        "SELECT id, channel, topic, pace FROM ("
        " SELECT table_id, channel, topic FROM displays WHERE community = :community UNION"
        " SELECT table_id, channel, topic FROM seats WHERE community = :community"
        ") CROSS JOIN tables ON id = table_id WHERE ending IS NULL ORDER BY id",
        {"community": community},
    )
    return [Listed(*row) for row in rows]


async def with_person(db: Reader, person: PersonId) -> list[int]:
    """Where a person has a seat, even one that they have left. Newest first."""
    rows = await db.read(
        "SELECT id FROM seats CROSS JOIN tables ON id = table_id"
        " WHERE person = ? AND ending IS NULL ORDER BY id DESC",
        (str(person),),
    )
    return [row["id"] for row in rows]


async def other_seat(db: Reader, table: int, person: PersonId, place: Place | None) -> int | None:
    """Another table that this person plays from the same chat."""
    rows = await db.read(
        "SELECT id FROM (SELECT table_id FROM seats INDEXED BY seats_by_person"
        f" WHERE person = :person AND presence != 'left' AND {AT_PLACE}"
        ") CROSS JOIN tables ON id = table_id WHERE ending IS NULL AND id != :table",
        parameters(place) | {"person": str(person), "table": table},
    )
    return rows[0]["id"] if rows else None


async def newest_rematch(db: Reader, table: int) -> int | None:
    (row,) = await db.read("SELECT max(id) FROM tables WHERE follows = ?", (table,))
    return None if row[0] is None else int(row[0])


async def count(db: Reader) -> dict[str, int]:
    """By platform. A table across platforms counts on each."""
    rows = await db.read(
        "SELECT value, count(*) FROM tables, json_each(platforms)"
        " WHERE NOT cleared AND ending IS NULL GROUP BY value"
    )
    return {row[0]: row[1] for row in rows}
