"""Where and when each community wants its daily post."""

from typing import NamedTuple

from bot.model.people import Place
from bot.store.database import Reader, Row, Transaction
from bot.store.places import place_from

_SELECT = (
    "SELECT platform, external, coalesce(channel, external), topic, 0,"
    " community, coalesce(c.language, d.language), hour, zone, posted_day"
    " FROM daily_channels d JOIN communities c ON c.id = community"
)


class PostChannel(NamedTuple):
    place: Place
    community: int
    language: str
    hour: int | None
    zone: str | None
    posted_day: int


def _channel(row: Row) -> PostChannel:
    return PostChannel(place_from(*row[:5]), *row[5:])


async def find(db: Reader, community: int) -> PostChannel | None:
    rows = await db.read(f"{_SELECT} WHERE community = ?", (community,))
    return _channel(rows[0]) if rows else None


async def every(db: Reader) -> list[PostChannel]:
    return [_channel(row) for row in await db.read(f"{_SELECT} WHERE left_at IS NULL")]


async def choose(tx: Transaction, community: int, place: Place, language: str, posted_day: int) -> None:
    """Switch the post on, or move it to another chat at the same hour."""
    channel = None if place.channel == place.community else place.channel
    await tx.write(
        "INSERT INTO daily_channels (community, channel, topic, language, posted_day) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE"
        " SET channel = excluded.channel, topic = excluded.topic, language = excluded.language",
        (community, channel, place.topic, language, posted_day),
    )


async def set_hour(tx: Transaction, community: int, hour: int) -> None:
    await tx.write("UPDATE daily_channels SET hour = ? WHERE community = ?", (hour, community))


async def note_posted(tx: Transaction, community: int, day: int) -> None:
    await tx.write("UPDATE daily_channels SET posted_day = ? WHERE community = ?", (day, community))


async def switch_off(tx: Transaction, community: int) -> None:
    await tx.write("DELETE FROM daily_channels WHERE community = ?", (community,))
