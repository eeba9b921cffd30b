"""The pairs that a community's tournaments remember, so that they need not choose each other again."""

from bot.model.people import PersonId
from bot.runtime.clock import DAY
from bot.store.database import Reader, Transaction

KEPT_DAYS = 180  # since they last signed up together


async def partner_of(db: Reader, community: int, person: PersonId) -> PersonId | None:
    sql = "SELECT other FROM tournament_pairs WHERE community = ? AND person = ?"
    rows = await db.read(sql, (community, str(person)))
    return PersonId.parse(rows[0][0]) if rows else None


async def remember(tx: Transaction, community: int, one: PersonId, other: PersonId, now: float) -> None:
    for person in (one, other):
        await part(tx, community, person)
    rows = [(community, str(a), str(b), now) for a, b in ((one, other), (other, one))]
    await tx.write_many("INSERT INTO tournament_pairs VALUES (?, ?, ?, ?)", rows)


async def part(tx: Transaction, community: int, person: PersonId) -> None:
    sql = "DELETE FROM tournament_pairs WHERE community = ? AND ? IN (person, other)"
    await tx.write(sql, (community, str(person)))


async def erase(tx: Transaction, person: PersonId) -> None:
    await tx.write("DELETE FROM tournament_pairs WHERE ? IN (person, other)", (str(person),))


async def sweep(tx: Transaction, now: float) -> None:
    await tx.write("DELETE FROM tournament_pairs WHERE paired_at <= ?", (now - KEPT_DAYS * DAY,))
