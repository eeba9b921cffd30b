"""What every platform's rig offers, so that a scenario is written once and runs on each.

A rig is opened as `async with open_stage(tmp_path, **config) as stage`, where `config` overrides fields of
`bot.config.Config` (by default `AT_ONCE`) and `seed` seeds the deals.
The bot runs in this process, on a `FakeClock`. Every action returns once the bot has gone quiet.
"""

import functools
from dataclasses import dataclass, field
from typing import Any, Protocol

from bot.ui.screen import Tone

# Tests look at every screen straight after a move, so nothing pauses, lags or is rationed unless they ask.
AT_ONCE = {"computer_pause": 0, "onlookers_wait": 0, "rate_limits": False}


@functools.cache
def shared_painter():
    """One for the whole run, since rasterising the deck takes a second.

    Stages deal from a few seeds, so most pictures have been drawn before.
    """
    from render.painter import Painter

    painter = Painter()
    painter.paint = functools.lru_cache(maxsize=1500)(painter.paint)
    return painter


@dataclass(frozen=True)
class SeenButton:
    label: str
    id: str
    tone: Tone = Tone.PLAIN
    enabled: bool = True
    url: str = ""  # a link has no id


@dataclass(frozen=True)
class Seen:
    """A message as it stood on someone's phone. Keep one, and you can press its buttons when they are old."""

    id: str
    text: str  # as read, without markup
    private: bool
    rows: tuple[tuple[SeenButton, ...], ...] = ()
    picture: bytes | None = field(default=None, repr=False)
    alt: str = ""
    mentions: tuple[str, ...] = ()  # ids of the people it really notifies
    document: bytes | None = field(default=None, repr=False)
    raw: Any = field(default=None, repr=False, compare=False)

    @property
    def buttons(self):
        return [button for row in self.rows for button in row]

    def button(self, label):
        """The button with this label, else the first that contains it, else None."""
        exact = [button for button in self.buttons if button.label == label]
        return next(iter(exact or [button for button in self.buttons if label in button.label]), None)


class Actor(Protocol):
    id: str
    name: str

    async def command(self, name, /, **options) -> str:
        """Type a command of `bot.club.COMMANDS`. Returns the notice or toast that came back, else ""."""

    async def press(self, label, on: Seen | None = None) -> str:
        """Press a button of `on`, by default of the newest message in sight that has it. Returns as above."""

    async def forge(self, button_id, on: Seen) -> str:
        """Send a press with any id, as a modified client could."""

    def sees(self) -> list[Seen]:
        """The channel's public messages and this person's private ones, oldest first."""

    def hand(self) -> Seen | None:
        """This person's newest private screen of a table."""

    def dismiss(self) -> None:
        """Lose every private message, as when the app restarts. The bot is not told."""


class Stage(Protocol):
    platform: str
    club: Any
    clock: Any
    database: Any  # its path

    def person(self, name, *, language="en", moderator=False) -> Actor: ...

    def public(self) -> list[Seen]:
        """The channel's public messages as they stand, oldest first."""

    def ever_public(self) -> list[Seen]:
        """Every version of every public message, deleted ones too, in the order sent."""

    async def advance(self, seconds) -> None: ...

    async def restart(self, downtime=0) -> None:
        """Stop the bot, and start a new one on the same database."""

    async def chatter(self, messages) -> None:
        """People talk in the channel."""

    async def delete(self, message: Seen) -> None: ...

    async def delete_channel(self) -> None: ...

    async def bar(self, barred: bool) -> None:
        """Withdraw the bot's permission to write in the channel, or give it back."""

    async def kick(self) -> None: ...
