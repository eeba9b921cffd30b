"""The pages of a community's settings."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.features.account.verbs import AccountVerb
from bot.language.text import bold, join, lines, paragraphs
from bot.language.words import LANGUAGES, Words, mark
from bot.language.zones import zone_name
from bot.model.names import HOUSE_RULE_NAMES, MODE_NAMES, PACE_NAMES, mode_name, tick
from bot.model.options import Options
from bot.screens.zones import zone_question
from bot.store.communities import Community
from bot.ui.buttons import button_id
from bot.ui.screen import Button, Screen, Tone, in_rows
from engine.modes import Mode
from engine.rules import HANDS_TO_WIN

MENU = "menu"
SEASON = "season"
HOUSE = "house"
ZONE = "zone"


@dataclass(frozen=True, slots=True)
class _Setting:
    label: str
    help: str
    choices: dict[str, tuple[Any, str]]  # by its word in a button: the value, and its label to translate
    default: Any = None  # what holds until the community chooses

    def chosen(self, value: object) -> str:
        value = self.default if value is None else value
        return next((word for word, (choice, _) in self.choices.items() if choice == value), "auto")


_AUTOMATIC = {"auto": (None, mark("Automatic"))}
SWITCH = {"on": (True, mark("Switched on")), "off": (False, mark("Switched off"))}
# By the field of `Community` that each one sets.
SETTINGS = {
    "language": _Setting(
        mark("Language"),
        mark("The language of new tables and of the leaderboard. Each player's hand follows their own."),
        {**{code: (code, name) for code, name in LANGUAGES.items()}, **_AUTOMATIC},
    ),
    "mode": _Setting(
        mark("Mode"),
        mark("What a new table plays. Automatic is Classic pairs, and Habanero when playing solo."),
        {**{str(mode): (mode, label) for mode, label in MODE_NAMES.items()}, **_AUTOMATIC},
    ),
    "hands": _Setting(
        mark("Match length"),
        mark(
            "Hands to win, or to lose in Cabrero. If your mode is Guiñote or Subastado, its games or"
            " rounds. Automatic is 1, and a coto of 3 in Guiñote."
        ),
        {**{str(hands): (hands, str(hands)) for hands in HANDS_TO_WIN}, **_AUTOMATIC},
    ),
    "tute": _Setting(
        mark("Tute call"),
        mark(
            "Whether four reyes or four caballos (in Guiñote, sotas) win outright."
            " Automatic is on, except in Guiñote."
        ),
        {**SWITCH, **_AUTOMATIC},
    ),
    "pace": _Setting(
        mark("Pace"),
        mark("Time for each move"),
        {str(pace): (pace, label) for pace, label in PACE_NAMES.items()},
        Options().pace,
    ),
    "chips": _Setting(
        mark("Chips"),
        mark("Without chips, rooms open by level alone. Balances are kept, and pots in play are still paid."),
        SWITCH,
    ),
    "open_play": _Setting(
        mark("Other chats"),
        mark(
            "Whether people here can play with those of other servers and groups, by invitation or in the"
            " queue. Matches in progress go on."
        ),
        SWITCH,
    ),
}


def _button(label: str, community: Community, *arguments: object, tone: Tone = Tone.PLAIN) -> Button:
    return Button(label, button_id(AccountVerb.SETTINGS, community.id, *arguments), tone)


def menu_page(w: Words, community: Community, news: str = "") -> Screen:
    states = (
        w.rich(
            "{setting}: *{value}*",
            setting=w(s.label),
            value=w(s.choices[s.chosen(getattr(community, name))][1]),
        )
        for name, s in SETTINGS.items()
    )
    zone = zone_name(w, community.zone) if community.zone else w("Not chosen")
    text = paragraphs(
        join(" · ", (bold("⚙️ " + w("Settings")), w("Season {n}", n=community.season))),
        lines(
            *states,
            w.rich("{setting}: *{value}*", setting=w("House rules"), value=len(community.house)),
            w.rich("{setting}: *{value}*", setting=w("Time zone"), value=zone),
        ),
        news or w("A table starts with this game and these rules, and its host can change them."),
    )
    buttons = [_button(w(setting.label), community, name) for name, setting in SETTINGS.items()]
    pages = ((w("House rules"), HOUSE), (w("Time zone"), ZONE), (w("New season"), SEASON))
    buttons += (_button(label, community, page) for label, page in pages)
    return Screen(text, buttons=in_rows(buttons, 2))


def house_page(w: Words, community: Community) -> Screen:
    told, switches = [], []
    for rule, name in HOUSE_RULE_NAMES.items():
        on = rule in community.house
        games = [mode_name(w, mode) for mode in map(Mode, MODE_NAMES) if rule in mode.house_rules]
        where = w("every game") if len(games) == len(MODE_NAMES) else ", ".join(games)
        told.append(join(" ", (tick(on), w.rich("*{rule}*: {meaning}", rule=w(name), meaning=where))))
        tone = Tone.BLUE if on else Tone.PLAIN
        switches.append(_button(w(name), community, HOUSE, rule, "off" if on else "on", tone=tone))
    text = paragraphs(lines(*told), w("Each applies to the games named. A lobby explains them."))
    return Screen(text, buttons=(*in_rows(switches, 2), (_back(w, community),)))


def choices_page(w: Words, community: Community, name: str) -> Screen:
    setting = SETTINGS[name]
    chosen = setting.chosen(getattr(community, name))
    buttons = [
        _button(w(label), community, name, word, tone=Tone.BLUE if word == chosen else Tone.PLAIN)
        for word, (_, label) in setting.choices.items()
    ]
    state = w.rich("{setting}: *{value}*", setting=w(setting.label), value=w(setting.choices[chosen][1]))
    rows = in_rows(buttons, 3 if name == "hands" else 2)
    return Screen(paragraphs(state, w(setting.help)), buttons=(*rows, (_back(w, community),)))


def zone_page(w: Words, community: Community, now: float, page: str) -> Screen:
    asked = zone_question(w, now, partial(button_id, AccountVerb.SETTINGS, community.id, ZONE), page)
    return replace(asked, buttons=(*asked.buttons[:-1], (*asked.buttons[-1], _back(w, community))))


def season_page(w: Words, community: Community) -> Screen:
    season = community.season
    text = paragraphs(
        bold(w("Start season {n}?", n=season + 1)),
        w(
            "Ratings and the boards of XP and wins start afresh. Everyone keeps their level, rooms and"
            " chips, and season {n} can still be seen on the leaderboard. This can't be undone.",
            n=season,
        ),
    )
    start = _button(w("Begin season {n}", n=season + 1), community, SEASON, season, tone=Tone.RED)
    return Screen(text, buttons=((start, _back(w, community)),))


def _back(w: Words, community: Community) -> Button:
    return _button(w("‹ Back"), community, MENU)
