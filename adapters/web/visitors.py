"""Who is at a page: the practice page's one player, or someone who has signed in from a chat."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from adapters.web.wire import Hello
from bot.club import Club, Session, Sessions
from bot.language.words import Words
from bot.model.people import Caller, Person, Place

# Checks a Mini App's `initData`, and returns whom Telegram vouches for.
MiniAppCheck = Callable[[str], Person | None]


class PageVisitor(Protocol):
    @property
    def person(self) -> Person: ...

    @property
    def secret(self) -> str:
        """What the browser keeps, to come back with."""

    @property
    def last_table(self) -> int | None:
        """The table to show when the page asks for none."""

    @property
    def home(self) -> Place | None:
        """Where they play from while they have no seat."""

    def caller(self, place: Place) -> Caller:
        """The visitor as the bot's handlers see them, playing from the chat of their seat."""

    def offline_words(self, w: Words) -> str: ...

    async def is_signed_in(self) -> bool: ...

    async def turned_to(self, table: int) -> None: ...


@dataclass(frozen=True, slots=True)
class SignedIn:
    """A visitor with a session."""

    sessions: Sessions
    person: Person
    secret: str
    last_table: None = None
    home: None = None

    def caller(self, place: Place) -> Caller:
        return Caller(self.person, place, by_link=True)

    def offline_words(self, w: Words) -> str:
        return w("Reconnecting…")

    async def is_signed_in(self) -> bool:
        return await self.sessions.still_holds(self.secret)

    async def turned_to(self, table: int) -> None:
        """The browser remembers it."""


async def sign_in(club: Club, mini_app: MiniAppCheck | None, hello: Hello) -> SignedIn | None:
    """Admit a page by its link, by Telegram's word or by the session that it already has."""
    sessions = club.live.sessions
    session: Session | None = await sessions.find(hello.get("session", ""))
    if link := hello.get("link"):
        session = await sessions.redeem(link) or session
    elif init_data := hello.get("init_data"):
        # One phone may hold several Telegram accounts, so the browser's session counts only if it is theirs.
        if mini_app is None or (person := mini_app(init_data)) is None:
            return None
        if session is None or session.person.id != person.id:
            session = await sessions.begin(person)
    return SignedIn(sessions, *session) if session else None
