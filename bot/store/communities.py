"""Communities (a platform plus a server or group) and their settings."""

import json
from dataclasses import dataclass

from bot.model.options import Pace
from bot.model.people import PersonId, Place
from bot.model.rooms import Room
from bot.store.database import Database, Reader, Row, Transaction
from engine.modes import Mode
from engine.rules import HouseRule


@dataclass(frozen=True, slots=True)
class Community:
    """A server, group or private chat, with its settings. None means that it has not chosen."""

    id: int
    platform: str
    language: str | None = None
    mode: Mode | None = None
    hands: int | None = None
    tute: bool | None = None
    pace: Pace | None = None
    chips: bool = True
    season: int = 1
    open_play: bool = True  # its people may play with those of other communities
    house: frozenset[HouseRule] = frozenset()
    zone: str | None = None  # its time zone's IANA key


def _community(row: Row) -> Community:
    return Community(
        id=row["id"],
        platform=row["platform"],
        language=row["language"],
        mode=Mode(row["mode"]) if row["mode"] else None,
        hands=row["hands"],
        tute=None if row["tute"] is None else bool(row["tute"]),
        pace=Pace(row["pace"]) if row["pace"] else None,
        chips=bool(row["chips"]),
        season=row["season"],
        open_play=bool(row["open_play"]),
        house=frozenset(map(HouseRule, json.loads(row["house"]))),
        zone=row["zone"],
    )


async def by_id(db: Reader, community: int) -> Community:
    (row,) = await db.read("SELECT * FROM communities WHERE id = ?", (community,))
    return _community(row)


async def plays_outside(db: Reader, community: int) -> bool:
    """Whether a community allows play with others. One that has just been erased does not."""
    return bool(await db.read("SELECT 1 FROM communities WHERE id = ? AND open_play", (community,)))


async def stake_in(db: Reader, community: int, room: Room) -> int:
    return room.terms.stake if room.terms.stake and (await by_id(db, community)).chips else 0


async def find(db: Reader, platform: str, external: str) -> Community | None:
    rows = await db.read(
        "SELECT * FROM communities WHERE platform = ? AND external = ?", (platform, external)
    )
    return _community(rows[0]) if rows else None


async def enter(
    db: Database, place: Place, person: PersonId | None = None, *, heard_there: bool = False
) -> Community:
    """Find the community of a place, making it on first use.

    Only something `heard_there` shows that the bot is back in a community that had removed it.
    """
    key = (place.platform, place.community)
    rows = await db.read("SELECT * FROM communities WHERE platform = ? AND external = ?", key)
    if not rows or (heard_there and rows[0]["left_at"] is not None):
        async with db.transaction() as tx:
            rows = await tx.read(
                "INSERT INTO communities (platform, external, owner) VALUES (?, ?, ?)"
                " ON CONFLICT DO UPDATE SET left_at = NULL RETURNING *",
                (*key, person.id if person and place.private else None),
            )
    return _community(rows[0])


async def save(tx: Transaction, c: Community) -> None:
    house = json.dumps(sorted(c.house))
    await tx.write(
        "UPDATE communities SET language = ?, mode = ?, hands = ?, tute = ?, pace = ?, chips = ?, season = ?,"
        " open_play = ?, house = ? WHERE id = ?",
        (c.language, c.mode, c.hands, c.tute, c.pace, c.chips, c.season, c.open_play, house, c.id),
    )


async def set_zone(tx: Transaction, community: int, zone: str, *, overwrite: bool = False) -> None:
    """Set the time zone if there is none. Anyone may; to `overwrite` one is for moderators."""
    sql = "UPDATE communities SET zone = ? WHERE id = ? AND (zone IS NULL OR ?)"
    await tx.write(sql, (zone, community, overwrite))


async def first_greeting(tx: Transaction, community: int) -> bool:
    """Note that a community was greeted, and return whether it was for the first time."""
    sql = "UPDATE communities SET greeted = 1 WHERE id = ? AND NOT greeted RETURNING id"
    return bool(await tx.read(sql, (community,)))


async def present(db: Reader, platform: str) -> list[str]:
    """The platform's ids of the groups and servers that the bot believes it is in."""
    sql = "SELECT external FROM communities WHERE platform = ? AND left_at IS NULL AND owner IS NULL"
    return [row["external"] for row in await db.read(sql, (platform,))]


async def mark_left(tx: Transaction, community: int, now: float) -> None:
    await tx.write("UPDATE communities SET left_at = ? WHERE id = ? AND left_at IS NULL", (now, community))


async def mark_present(tx: Transaction, platform: str, externals: list[str]) -> None:
    sql = "UPDATE communities SET left_at = NULL WHERE platform = ? AND external = ? AND left_at IS NOT NULL"
    await tx.write_many(sql, ((platform, external) for external in externals))


async def erase_left_before(tx: Transaction, moment: float) -> int:
    return len(await tx.read("DELETE FROM communities WHERE left_at < ? RETURNING id", (moment,)))


async def erase_private_chats(tx: Transaction, person: PersonId) -> None:
    await tx.write("DELETE FROM communities WHERE platform = ? AND owner = ?", person)
