"""What an adapter gives the bot: a way to show screens, and the ways that showing can fail."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol, runtime_checkable

from bot.model.people import Blame, PersonId, Place
from bot.runtime.errors import TransientError
from bot.ui.screen import Screen


class Rate(NamedTuple):
    """At most `calls` in any `seconds`."""

    calls: int
    seconds: float
    reserve: int = 0  # of those calls, kept for opening hands and answering commands
    for_play: int = 0  # of the rest, what screens that can wait must leave; at least a fifth of all
    paced: bool = False  # spending it all at once would freeze a table for the rest of a long window


@dataclass(frozen=True, slots=True)
class Lane:
    """Sends that share a rate limit. A lane carries one at a time, and never waits for another lane."""

    key: str  # unique across platforms
    rates: tuple[Rate, ...] = ()
    share: str = ""  # names a part of its sends that is counted apart from the rest, by these rates


def overall_lane(platform: str, rates: tuple[Rate, ...]) -> Lane:
    """The budget that all of a platform's chats share."""
    return Lane(f"{platform}:overall", rates)


class Fault(Exception):
    """A failure that an adapter understands. Its text is logged, so it holds no token and no card."""


class Flooded(Fault):
    """A rate limit: the platform asks to wait."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"asked to wait {seconds:g} s")
        self.seconds = seconds


class TransientFault(Fault, TransientError):
    """A server error, a time-out or a dropped connection. The request may or may not have gone through."""


class MessageGone(Fault):
    """The message can't be edited, but a new one can be posted."""


class PlaceGone(Fault):
    """The channel, thread or topic is deleted, or the bot is out of it for good."""


class NoPermission(Fault):
    """The bot may not write here, until someone gives it the permission."""


class Moved(Fault):
    """The community, and its channel of the same id, now go by another id."""

    def __init__(self, community: str) -> None:
        super().__init__("the community has a new id")
        self.community = community


class Unreachable(Fault):
    """This window or private chat can't be written to any more."""


class Window(Protocol):
    """One message that only one person can see. It is the only way a hand leaves the bot."""

    @property
    def key(self) -> str:
        """Identifies the message, whichever window reaches it."""

    @property
    def lane(self) -> Lane: ...

    @property
    def address(self) -> str | None:
        """What `Surface.window` needs to find it after a restart. None if that would take a secret."""

    @property
    def counts_overall(self) -> bool:
        """Whether `Surface.overall` applies to it."""

    async def show(self, screen: Screen, picture: bytes | None) -> None:
        """Show the screen, or raise a `Fault`. It never falls back to anything public."""


@runtime_checkable
class RewordingWindow(Protocol):
    """A window that can keep its picture."""

    async def reword(self, screen: Screen) -> bool:
        """Change only the text and the buttons. False if the picture has to be sent again."""


@runtime_checkable
class RewordingSurface(Protocol):
    async def reword(self, place: Place, message: str, screen: Screen) -> bool:
        """Change only the text and the buttons. False if the picture has to be sent again."""


class Surface(Protocol):
    """The public side of a platform. Its methods raise only a `Fault`."""

    platform: str
    overall: tuple[Rate, ...]  # across the whole bot
    tables_per_channel: int
    tables_per_community: int
    notifies: bool  # whether it can reach a person who is not looking
    shows_solo: bool  # whether a match against computers has a public table
    fast_tables: int | None  # of a community's tables, how many may be faster than the slow pace

    def lane(self, place: Place) -> Lane: ...

    async def post(self, place: Place, screen: Screen, picture: bytes | None, key: str) -> str:
        """Post a message and return its id. A retry has the same `key`, so a duplicate can be avoided."""

    async def edit(self, place: Place, message: str, screen: Screen, picture: bytes | None) -> None: ...

    async def delete(self, place: Place, message: str) -> None: ...

    def messages_since(self, place: Place, message: str) -> int:
        """How many messages are known to have come after this one."""

    def window(self, table: int, person: PersonId, address: str) -> Window | None:
        """Find the window that had this address before a restart."""

    async def place_for_table(self, place: Place, title: str, showing: int) -> Place | None:
        """Find room for one more table of an event in `place`, where `showing` tables already are.

        It may be a new thread, named `title`. None if there is no room. This never raises.
        """

    async def blame(self, place: Place, person: PersonId) -> Blame:
        """Whether this person is why the bot has lost that chat or may not write there. Never raises."""

    async def private_place(self, person: PersonId) -> Place | None:
        """The person's own chat with the bot, if the bot may write there first. This never raises."""
