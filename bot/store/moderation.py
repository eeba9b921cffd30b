"""What the gate asks about the moderators' decisions."""

import json
from collections.abc import Iterable

from bot.model.people import PersonId, Place
from bot.store.database import Reader
from bot.store.places import COMMUNITY, parameters


async def is_barred_in(db: Reader, community: int, person: PersonId) -> bool:
    sql = "SELECT 1 FROM community_bars WHERE community = ? AND person = ?"
    return bool(await db.read(sql, (community, str(person))))


async def is_barred_at(db: Reader, place: Place, person: PersonId) -> bool:
    sql = f"SELECT 1 FROM community_bars WHERE community = {COMMUNITY} AND person = :person"
    return bool(await db.read(sql, parameters(place) | {"person": str(person)}))


async def communities_barring(db: Reader, people: Iterable[PersonId]) -> set[tuple[PersonId, int]]:
    """Each bar on one of these people, as the person and the community."""
    sql = "SELECT person, community FROM community_bars WHERE person IN (SELECT value FROM json_each(?))"
    rows = await db.read(sql, (json.dumps(list(map(str, people))),))
    return {(PersonId.parse(person), community) for person, community in rows}


async def chosen_instead_of(db: Reader, place: Place) -> list[str]:
    """The titles of the channels that its community keeps the bot to; none if it may play in this place."""
    rows = await db.read(
        "SELECT title, topic = :topic AND channel IN (:channel,"
        " (SELECT parent FROM community_threads t WHERE t.community = c.community AND t.channel = :channel))"
        f" FROM community_channels c WHERE community = {COMMUNITY} ORDER BY title",
        parameters(place),
    )
    return [] if any(covers for _, covers in rows) else [title for title, _ in rows]


async def may_organise(db: Reader, community: int, person: PersonId) -> bool:
    """Whether someone who is no moderator may open tournaments there."""
    rows = await db.read(
        "SELECT 1 FROM communities WHERE id = :community AND anyone_organises"
        " UNION ALL SELECT 1 FROM organisers WHERE community = :community AND person = :person",
        {"community": community, "person": str(person)},
    )
    return bool(rows)
