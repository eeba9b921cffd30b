"""The moderators' decisions, and the log of them."""

from enum import StrEnum
from typing import Literal, NamedTuple

from bot.model.people import PersonId, Place
from bot.runtime.clock import DAY
from bot.store.database import Reader, Transaction
from bot.store.moving import CommunityMove
from bot.store.places import PLACE, place_from

LOG_DAYS = 90

MemberList = Literal["community_bars", "organisers"]
BARS: MemberList = "community_bars"
ORGANISERS: MemberList = "organisers"

# A member's newest name comes with the highest `recency`. Guests from other chats are nobody's members.
_MEMBERS = """
    SELECT person, name, max(recency) AS latest,
        person IN (SELECT person FROM community_bars WHERE community = :community) AS barred,
        person IN (SELECT person FROM organisers WHERE community = :community) AS organiser
    FROM (
        SELECT person, name, table_id AS recency FROM seats WHERE community = :community
        UNION ALL SELECT person, name, 0 FROM entrants WHERE community = :community
        UNION ALL SELECT person, name, 0 FROM tickets WHERE community = :community
        UNION ALL SELECT person, name, 0 FROM next_chairs WHERE community = :community
        UNION ALL SELECT person, name, -1 FROM watchers WHERE community = :community
        UNION ALL SELECT organiser, '', -3 FROM tournaments WHERE community = :community
        UNION ALL SELECT person, name, -1 FROM players WHERE community = :community
        UNION ALL SELECT person, name, -2 FROM organisers WHERE community = :community
        UNION ALL SELECT person, name, -2 FROM community_bars WHERE community = :community
    ) WHERE {condition} GROUP BY person ORDER BY barred DESC, organiser DESC, latest DESC, person
    LIMIT :count
"""


class Member(NamedTuple):
    id: PersonId
    name: str  # "" for someone who has not played here, or has been forgotten
    barred: bool
    organiser: bool


class ChosenChannel(NamedTuple):
    channel: str
    topic: str
    title: str


class LogAct(StrEnum):
    BAR = "bar"
    UNBAR = "unbar"
    VOID = "void"
    REMOVE = "remove"
    APPOINT = "appoint"
    DISMISS = "dismiss"
    ANYONE_ORGANISES = "anyone_organises"
    FEW_ORGANISE = "few_organise"
    ADD_CHANNEL = "add_channel"
    DROP_CHANNEL = "drop_channel"
    ALL_CHANNELS = "all_channels"


class LogEntry(NamedTuple):
    community: int
    at: float
    act: LogAct
    person: PersonId | None  # who did it
    name: str
    other: PersonId | None = None  # to whom
    subject: str = ""  # their name, or a channel's title
    table: int | None = None


async def members(db: Reader, community: int, count: int) -> list[Member]:
    """A community's members: the barred first, then organisers, then the most recent players."""
    return await _members(db, "person IS NOT NULL", {"community": community, "count": count})


async def member(db: Reader, community: int, person: PersonId) -> Member | None:
    values = {"community": community, "person": str(person), "count": 1}
    return next(iter(await _members(db, "person = :person", values)), None)


async def _members(db: Reader, condition: str, values: dict[str, object]) -> list[Member]:
    rows = await db.read(_MEMBERS.format(condition=condition), values)
    return [
        Member(PersonId.parse(r["person"]), r["name"], bool(r["barred"]), bool(r["organiser"])) for r in rows
    ]


async def last_table(db: Reader, community: int, person: PersonId) -> int | None:
    sql = "SELECT max(table_id) FROM seats WHERE person = ? AND +community = ?"
    ((table,),) = await db.read(sql, (str(person), community))
    return int(table) if table else None


async def names_on(db: Reader, community: int, which: MemberList) -> list[str]:
    rows = await db.read(f"SELECT name FROM {which} WHERE community = ? ORDER BY name", (community,))
    return [row["name"] for row in rows]


async def set_listed(
    tx: Transaction, community: int, which: MemberList, who: Member, *, listed: bool
) -> bool:
    """Put a member on a list, or take them off it. Returns whether that changed anything."""
    add = f"INSERT OR IGNORE INTO {which} VALUES (:community, :person, :name) RETURNING 1"
    remove = f"DELETE FROM {which} WHERE community = :community AND person = :person RETURNING 1"
    values = {"community": community, "person": str(who.id), "name": who.name}
    return bool(await tx.read(add if listed else remove, values))


