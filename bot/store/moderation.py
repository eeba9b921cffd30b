"""What the gate asks about the moderators' decisions."""

from bot.model.people import PersonId
from bot.store.database import Reader


async def is_barred_in(db: Reader, community: int, person: PersonId) -> bool:
    sql = "SELECT 1 FROM community_bars WHERE community = ? AND person = ?"
    return bool(await db.read(sql, (community, str(person))))


async def may_organise(db: Reader, community: int, person: PersonId) -> bool:
    """Whether someone who is no moderator may open tournaments there."""
    rows = await db.read(
        "SELECT 1 FROM communities WHERE id = :community AND anyone_organises"
        " UNION ALL SELECT 1 FROM organisers WHERE community = :community AND person = :person",
        {"community": community, "person": str(person)},
    )
    return bool(rows)
