"""What the bot shows, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.language.text import Text
from render.scenes import Scene

# The tightest of the platforms' limits, so that any screen fits anywhere.
MAX_TEXT = 1024
MAX_ALT = 1024
MAX_NOTICE = 200
MAX_ROWS = 5
MAX_ROW = 5


class Tone(Enum):
    PLAIN = auto()
    BLUE = auto()
    GREEN = auto()
    RED = auto()


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    id: str  # from `bot.ui.buttons.button_id`; unique on its screen
    tone: Tone = Tone.PLAIN
    enabled: bool = True  # a played card's slot is not; where it can be pressed anyway, that is harmless
    url: str = ""  # it opens this address, and has no id
    app_url: str = ""  # in place of `url`, where the platform can open a page and vouch for its reader


Rows = tuple[tuple[Button, ...], ...]


class Part(Enum):
    LOBBY = auto()
    PLAY = auto()
    NUDGE = auto()


@dataclass(frozen=True, slots=True)
class About:
    """Which live table a public screen belongs to."""

    table: int
    part: Part


@dataclass(frozen=True, slots=True)
class Screen:
    text: Text
    scene: Scene | None = None
    alt: str = ""  # all that the picture says, in words
    buttons: Rows = ()
    about: About | None = None


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    content: bytes


def in_rows(buttons: Sequence[Button], width: int) -> Rows:
    return tuple(tuple(buttons[start : start + width]) for start in range(0, len(buttons), width))
