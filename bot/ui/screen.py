"""What the bot shows, as plain data."""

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


@dataclass(frozen=True, slots=True)
class Screen:
    text: Text
    scene: Scene | None = None
    alt: str = ""  # all that the picture says, in words
    buttons: tuple[tuple[Button, ...], ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Reply:
    """The answer to a command or a press. Tables' own screens are not in it: the sender shows those."""

    notice: str = ""  # must reach the caller, and nobody else
    refused: bool = False  # the notice says why nothing changed
    toast: str = ""  # a confirmation, to show only where that costs nothing or an answer is owed
    hand: int | None = None  # give the caller a window on this table: see `Club.open_hand`
    page: Screen | None = None  # show this: in place of the pressed message if the button says `HERE`
    private: bool = False  # the page must reach nobody but the caller
    document: Document | None = None  # always for the caller alone