async def anyone_organises(db: Reader, community: int) -> bool:
    return bool(await db.read("SELECT 1 FROM communities WHERE id = ? AND anyone_organises", (community,)))


async def set_anyone_organises(tx: Transaction, community: int, *, anyone: bool) -> bool:
    """Set whether anyone may open tournaments. Returns whether that changed anything."""
    sql = "UPDATE communities SET anyone_organises = :anyone WHERE id = :id AND anyone_organises != :anyone"
    return bool(await tx.read(f"{sql} RETURNING 1", {"anyone": anyone, "id": community}))


async def channels(db: Reader, community: int) -> list[ChosenChannel]:
    sql = "SELECT channel, topic, title FROM community_channels WHERE community = ? ORDER BY title"
    return [ChosenChannel(*row) for row in await db.read(sql, (community,))]


async def every_channel(db: Reader) -> list[tuple[int, Place]]:
    rows = await db.read(
        f"SELECT c.id, {PLACE} FROM community_channels JOIN communities c ON c.id = community"
    )
    return [(community, place_from(*place)) for community, *place in rows]


async def add_channel(tx: Transaction, community: int, channel: ChosenChannel) -> None:
    await tx.write("INSERT OR REPLACE INTO community_channels VALUES (?, ?, ?, ?)", (community, *channel))


async def is_new_thread(db: Reader, community: int, thread: str) -> bool:
    """Whether its channel has yet to be noted, in a community where that matters."""
    rows = await db.read(
        "SELECT 1 FROM community_channels WHERE community = :community AND NOT EXISTS"
        " (SELECT 1 FROM community_threads WHERE community = :community AND channel = :thread) LIMIT 1",
        {"community": community, "thread": thread},
    )
    return bool(rows)


async def add_thread(tx: Transaction, community: int, thread: str, parent: str) -> None:
    await tx.write("INSERT OR IGNORE INTO community_threads VALUES (?, ?, ?)", (community, thread, parent))


async def drop_channel(tx: Transaction, community: int, channel: str, topic: str) -> None:
    sql = "DELETE FROM community_channels WHERE community = ? AND channel = ? AND topic = ?"
    await tx.write(sql, (community, channel, topic))
    await tx.write("DELETE FROM community_threads WHERE community = ? AND parent = ?", (community, channel))


async def record(tx: Transaction, entry: LogEntry) -> int:
    """Add an entry to the log, and return its id."""
    stored = (str(value) if isinstance(value, PersonId) else value for value in entry)
    sql = "INSERT INTO moderation_log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id"
    return int((await tx.read(sql, tuple(stored)))[0]["id"])


async def entry(db: Reader, number: int) -> LogEntry | None:
    return next(iter(await _entries(db, "id = ?", number)), None)


async def entries(db: Reader, community: int, start: int, count: int) -> list[LogEntry]:
    """A part of a community's log, newest first."""
    return await _entries(db, "community = ? ORDER BY id DESC LIMIT ? OFFSET ?", community, count, start)


async def voids(db: Reader) -> list[LogEntry]:
    return await _entries(db, "act = ? ORDER BY id", LogAct.VOID)


async def _entries(db: Reader, condition: str, *values: object) -> list[LogEntry]:
    rows = await db.read(f"SELECT * FROM moderation_log WHERE {condition}", values)
    return [
        LogEntry(community, at, LogAct(act), _person(person), name, _person(other), subject, table)
        for _, community, at, act, person, name, other, subject, table in rows
    ]


def _person(stored: str | None) -> PersonId | None:
    return PersonId.parse(stored) if stored else None


async def erase(tx: Transaction, person: PersonId) -> None:
    for sql in (
        "UPDATE community_bars SET name = '' WHERE person = ?",
        "DELETE FROM organisers WHERE person = ?",
        "UPDATE moderation_log SET person = NULL, name = '' WHERE person = ?",
        "UPDATE moderation_log SET other = NULL, subject = '' WHERE other = ?",
    ):
        await tx.write(sql, (str(person),))


async def move(tx: Transaction, moved: CommunityMove) -> None:
    for table in (BARS, ORGANISERS, "community_threads", "moderation_log"):
        await moved.rows(tx, table)
    await moved.rows(tx, "community_channels", has_channel=True)
    if moved.merged is not None and not await anyone_organises(tx, moved.merged):
        await set_anyone_organises(tx, moved.kept, anyone=False)


async def sweep(tx: Transaction, now: float) -> None:
    await tx.write("DELETE FROM moderation_log WHERE at < ?", (now - LOG_DAYS * DAY,))
