"""Messages that the bot posts by itself: calls, brackets, a daily post. Storing one is what sends it."""

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple

from bot.language.words import Words
from bot.model.people import PersonId, Place
from bot.store.database import Reader, Transaction
from bot.store.places import AT_PLACE, COMMUNITY, PLACE, parameters, place_from
from bot.ui.screen import Screen


class Bulletin(NamedTuple):
    id: int
    kind: str  # says which feature draws it
    subject: int  # what it is about, for that kind
    person: PersonId | None  # whom it is for, if not the whole chat
    language: str
    kept: bool
    message: str | None
    version: int
    place: Place


class BulletinKind(NamedTuple):
    # The newest screen, or None if there is nothing to say any more and the message should go.
    render: Callable[[Words, Bulletin], Awaitable[Screen | None]]
    # Told when a chat won't take one. The bulletin is given up.
    on_refused: Callable[[Transaction, Bulletin], Awaitable[None]] | None = None


class Bulletins:
    def __init__(self, kinds: Mapping[str, BulletinKind]) -> None:
        self.kinds = kinds
        self.on_owed: Callable[[], None] = lambda: None

    async def post(
        self,
        tx: Transaction,
        kind: str,
        subject: int,
        place: Place,
        language: str,
        *,
        person: PersonId | None = None,
        kept: bool = False,
    ) -> None:
        """One that is `kept` is edited by `refresh`, or by posting it again, until it is let go."""
        about = {"kind": kind, "subject": subject, "person": str(person or "")}
        await tx.write(
            "INSERT INTO bulletins (kind, subject, person, community, channel, topic, language, kept)"
            f" SELECT :kind, :subject, :person, {COMMUNITY} AS home, :channel, :topic, :language, :kept"
            " WHERE home IS NOT NULL ON CONFLICT DO UPDATE SET version = version + 1, kept = :kept",
            parameters(place) | about | {"language": language, "kept": kept},
        )
        self.on_owed()

    async def refresh(self, tx: Transaction, kind: str, subject: int, *, let_go: bool = False) -> None:
        """Draw it again wherever it stands. With `let_go`, for the last time: the message stays as it is."""
        await tx.write(
            "UPDATE bulletins SET version = version + 1, kept = kept AND NOT ?"
            " WHERE kind = ? AND subject = ?",
            (let_go, kind, subject),
        )
        self.on_owed()


async def owed(db: Reader) -> list[tuple[int, Place]]:
    rows = await db.read(
        f"SELECT b.id, {PLACE} FROM bulletins b JOIN communities c ON c.id = community WHERE shown < version"
    )
    return [(number, place_from(*place)) for number, *place in rows]


async def find_owed(db: Reader, number: int) -> Bulletin | None:
    rows = await db.read(
        f"SELECT kind, subject, person, b.language, kept, message, version, {PLACE} FROM bulletins b"
        " JOIN communities c ON c.id = community WHERE b.id = ? AND shown < version",
        (number,),
    )
    if not rows:
        return None
    kind, subject, person, language, kept, message, version, *place = rows[0]
    whom = PersonId.parse(person) if person else None
    return Bulletin(number, kind, subject, whom, language, bool(kept), message, version, place_from(*place))


async def stands(db: Reader, place: Place, message: str) -> bool:
    """Whether this message is a bulletin that is kept."""
    sql = f"SELECT 1 FROM bulletins WHERE {AT_PLACE} AND message = :message"
    return bool(await db.read(sql, parameters(place) | {"message": message}))


async def note_shown(tx: Transaction, bulletin: Bulletin, message: str) -> None:
    values = {"id": bulletin.id, "version": bulletin.version, "message": message}
    await tx.write("UPDATE bulletins SET message = :message, shown = :version WHERE id = :id", values)
    await tx.write("DELETE FROM bulletins WHERE id = ? AND shown = version AND NOT kept", (bulletin.id,))


async def note_gone(tx: Transaction, number: int) -> None:
    """Its message is no more, so it is posted anew."""
    await tx.write("UPDATE bulletins SET message = NULL, version = version + 1 WHERE id = ?", (number,))


async def note_withdrawn(tx: Transaction, bulletin: Bulletin) -> None:
    """It had nothing to say. If it has been posted again meanwhile, it needs a new message."""
    await tx.write("DELETE FROM bulletins WHERE id = ? AND version = ?", (bulletin.id, bulletin.version))
    await tx.write("UPDATE bulletins SET message = NULL WHERE id = ?", (bulletin.id,))


async def give_up(tx: Transaction, number: int) -> None:
    await tx.write("DELETE FROM bulletins WHERE id = ?", (number,))


async def erase(tx: Transaction, person: PersonId) -> None:
    await tx.write("DELETE FROM bulletins WHERE person = ?", (str(person),))
