"""What the practice page says and offers around the tables' own screens."""

from dataclasses import dataclass

from bot.handlers.commands import HANDS, LEVEL, MODE, PACE, PLAYERS, TUTE, Option
from bot.language.text import text_of
from bot.language.words import Words
from bot.model.names import MODE_GOALS, MODE_NAMES
from bot.model.options import Pace, Value
from bot.teaching.lessons import cover
from bot.ui.screen import Screen
from engine.modes import Mode
from engine.players import Level

OFFERED = frozenset({"solo", "hand", "leave", "rules", "profile"})

# Nobody is kept waiting here, so the clock is as slow as it goes.
DEFAULTS: dict[str, Value] = {PACE.name: Pace.SLOW.value}

_CHOSEN: dict[str, Value] = {MODE.name: Mode.HABANERO, LEVEL.name: Level.NORMAL, HANDS.name: 1, **DEFAULTS}


@dataclass(frozen=True, slots=True)
class Choice:
    value: Value
    label: str
    note: str = ""
    modes: tuple[str, ...] = tuple(MODE_NAMES)  # those in which it can be chosen


@dataclass(frozen=True, slots=True)
class Field:
    """One option of the `solo` command."""

    name: str
    label: str
    choices: tuple[Choice, ...]
    default: Value
    advanced: bool


def form(w: Words) -> tuple[Field, ...]:
    fields = []
    for option in (MODE, PLAYERS, HANDS, TUTE, PACE, LEVEL):
        choices = _choices(w, option)
        label = w("Players") if option is PLAYERS else w(option.help)
        default = _CHOSEN.get(option.name, choices[0].value)
        fields.append(Field(option.name, label, choices, default, advanced=option in (HANDS, TUTE, PACE)))
    return tuple(fields)


def _choices(w: Words, option: Option) -> tuple[Choice, ...]:
    if option is MODE:
        return tuple(Choice(mode, w(name), w(MODE_GOALS[Mode(str(mode))])) for mode, name in option.choices)
    if option is PLAYERS:
        return tuple(
            Choice(
                count,
                label,
                modes=tuple(mode for mode in map(Mode, MODE_NAMES) if count in mode.player_counts),
            )
            for count, label in option.choices
        )
    if not option.choices:
        return Choice(True, w("Yes")), Choice(False, w("No"))
    return tuple(Choice(value, w(label)) for value, label in option.choices)


def welcome(w: Words) -> Screen:
    text = w("Practise Spain's classic card game against the computer. New to it? Start with the rules.")
    return Screen(text_of(text), *cover(w))


def unnamed(w: Words) -> str:
    return w("Guest")


def labels(w: Words) -> dict[str, str]:
    return {
        "title": w("Tute: practice table"),
        "new": w("New match"),
        "rules": w("Rules"),
        "profile": w("Profile"),
        "language": w("Language"),
        "name": w("Your name"),
        "unnamed": unnamed(w),
        "more": w("More options"),
        "deal": w("Deal the cards"),
        "back": w("Back to the table"),
        "concedes": w("Dealing again gives up the match that you are playing."),
        "close": w("Close"),
        "described": w("The picture in words"),
        "offline": w("The game has stopped. Start it again and this page will carry on."),
    }
