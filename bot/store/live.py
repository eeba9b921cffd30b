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
    kind: str
    host: str | None
    armed_at: float
    alone: bool  # a match against computers
    shown: bool  # in public, anywhere


_LISTED = (
    "SELECT id, channel, topic, pace, kind, host, armed_at,"
    " EXISTS (SELECT 1 FROM hands WHERE table_id = id)"
    " AND (SELECT count(*) FROM seats WHERE table_id = id AND level IS NULL) = 1,"
    " EXISTS (SELECT 1 FROM displays WHERE table_id = id)"
    " FROM ({}) CROSS JOIN tables ON id = table_id WHERE ending IS NULL ORDER BY id"
)


async def in_community(db: Reader, community: int) -> list[Listed]:
    """A community's live tables, once for each of its chats that shows one or has a player at it."""
    chats = (
        "SELECT table_id, channel, topic FROM displays WHERE community = :community UNION"
        " SELECT table_id, channel, topic FROM seats WHERE community = :community AND presence != 'left'"
    )
    return [Listed(*row) for row in await db.read(_LISTED.format(chats), {"community": community})]


async def seats_of(db: Reader, person: PersonId, place: Place | None) -> list[Listed]:
    """The tables that a person plays from one chat."""
    seats = (
        "SELECT table_id, channel, topic FROM seats INDEXED BY seats_by_person"
        f" WHERE person = :person AND presence != 'left' AND {AT_PLACE}"
    )
    rows = await db.read(_LISTED.format(seats), parameters(place) | {"person": str(person)})
    return [Listed(*row) for row in rows]


async def all_tables(db: Reader) -> list[int]:
    sql = "SELECT id FROM tables WHERE ending IS NULL"
    return [row["id"] for row in await db.read(sql)]


async def with_person(db: Reader, person: PersonId) -> list[int]:
    """The live tables where a person has a seat, even one that they have left. Newest first."""
    rows = await db.read(
        "SELECT id FROM seats CROSS JOIN tables ON id = table_id"
        " WHERE person = ? AND ending IS NULL ORDER BY id DESC",
        (str(person),),
    )
    return [row["id"] for row in rows]


async def naming(db: Reader, person: PersonId) -> list[int]:
    """The live tables that show a person's name: they have a seat, or a rematch waits for them."""
    rows = await db.read(
        "SELECT r.id FROM seats s JOIN tables r ON r.follows = s.table_id"
        " WHERE person = :person AND ending IS NULL UNION"
        " SELECT t.id FROM next_chairs JOIN tables t ON t.id = table_id"
        " WHERE person = :person AND ending IS NULL",
        {"person": str(person)},
    )
    return list(dict.fromkeys((*await with_person(db, person), *(row["id"] for row in rows))))


async def newest_rematch(db: Reader, table: int) -> int | None:
    (row,) = await db.read("SELECT max(id) FROM tables WHERE follows = ?", (table,))
    return None if row[0] is None else int(row[0])


async def count(db: Reader) -> dict[str, int]:
    """The number of live tables on each platform. A table across platforms counts on each."""
    rows = await db.read(
        "SELECT value, count(*) FROM tables, json_each(platforms)"
        " WHERE NOT cleared AND ending IS NULL GROUP BY value"
    )
    return {row[0]: row[1] for row in rows}
