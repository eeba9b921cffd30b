"""How a feature puts a button on the home screen."""

from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum

from bot.routing.request import Handler, Request


class Section(StrEnum):
    """A part of the home screen. Its value goes into button ids."""

    FRONT = "front"
    CLAIM = "claim"  # a row of the front page, which is redrawn with the answer
    PLAY = "play"
    MY_GAMES = "games"
    MORE = "more"


@dataclass(frozen=True, slots=True)
class Shortcut:
    """A button that runs the command of its name. A command that has none is listed under More."""

    name: str  # goes into button ids, so it never changes
    label: str  # to translate; two share a row, so about 18 letters fit
    section: Section = Section.MORE
    _: KW_ONLY
    run: Handler | None = None  # in place of a command
    offered: Callable[[Request], Awaitable[bool]] | None = None  # False where it could only refuse
    question: str = ""  # to translate; asked first, where a slip of the thumb would cost something
    takes_mode: bool = False  # it is also on each game's page, which gives it the option `mode`
    asks_mode: bool = False  # the player picks a game first
