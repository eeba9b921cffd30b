"""Button ids. They outlive restarts and releases, so a verb's name and arguments never change meaning."""

import re
from collections.abc import Callable, Mapping
from enum import Enum, StrEnum, auto

from bot.language.words import Refused

PREFIX = "t1:"
MAX_BYTES = 64  # Telegram's limit

_ARGUMENT = re.compile(r"[A-Za-z0-9_-]*")

# By platform, where it has them: the link that presses a button in the follower's private chat.
Links = Mapping[str, Callable[[str], str]]


class Verb(StrEnum):
    # Tables: the first argument is the table.
    JOIN = "join"
    LEAVE = "leave"
    ADD_COMPUTER = "add"
    COMPUTER = "cpu"
    PARTNER = "pair"
    OPTION = "opt"
    START = "start"
    HAND = "hand"
    PLAY = "play"
    PLAY_ANYWAY = "anyway"
    NEXT_HAND = "next"
    END = "end"
    REMATCH = "again"
    HINT = "hint"
    REVIEW = "review"
    REVIEW_STEP = "step"
    EXPORT = "export"
    QUIT = "quit"  # leave it, whatever its phase
    OPTIONS = "opts"  # opens a page of a lobby's options
    OPTIONS_PAGE = "optp"
    BIDS_PAGE = "bidp"  # more of an auction's bids, on the hand
    TABLE_RULES = "trules"
    INVITE = "invite"
    GUEST = "guest"
    SAY = "say"
    NEXT_CHAIR = "chair"
    AVOID = "avoid"
    # Others.
    RULES = "rules"
    OPEN_RULES = "learn"
    TOP = "top"
    PROFILE = "me"
    SETTINGS = "set"
    FORGET = "forget"
    PRIVATE_CHAT = "dm"
    TABLES = "list"
    NAME = "name"
    CHOICES = "mine"
    # A feature's buttons come in up to three verbs, by where the answer goes: here, to a hand, or apart.
    LESSON_HAND = "lesson"
    LESSON_APART = "lessona"
    FIND = "find"
    FIND_HAND = "findh"
    FIND_APART = "finda"
    AVOIDED = "avoided"
    AVOIDED_APART = "avoida"
    WATCH = "watch"
    TODAY = "today"
    TODAY_HAND = "todayh"
    TODAY_APART = "todaya"
    LADDER_HAND = "ladder"
    TOURNAMENT = "tour"
    TOURNAMENT_HAND = "tourh"
    TOURNAMENT_APART = "toura"
    CODE_HAND = "code"


ABOUT_A_TABLE = frozenset(list(Verb)[: list(Verb).index(Verb.RULES)])


class Answer(Enum):
    """Where the answer to a press goes. An adapter must know this before it acknowledges the press."""

    HERE = auto()  # no new message, except for a notice
    HAND = auto()  # pressed in public: a new private message; pressed in private: that message
    APART = auto()  # a new private message, even for a hand
    PRIVATE_CHAT = auto()  # in the presser's own chat with the bot


_TO_A_HAND = (
    *(Verb.JOIN, Verb.HAND, Verb.REMATCH, Verb.LESSON_HAND, Verb.FIND_HAND, Verb.TODAY_HAND),
    *(Verb.LADDER_HAND, Verb.TOURNAMENT_HAND, Verb.CODE_HAND),
)
_APART = (
    *(Verb.REVIEW, Verb.EXPORT, Verb.OPEN_RULES, Verb.TABLE_RULES, Verb.OPTIONS, Verb.INVITE),
    *(Verb.LESSON_APART, Verb.FIND_APART, Verb.AVOIDED_APART, Verb.TODAY_APART, Verb.TOURNAMENT_APART),
)
_ANSWERS = (
    dict.fromkeys(_TO_A_HAND, Answer.HAND)
    | dict.fromkeys(_APART, Answer.APART)
    | {Verb.PRIVATE_CHAT: Answer.PRIVATE_CHAT}
)


def button_id(verb: Verb, *arguments: object) -> str:
    made = PREFIX + ":".join((verb, *map(str, arguments)))
    if parse_button(made) is None:
        raise ValueError(f"not a valid button id: {made!r}")
    return made


def parse_button(pressed: str) -> tuple[Verb, tuple[str, ...]] | None:
    """The verb and its arguments; None for an id that this bot never made."""
    if len(pressed) > MAX_BYTES or not pressed.startswith(PREFIX):
        return None
    verb, *arguments = pressed.removeprefix(PREFIX).split(":")
    if not all(map(_ARGUMENT.fullmatch, arguments)):
        return None
    try:
        return Verb(verb), tuple(arguments)
    except ValueError:
        return None


def verb_in(pressed: str) -> Verb | None:
    return parsed[0] if (parsed := parse_button(pressed)) else None


def table_in(pressed: str) -> int | None:
    """The table that a button is about, if it is about one."""
    verb, arguments = parse_button(pressed) or (None, ())
    return int(arguments[0]) if verb in ABOUT_A_TABLE and arguments and arguments[0].isdecimal() else None


def answer_to(pressed: str) -> Answer:
    return _ANSWERS.get(verb, Answer.HERE) if (verb := verb_in(pressed)) else Answer.HERE


def asks_rank(pressed: str) -> bool:
    """Whether `Caller.moderator` matters to this press. Finding it out may cost a request."""
    return verb_in(pressed) in (
        Verb.SETTINGS,
        Verb.END,
        Verb.TABLES,
        Verb.TOURNAMENT,
        Verb.TOURNAMENT_APART,
        Verb.TODAY,
        Verb.OPTIONS_PAGE,
    )


def only_shows(pressed: str) -> bool:
    """Whether all that it does is show the presser something of their own."""
    return verb_in(pressed) is Verb.HAND or answer_to(pressed) in (Answer.APART, Answer.PRIVATE_CHAT)


def unknown_button() -> Refused:
    return Refused("I don't know that button.")
