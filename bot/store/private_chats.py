"""Who has opened a private chat with the bot."""

from typing import NamedTuple

from bot.model.people import PersonId
from bot.store.database import Reader, Transaction


class PrivateChat(NamedTuple):
    preferred: bool = False  # hands go there even when the group could show them
    topic: str = ""  # the one that they used last, where the chat has topics


async def find(db: Reader, person: PersonId) -> PrivateChat | None:
    sql = "SELECT preferred, topic FROM private_chats WHERE platform = ? AND person = ?"
    rows = await db.read(sql, person)
    return PrivateChat(bool(rows[0]["preferred"]), rows[0]["topic"]) if rows else None


async def save(tx: Transaction, person: PersonId, chat: PrivateChat) -> None:
    sql = "INSERT OR REPLACE INTO private_chats VALUES (?, ?, ?, ?)"
    await tx.write(sql, (*person, *chat))


async def erase(tx: Transaction, person: PersonId) -> None:
    await tx.write("DELETE FROM private_chats WHERE platform = ? AND person = ?", person)
