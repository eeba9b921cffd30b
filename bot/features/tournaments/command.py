"""Declares the `tournament` command, and finds its options in a typed sentence."""

import re
from collections.abc import Callable

from bot.features.tournaments import time_words, when
from bot.features.tournaments.wording import FORMAT_NAMES
from bot.language.words import mark
from bot.model.options import Value
from bot.routing.commands import HANDS, MODE, PACE, PLAYERS, ROOM, TUTE, Command, Free, Option, named_choices

SWISS_ROUNDS = range(2, 13)
MATCH_DAYS = range(1, 15)

_Found = tuple[Value, str] | None


def _without(text: str, found: re.Match[str]) -> str:
    return f"{text[: found.start()]} {text[found.end() :]}"


def _find_name(text: str) -> _Found:
    found = re.search(r'["“«„]([^"“”«»]+)["”»“]', text)
    return (found[1], _without(text, found)) if found else None


def _find_count(units: str) -> Callable[[str], _Found]:
    def find(text: str) -> _Found:
        found = re.search(
            rf"(?<![\w:/])(?<!\bin )(?<!\ben )(?<!dans )(?<!dentro de )(\d\d?)\s*(?:{units})\b",
            time_words.folded(text),
        )
        return (int(found[1]), _without(text, found)) if found else None

    return find


def _find_cotos(text: str) -> _Found:
    found = re.search(r"\b(?:(?:2|two|dos|deux)[\s-]*)?cotos\b", time_words.folded(text))
    return (True, _without(text, found)) if found else None


def find_weekly(text: str) -> _Found:
    found = time_words.WEEKLY.search(time_words.folded(text))
    return (True, _without(text, found)) if found else None


def _find_when(text: str) -> _Found:
    return (found.words, found.other_words) if (found := when.find(text)) else None


def _counts(numbers: range) -> tuple[tuple[int, str], ...]:
    return tuple((number, str(number)) for number in numbers)


# They take their words from a sentence in this order, so that a name may hold a day or a number.
_OWN_OPTIONS = (
    Option(mark("name"), mark("The tournament's name"), free=Free.TEXT, find=_find_name),
    Option(mark("weekly"), mark("Hold it every week, at the same time"), find=find_weekly),
    Option(
        mark("rounds"),
        mark("How many rounds a Swiss tournament has"),
        _counts(SWISS_ROUNDS),
        find=_find_count("rounds?|rondas?|rondes?|tours?"),
    ),
    Option(
        mark("days"),
        mark("How many days each round of a league lasts"),
        _counts(MATCH_DAYS),
        find=_find_count("days?|dias?|jours?"),
    ),
    Option("cotos", mark("Play Guiñote to two cotos"), find=_find_cotos),
    Option(mark("when"), mark("When it starts, such as “friday 21:00”"), free=Free.TEXT, find=_find_when),
)
_FORMAT = Option(mark("format"), mark("How the tournament is played"), named_choices(FORMAT_NAMES))

COMMAND = Command(
    mark("tournament"),
    mark("Open a tournament's sign-up"),
    (MODE, PLAYERS, HANDS, TUTE, ROOM, PACE, _FORMAT, *_OWN_OPTIONS),
    asks_moderator=True,
)
