"""Who has played whom today, for the cap on matches between the same people."""

import json
from collections.abc import Collection, Mapping

from bot.model.people import PersonId
from bot.model.table import OPEN_CLUB
from bot.store.database import Reader, Transaction


async def count(tx: Transaction, community: int, day: int, people: Collection[PersonId]) -> int:
    """Count one more match among exactly these people, and say how many that makes on this day.

    The open club's matches count in every community, and every community's in the open club.
    """
    names = sorted(map(str, people))
    marks = ", ".join("?" * len(names))
    rows = await tx.read(
        f"SELECT person, others FROM meetings WHERE day = ? AND person IN ({marks})"
        " AND (? OR community IN (?, ?))",
        (day, *names, community == OPEN_CLUB, community, OPEN_CLUB),
    )
    first_ids = await _first_ids(tx, names)
    before = dict.fromkeys(names, 0)
    for person, others in rows:
        before[person] += _are_the_same(json.loads(others), set(names) - {person}, first_ids)
    await tx.write_many(
        "INSERT INTO meetings VALUES (?, ?, ?, ?)",
        ((day, name, community, json.dumps([other for other in names if other != name])) for name in names),
    )
    return max(before.values()) + 1


async def erase_before(tx: Transaction, day: int) -> None:
    await tx.write("DELETE FROM meetings WHERE day < ?", (day,))


async def erase(tx: Transaction, person: PersonId) -> None:
    """Erase a person. The others' matches against them go on counting, against whoever is new from now on."""
    await tx.write("DELETE FROM meetings WHERE person = ?", (str(person),))
    await tx.write(
        "UPDATE meetings SET others = replace(others, :quoted, (SELECT coalesce(max(id), 0) FROM players))"
        " WHERE instr(others, :quoted)",
        {"quoted": json.dumps(str(person))},
    )


async def _first_ids(db: Reader, people: list[str]) -> dict[str, int]:
    """Each person's lowest player id. Ids only grow, so it says when they were new."""
    marks = ", ".join("?" * len(people))
    rows = await db.read(
        f"SELECT person, min(id) FROM players WHERE person IN ({marks}) GROUP BY person", people
    )
    return {row[0]: row[1] for row in rows}


def _are_the_same(then: list[str | int], now: set[str], first_ids: Mapping[str, int]) -> bool:
    forgotten = sorted(other for other in then if isinstance(other, int))
    new = sorted(first_ids[person] for person in now.difference(then))
    return (
        len(then) == len(now)
        and len(forgotten) == len(new)
        and all(came > went for came, went in zip(new, forgotten, strict=True))
    )
