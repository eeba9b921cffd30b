"""Players' usernames, where a platform names people in commands by nothing else."""

from bot.model.people import PersonId
from bot.store.database import Reader, Transaction


async def owner(db: Reader, platform: str, username: str) -> PersonId | None:
    sql = "SELECT person FROM usernames WHERE platform = ? AND username = ?"
    rows = await db.read(sql, (platform, username.lower()))
    return PersonId(platform, rows[0]["person"]) if rows else None


async def save(tx: Transaction, person: PersonId, username: str) -> None:
    """Record a username, in place of both the person's last one and its last owner."""
    await tx.write("INSERT OR REPLACE INTO usernames VALUES (?, ?, ?)", (*person, username.lower()))


async def erase(tx: Transaction, person: PersonId) -> None:
    await tx.write("DELETE FROM usernames WHERE platform = ? AND person = ?", person)
