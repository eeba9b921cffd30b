"""Where each community wants its daily post."""

from bot.model.people import Place
from bot.store.database import Reader, Transaction
from bot.store.places import place_from

_CHOSEN = (
    "SELECT coalesce(c.language, d.language), platform, external, coalesce(channel, external), topic, 0"
    " FROM daily_channels d JOIN communities c ON c.id = community"
)


async def find(db: Reader, community: int) -> Place | None:
    rows = await db.read(f"{_CHOSEN} WHERE community = ?", (community,))
    return place_from(*rows[0][1:]) if rows else None


async def choose(tx: Transaction, community: int, place: Place, language: str) -> None:
    channel = None if place.channel == place.community else place.channel
    sql = "INSERT OR REPLACE INTO daily_channels VALUES (?, ?, ?, ?)"
    await tx.write(sql, (community, channel, place.topic, language))


async def switch_off(tx: Transaction, community: int) -> None:
    await tx.write("DELETE FROM daily_channels WHERE community = ?", (community,))


async def with_news(db: Reader, day: int) -> list[tuple[Place, str]]:
    """Those of the communities where someone played that day, each with its language."""
    rows = await db.read(
        f"{_CHOSEN} WHERE left_at IS NULL AND EXISTS (SELECT 1 FROM daily_members m"
        " CROSS JOIN daily_tries t ON t.day = ? AND t.player = m.player"
        " WHERE m.community = c.id AND ranked AND margin IS NOT NULL)",
        (day,),
    )
    return [(place_from(*place), language) for language, *place in rows]
