"""The commands, their options and their help, declared once. Each adapter maps them to its platform."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.features.boards.wanted import MEASURE_NAMES
from bot.language.words import mark
from bot.ledger.periods import PERIOD_NAMES
from bot.model.names import LEVEL_NAMES, MODE_NAMES, PACE_NAMES, ROOM_NAMES
from engine.rules import HANDS_TO_WIN

MAX_TEXT_OPTION = 600  # a whole invitation may be pasted


class Free(Enum):
    """What an option takes, when it is not a choice."""

    TEXT = auto()
    PERSON = auto()  # their id on the caller's platform


@dataclass(frozen=True, slots=True)
class Option:
    """Always optional. It takes one of its choices, or something free; with neither, a yes or no."""

    name: str
    help: str
    choices: tuple[tuple[str | int, str], ...] = ()  # each value, and its label to translate
    free: Free | None = None


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    help: str
    options: tuple[Option, ...] = ()
    public: bool = False  # its page is meant for the whole channel; a refusal never is
    asks_rank: bool = False  # `Caller.moderator` matters


def _named(names: "dict[str, str]") -> tuple[tuple[str, str], ...]:
    return tuple((str(value), label) for value, label in names.items())


def _numbers(*numbers: int) -> tuple[tuple[int, str], ...]:
    return tuple((number, str(number)) for number in numbers)


MODE = Option(mark("mode"), mark("Which game to play"), _named(MODE_NAMES))
PLAYERS = Option(mark("players"), mark("How many play, in a game that leaves the choice"), _numbers(2, 3, 4))
HANDS = Option(
    mark("hands"),
    mark("The match's length: hands won (Cabrero: lost), Guiñote's games or Subastado's rounds"),
    _numbers(*HANDS_TO_WIN),
)
TUTE = Option("tute", mark("Whether four reyes or four caballos (in Guiñote, sotas) win outright"))
ROOM = Option(mark("room"), mark("The room sets the stake and the points"), _named(ROOM_NAMES))
PACE = Option(mark("pace"), mark("Time for each move"), _named(PACE_NAMES))
LEVEL = Option(mark("level"), mark("How well the computers play"), _named(LEVEL_NAMES))
BY = Option(mark("by"), mark("What to rank by"), _named(MEASURE_NAMES))
PERIOD = Option(mark("period"), mark("All time, this month, this week or today"), _named(PERIOD_NAMES))
BOARD = Option(mark("where"), mark("Whose board"), (("here", mark("Here")), ("open", mark("Open club"))))
WINS_IN = Option(mark("mode"), mark("Count wins in one mode only"), MODE.choices)
INVITE = Option(mark("invite"), mark("In a private chat, open a lobby for friends to join by code"))
WHOSE = Option(mark("player"), mark("Someone else's profile"), free=Free.PERSON)
CODE = Option(mark("code"), mark("The invitation's code, such as ABCD-EFGH"), free=Free.TEXT)
FORMAT = Option(
    mark("format"),
    mark("How the tournament is played"),
    (("knockout", mark("Knock-out")), ("swiss", mark("Swiss"))),
)
RULES_OF = Option(mark("mode"), mark("Which game to explain"), MODE.choices)

COMMANDS = {
    command.name: command
    for command in (
        Command(mark("play"), mark("Open a table of Tute"), (MODE, PLAYERS, HANDS, TUTE, ROOM, PACE, INVITE)),
        Command(
            "solo", mark("Play at once against computers"), (MODE, PLAYERS, HANDS, TUTE, PACE, LEVEL, ROOM)
        ),
        Command(mark("learn"), mark("Learn by playing one short, guided hand")),
        Command(mark("join"), mark("Take a seat by invitation"), (CODE,)),
        Command(mark("find"), mark("Find opponents in any chat"), (MODE, PACE)),
        Command(mark("today"), mark("Play today's deal, the same for everyone"), asks_rank=True),
        Command(
            mark("tournament"),
            mark("Open a tournament's sign-up"),
            (MODE, PLAYERS, HANDS, TUTE, ROOM, PACE, FORMAT),
            asks_rank=True,
        ),
        Command(mark("hand"), mark("Show my hand again")),
        Command(mark("leave"), mark("Leave my table, or concede")),
        Command(
            mark("end"),
            mark("Propose to end my table. A moderator ends it at once, and loses if seated"),
            asks_rank=True,
        ),
        Command(mark("top"), mark("The leaderboard"), (BY, PERIOD, WINS_IN, BOARD), public=True),
        Command(mark("profile"), mark("My level, rating and record"), (WHOSE,), public=True),
        Command(mark("daily"), mark("Claim today's chips")),
        Command(mark("rules"), mark("How to play, with pictures"), (RULES_OF,)),
        Command(mark("settings"), mark("Language and defaults (moderators)"), asks_rank=True),
        Command(mark("me"), mark("My name or alias, reminders, pictures or words")),
        Command(mark("privacy"), mark("What I store, and how to reach my owner")),
        Command(mark("forget"), mark("Erase my name and standings")),
    )
}
