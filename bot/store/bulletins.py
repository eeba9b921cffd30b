"""Messages that the bot posts by itself: calls, brackets, a daily post. Storing one is what sends it."""

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple

from bot.language.words import Words
from bot.model.people import PersonId, Place
from bot.store.database import Reader, Row, Transaction
from bot.store.places import AT_PLACE, COMMUNITY, PLACE, parameters, place_from
from bot.ui.screen import Screen

MAX_MENTIONS = 5  # in one message: Telegram is reported to notify no more

_SELECT = (
    f"SELECT {PLACE}, b.id, kind, subject, person, b.language, kept, message, version, shown, refusals,"
    " retry_at, anew_at FROM bulletins b JOIN communities c ON c.id = community"
)


class Bulletin(NamedTuple):
    id: int
    kind: str  # says which feature draws it
    subject: int  # what it is about, for that kind
    person: PersonId | None  # whom it is for, if not the whole chat
    language: str
    kept: bool  # it stays stored after it is posted, to be edited or deleted later
    message: str | None
    version: int
    place: Place
    shown: int = 0  # the version that was last sent
    refusals: int = 0  # in a row, for want of a permission
    retry_at: float = 0
    anew_at: int = 0  # the last version that asked for a new message
    chat_gone: bool = False  # for `on_refused`: it was refused for good, and won't be tried again

    @property
    def anew(self) -> bool:
        """Whether a new message has been asked for, in place of the one that there is."""
        return self.anew_at > self.shown

    @property
    def repost(self) -> bool:
        """Whether it is being posted only because its message is gone."""
        return self.shown > 0 and self.message is None and not self.anew


class BulletinKind(NamedTuple):
    # The newest screen, or None if there is nothing to say any more and the message should go.
    render: Callable[[Words, Bulletin], Awaitable[Screen | None]]
    # Called when a chat first refuses one, which is then tried again, and when the chat is gone for good.
    on_refused: Callable[[Transaction, Bulletin], Awaitable[None]] | None = None


class Bulletins:
    def __init__(self, kinds: Mapping[str, BulletinKind]) -> None:
        self.kinds = kinds
        self.on_owed: Callable[[], None] = lambda: None

    async def refused(self, tx: Transaction, bulletin: Bulletin) -> None:
        if (kind := self.kinds.get(bulletin.kind)) and kind.on_refused:
            await kind.on_refused(tx, bulletin)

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
        anew: bool = False,
    ) -> None:
        """Have a message sent. A `kept` one is edited by `refresh` or a second `post`, until let go.

        An edit notifies nobody. With `anew`, any earlier message is deleted and a new one is posted.
        """
        about = {"kind": kind, "subject": subject, "person": str(person or "")}
        await tx.write(
            "INSERT INTO bulletins (kind, subject, person, community, channel, topic, language, kept)"
            f" SELECT :kind, :subject, :person, {COMMUNITY} AS home, :channel, :topic, :language, :kept"
            " WHERE home IS NOT NULL ON CONFLICT DO UPDATE SET version = version + 1, kept = :kept,"
            " retry_at = 0, refusals = iif(:anew, 0, refusals),"
            " anew_at = iif(:anew, version + 1, anew_at)",
            parameters(place) | about | {"language": language, "kept": kept, "anew": anew},
        )
        self.on_owed()

    async def refresh(self, tx: Transaction, kind: str, subject: int, *, let_go: bool = False) -> None:
        """Draw it again wherever it stands. With `let_go`, for the last time: the message stays as it is."""
        await tx.write(
            "UPDATE bulletins SET version = version + 1, kept = kept AND NOT ?, retry_at = 0"
            " WHERE kind = ? AND subject = ?",
            (let_go, kind, subject),
        )
        self.on_owed()


async def owed(db: Reader) -> list[Bulletin]:
    """The bulletins whose newest version has yet to be sent."""
    return [_bulletin(row) for row in await db.read(f"{_SELECT} WHERE shown < version")]


async def find_owed(db: Reader, number: int) -> Bulletin | None:
    rows = await db.read(f"{_SELECT} WHERE b.id = ? AND shown < version", (number,))
    return _bulletin(rows[0]) if rows else None


async def with_message(db: Reader, place: Place, message: str) -> int | None:
    """The kept bulletin that this message shows, if any."""
    sql = f"SELECT id FROM bulletins WHERE {AT_PLACE} AND message = :message"
    rows = await db.read(sql, parameters(place) | {"message": message})
    return int(rows[0]["id"]) if rows else None


async def stands(db: Reader, place: Place, message: str) -> bool:
    """Whether this message is a kept bulletin."""
    return await with_message(db, place, message) is not None


async def refused_in(db: Reader, platform: str, community: str) -> list[int]:
    sql = f"SELECT id FROM bulletins WHERE community = {COMMUNITY} AND retry_at > 0"
    return [row["id"] for row in await db.read(sql, {"platform": platform, "external": community})]


async def retry_now(tx: Transaction, numbers: list[int]) -> None:
    await tx.write_many("UPDATE bulletins SET retry_at = 0 WHERE id = ?", ((number,) for number in numbers))


async def note_shown(tx: Transaction, bulletin: Bulletin, message: str) -> None:
    await tx.write(
        "UPDATE bulletins SET message = ?, shown = ?, refusals = 0, retry_at = 0 WHERE id = ?",
        (message, bulletin.version, bulletin.id),
    )
    await tx.write("DELETE FROM bulletins WHERE id = ? AND shown = version AND NOT kept", (bulletin.id,))


async def note_gone(tx: Transaction, number: int, message: str | None) -> None:
    """Forget a message that no longer exists, so that the bulletin is posted again."""
    await tx.write(
        "UPDATE bulletins SET message = NULL, version = version + 1 WHERE id = ? AND message = ?",
        (number, message),
    )


async def note_refused(tx: Transaction, bulletin: Bulletin, *, retry_at: float) -> None:
    sql = "UPDATE bulletins SET refusals = refusals + 1, retry_at = ? WHERE id = ?"
    await tx.write(sql, (retry_at, bulletin.id))


async def note_withdrawn(tx: Transaction, bulletin: Bulletin) -> None:
    """Erase a bulletin that has nothing left to say. One that changed meanwhile starts afresh."""
    await tx.write("DELETE FROM bulletins WHERE id = ? AND version = ?", (bulletin.id, bulletin.version))
    await tx.write("UPDATE bulletins SET message = NULL, shown = 0 WHERE id = ?", (bulletin.id,))


async def give_up(tx: Transaction, number: int) -> None:
    await tx.write("DELETE FROM bulletins WHERE id = ?", (number,))


async def erase(tx: Transaction, person: PersonId) -> None:
    await tx.write("DELETE FROM bulletins WHERE person = ?", (str(person),))


def _bulletin(row: Row) -> Bulletin:
    number, kind, subject, person, language, kept, message, version, *sending = row[5:]
    whom, place = PersonId.parse(person) if person else None, place_from(*row[:5])
    return Bulletin(number, kind, subject, whom, language, bool(kept), message, version, place, *sending)
