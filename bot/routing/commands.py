"""How a feature declares a command, and the options that several share. Adapters map them to a platform."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from bot.language.words import mark
from bot.model.names import LEVEL_NAMES, MODE_NAMES, PACE_NAMES, ROOM_NAMES
from bot.model.options import Value
from engine.rules import HANDS_TO_WIN

MAX_TEXT_OPTION = 600  # a whole invitation may be pasted


class Free(Enum):
    """The kinds of value that an option can take, other than one of a list of choices."""

    TEXT = auto()
    PERSON = auto()  # their id on the caller's platform


@dataclass(frozen=True, slots=True)
class Option:
    """A command's option, never required. It takes a choice or something free; with neither, a yes or no."""

    name: str
    help: str
    choices: tuple[tuple[str | int, str], ...] = ()  # each value, and its label to translate
    free: Free | None = None
    # Where options are typed as a sentence: finds this one in it, and gives its value and the other words.
    find: Callable[[str], tuple[Value, str] | None] | None = None


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    help: str
    options: tuple[Option, ...] = ()
    public: bool = False  # its page is meant for the whole channel; a refusal never is
    asks_moderator: bool = False  # `Caller.moderator` matters
    confidential: bool = False  # its page is worth one more tap, where that keeps it from the channel


def named_choices(names: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple((str(value), label) for value, label in names.items())


def _numbers(*numbers: int) -> tuple[tuple[int, str], ...]:
    return tuple((number, str(number)) for number in numbers)


MODE = Option(mark("mode"), mark("Which game to play"), named_choices(MODE_NAMES))
PLAYERS = Option(mark("players"), mark("How many play, in a game that leaves the choice"), _numbers(2, 3, 4))
HANDS = Option(
    mark("hands"),
    mark("The match's length: hands won (Cabrero: lost), Guiñote's games or Subastado's rounds"),
    _numbers(*HANDS_TO_WIN),
)
TUTE = Option("tute", mark("Whether four reyes or four caballos (in Guiñote, sotas) win outright"))
ROOM = Option(mark("room"), mark("The room sets the stake and the XP"), named_choices(ROOM_NAMES))
PACE = Option(mark("pace"), mark("Time for each move"), named_choices(PACE_NAMES))
LEVEL = Option(mark("level"), mark("How well the computers play"), named_choices(LEVEL_NAMES))
