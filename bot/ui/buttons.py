"""Button ids. They outlive restarts and releases, so a verb's name and arguments never change meaning."""

import re
from collections.abc import Callable, Mapping
from enum import Enum, StrEnum, auto
from typing import Self

from bot.language.words import Refused

PREFIX = "t1:"
MAX_BYTES = 64  # Telegram's limit

_WELL_FORMED = re.compile(rf"{PREFIX}[A-Za-z0-9_:-]{{0,{MAX_BYTES - len(PREFIX)}}}")

# By platform, where it has them: the link that presses a button in the follower's private chat.
Links = Mapping[str, Callable[[str], str]]


class Answer(Enum):
    """Where the answer to a press goes. An adapter must know this before it acknowledges the press."""

    HERE = auto()  # no new message, except for a notice
    HAND = auto()  # pressed in public: a new private message; pressed in private: that message
    APART = auto()  # a new private message, even for a hand
    PRIVATE_CHAT = auto()  # in the presser's own chat with the bot


class Needs(Enum):
    """What must be looked up before a button's handler runs."""

    TABLE = auto()  # its first argument is a table, which must be within the presser's reach
    MODERATOR = auto()  # whether the presser moderates, which may cost a request


class ButtonVerb(StrEnum):
    """A set of verbs. Each is its name in button ids, then any `Answer` but `HERE`, and what it `Needs`."""

    answer: Answer
    names_table: bool
    asks_moderator: bool

    def __new__(cls, name: str, *traits: Answer | Needs) -> Self:
        verb = str.__new__(cls, name)
        verb._value_ = name
        verb.answer = next((trait for trait in traits if isinstance(trait, Answer)), Answer.HERE)
        verb.names_table, verb.asks_moderator = Needs.TABLE in traits, Needs.MODERATOR in traits
        return verb


class Verb(ButtonVerb):
    """The verbs on a table's own screens, and those that lead from one feature to another.

    A verb that only its own feature shows is declared in that feature.
    """

    JOIN = "join", Needs.TABLE, Answer.HAND
    LEAVE = "leave", Needs.TABLE
    ADD_COMPUTER = "add", Needs.TABLE
    COMPUTER = "cpu", Needs.TABLE
    PARTNER = "pair", Needs.TABLE
    OPTION = "opt", Needs.TABLE
    START = "start", Needs.TABLE
    HAND = "hand", Needs.TABLE, Answer.HAND
    PLAY = "play", Needs.TABLE
    PLAY_ANYWAY = "anyway", Needs.TABLE
    NEXT_HAND = "next", Needs.TABLE
    END = "end", Needs.TABLE, Needs.MODERATOR
    REMATCH = "again", Needs.TABLE, Answer.HAND
    QUIT = "quit", Needs.TABLE  # leave it, whatever its phase
    OPTIONS = "opts", Needs.TABLE, Answer.APART  # opens a page of a lobby's options
    OPTIONS_PAGE = "optp", Needs.TABLE, Needs.MODERATOR
    BIDS_PAGE = "bidp", Needs.TABLE  # more of an auction's bids, on the hand
    SAY = "say", Needs.TABLE
    NEXT_CHAIR = "chair", Needs.TABLE
    TABLES = "list", Needs.MODERATOR

    HINT = "hint", Needs.TABLE
    REVIEW = "review", Needs.TABLE, Answer.APART
    EXPORT = "export", Needs.TABLE, Answer.APART
    TABLE_RULES = "trules", Needs.TABLE, Answer.APART
    OPEN_RULES = "learn", Answer.APART
    LESSON_HAND = "lesson", Answer.HAND
    LESSON_APART = "lessona", Answer.APART

    LIVE = "live", Needs.TABLE, Answer.APART  # a link to the presser's seat in a browser
    INVITE = "invite", Needs.TABLE, Answer.APART
    HOME = "home", Answer.HAND, Needs.MODERATOR  # a page of the home screen
    SHORTCUT = "go", Answer.HAND, Needs.MODERATOR  # answered as a command would be
    CODE_HAND = "code", Answer.HAND
    NAME = "name"
    CHOICES = "mine"
    TOP = "top"
    PROFILE = "me"
    WATCH = "watch"
    AVOIDED_APART = "avoida", Answer.APART
    PRIVATE_CHAT = "dm", Answer.PRIVATE_CHAT


def button_id(verb: ButtonVerb, *arguments: object) -> str:
    made = PREFIX + ":".join((verb, *map(str, arguments)))
    if not _WELL_FORMED.fullmatch(made):
        raise ValueError(f"not a valid button id: {made!r}")
    return made


def parse_button(pressed: str) -> tuple[str, tuple[str, ...]] | None:
    """The verb's name and its arguments; None unless the id is well formed."""
    if not _WELL_FORMED.fullmatch(pressed):
        return None
    verb, *arguments = pressed.removeprefix(PREFIX).split(":")
    return verb, tuple(arguments)


def verb_in(pressed: str) -> str | None:
    return parsed[0] if (parsed := parse_button(pressed)) else None


class KnownButtons:
    """Says how a press is to be treated, by the verb that its id names."""

    def __init__(self, verbs: Mapping[str, ButtonVerb]) -> None:
        self._verbs = verbs

    def verb(self, pressed: str) -> ButtonVerb | None:
        return self._verbs.get(verb_in(pressed) or "")

    def table_in(self, pressed: str) -> int | None:
        """The table that a button is about, if it is about one."""
        verb, (_, arguments) = self.verb(pressed), parse_button(pressed) or ("", ())
        named = verb and verb.names_table and arguments and arguments[0].isdecimal()
        return int(arguments[0]) if named else None

    def answer_to(self, pressed: str) -> Answer:
        return verb.answer if (verb := self.verb(pressed)) else Answer.HERE

    def asks_moderator(self, pressed: str) -> bool:
        """Whether `Caller.moderator` matters to this press."""
        return bool((verb := self.verb(pressed)) and verb.asks_moderator)

    def only_shows(self, pressed: str) -> bool:
        """Whether the button does nothing but show the presser something of their own."""
        apart = self.answer_to(pressed) in (Answer.APART, Answer.PRIVATE_CHAT)
        return apart or verb_in(pressed) == Verb.HAND


def unknown_button() -> Refused:
    return Refused("I don't know that button.")
