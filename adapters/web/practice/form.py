"""The form that starts a match: the options of `solo`, and the house rules."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from bot.language.words import Words
from bot.model.names import HOUSE_RULE_HELP, HOUSE_RULE_NAMES, IN_A_LINE, MODE_NAMES, match_length, mode_name
from bot.model.options import Options, Value
from bot.routing.commands import HANDS, LEVEL, MODE, PLAYERS, TUTE
from engine.modes import Mode
from engine.players import Level
from engine.rules import HouseRule

_FIRST = Mode.HABANERO  # as in `solo`
_MODES = (_FIRST, *(mode for mode in map(Mode, MODE_NAMES) if mode is not _FIRST))


class FieldLook(StrEnum):
    GAMES = "games"  # a list, with a line on each
    ROW = "row"
    SWITCH = "switch"


@dataclass(frozen=True, slots=True)
class Choice:
    value: Value
    label: str
    note: str = ""
    modes: tuple[str, ...] = _MODES  # those in which it can be chosen
    aside: str = ""


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    label: str
    choices: tuple[Choice, ...]
    default: Value
    usual: dict[str, Value]  # in each game
    advanced: bool
    look: FieldLook
    note: str


def form(w: Words) -> tuple[Field, ...]:
    games = (Choice(m, mode_name(w, m), w(IN_A_LINE[m]), aside=_for_how_many(w, m)) for m in _MODES)
    counts = _by_game(lambda mode: ((n, str(n)) for n in sorted(mode.player_counts)))
    levels = (Choice(level, w(label)) for level, label in LEVEL.choices)
    numbers = [int(n) for n, _ in HANDS.choices]
    lengths = _by_game(lambda mode: ((n, match_length(w, mode.rules(), n)) for n in numbers))
    with_tute = tuple(mode for mode in _MODES if mode.allows_tute)
    tute = w("Four reyes or four caballos (in Guiñote, sotas) win outright.")
    return (
        _field(MODE.name, w(MODE.help), games, lambda _: _FIRST, look=FieldLook.GAMES),
        _field(PLAYERS.name, w("Players"), counts, lambda mode: Options.usual(mode).players),
        _field(LEVEL.name, w("Computers"), levels, lambda _: Level.NORMAL),
        _field(HANDS.name, w("Match length"), lengths, lambda mode: mode.usual_hands, advanced=True),
        _switch(w, TUTE.name, w("Tute call"), tute, with_tute, lambda m: Options.usual(m).tute),
        *(_house_rule(w, rule) for rule in HouseRule),
    )


def options_in(w: Words, given: Mapping[str, Value]) -> Options:
    """The match that a filled form would start. What the game does not offer gives way to the usual."""
    mode = next((mode for mode in _MODES if mode == given.get(MODE.name)), _FIRST)
    chosen: dict[str, Value] = {}
    for field in form(w):
        offered = [choice.value for choice in field.choices if mode in choice.modes]
        chosen[field.name] = next((v for v in offered if v == given.get(field.name)), field.usual[mode])
    house = frozenset(rule for rule in HouseRule if chosen[rule])
    return Options(
        mode, int(chosen[PLAYERS.name]), int(chosen[HANDS.name]), bool(chosen[TUTE.name]), house=house
    )


def _for_how_many(w: Words, mode: Mode) -> str:
    return w("For {n}", n=w.listed([str(n) for n in sorted(mode.player_counts)], either=True))


def _by_game(offered: Callable[[Mode], Iterable[tuple[int, str]]]) -> list[Choice]:
    """List each value and label once, with the games that offer it."""
    games = defaultdict(list)
    for mode in _MODES:
        for offer in offered(mode):
            games[offer].append(mode)
    return [Choice(value, label, modes=tuple(modes)) for (value, label), modes in sorted(games.items())]


def _house_rule(w: Words, rule: HouseRule) -> Field:
    modes = tuple(mode for mode in _MODES if rule in mode.house_rules)
    return _switch(w, rule, w(HOUSE_RULE_NAMES[rule]), w(HOUSE_RULE_HELP[rule]), modes, lambda _: False)


def _switch(
    w: Words, name: str, label: str, note: str, modes: tuple[Mode, ...], usual: Callable[[Mode], Value]
) -> Field:
    choices = (Choice(True, w("Yes"), modes=modes), Choice(False, w("No"), modes=modes))
    return _field(name, label, choices, usual, advanced=True, look=FieldLook.SWITCH, note=note)


def _field(
    name: str,
    label: str,
    choices: Iterable[Choice],
    usual: Callable[[Mode], Value],
    *,
    advanced: bool = False,
    look: FieldLook = FieldLook.ROW,
    note: str = "",
) -> Field:
    in_each: dict[str, Value] = {mode: usual(mode) for mode in _MODES}
    return Field(name, label, tuple(choices), usual(_FIRST), in_each, advanced, look, note)
