"""Each person's one link or session. Only the hash of its secret is stored."""

from bot.model.people import Person, PersonId
from bot.store.database import Reader, Transaction


async def save(tx: Transaction, person: Person, digest: bytes, expires_at: float, *, is_link: bool) -> None:
    """Replace whatever link or session the person had."""
    await tx.write(
        "INSERT OR REPLACE INTO live_sessions (person, name, locale, digest, is_link, expires_at)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (str(person.id), person.name, person.locale, digest, is_link, expires_at),
    )


async def holder(db: Reader, digest: bytes, now: float, *, is_link: bool) -> Person | None:
    rows = await db.read(
        "SELECT person, name, locale FROM live_sessions WHERE digest = ? AND is_link = ? AND expires_at > ?",
        (digest, is_link, now),
    )
    return Person(PersonId.parse(rows[0]["person"]), rows[0]["name"], rows[0]["locale"]) if rows else None


async def exists(db: Reader, digest: bytes, now: float) -> bool:
    return bool(
        await db.read("SELECT 1 FROM live_sessions WHERE digest = ? AND expires_at > ?", (digest, now))
    )


async def erase(tx: Transaction, person: PersonId) -> None:
    await tx.write("DELETE FROM live_sessions WHERE person = ?", (str(person),))


async def erase_expired(tx: Transaction, now: float) -> None:
    await tx.write("DELETE FROM live_sessions WHERE expires_at <= ?", (now,))


async def erase_all(tx: Transaction) -> None:
    await tx.write("DELETE FROM live_sessions")
