"""A community's settings, for its moderators."""

from dataclasses import dataclass, replace
from typing import Any

from bot.handlers.request import Handlers, Request
from bot.handlers.services import Services
from bot.language.text import bold, join, lines, paragraphs
from bot.language.words import LANGUAGES, Refused, Words, mark
from bot.model.names import HOUSE_RULE_NAMES, MODE_NAMES, PACE_NAMES, mode_name
from bot.model.options import Options
from bot.screens.lobby_pages import tick
from bot.store import communities
from bot.store.communities import Community
from bot.store.standings import boards
from bot.ui.buttons import Verb, button_id, unknown_button
from bot.ui.reply import PageReply, Reply
from bot.ui.screen import Button, Screen, Tone, in_rows
from engine.match import HANDS_TO_WIN
from engine.modes import Mode
from engine.rules import HouseRule

_MENU = "menu"
_SEASON = "season"
_HOUSE = "house"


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
_SWITCH = {"on": (True, mark("Switched on")), "off": (False, mark("Switched off"))}
# By the field of `Community` that each one sets.
_SETTINGS = {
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
        {**_SWITCH, **_AUTOMATIC},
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
        _SWITCH,
    ),
    "open_play": _Setting(
        mark("Other chats"),
        mark(
            "Whether people here can play with those of other servers and groups, by invitation or in the"
            " queue. Matches in progress go on."
        ),
        _SWITCH,
    ),
}


class CommunitySettings(Handlers):
    def __init__(self, services: Services) -> None:
        self._db, self._clock = services.db, services.clock
        self.commands = {"settings": self.command}
        self.buttons = {Verb.SETTINGS: self.press}

    async def command(self, request: Request) -> Reply:
        require_moderator(request)
        return PageReply(_menu(request.w, request.community))

    async def press(self, request: Request) -> Reply:
        """The arguments: the community, a setting or page, and the choice if one is made."""
        require_moderator(request)
        if request.number(0) != request.community.id:
            raise Refused("These settings belong to another place. Open them again here.")
        w, what, choosing = request.w, request.word(1), len(request.arguments) > 2
        if what == _MENU:
            return PageReply(_menu(w, request.community))
        if what == _SEASON:
            return await self._new_season(request) if choosing else PageReply(_season(w, request.community))
        if what == _HOUSE:
            return (
                await self._set_house_rule(request) if choosing else PageReply(_house(w, request.community))
            )
        if what not in _SETTINGS or (choosing and request.word(2) not in _SETTINGS[what].choices):
            raise unknown_button()
        if not choosing:
            return PageReply(_choices(w, request.community, what))
        value, _ = _SETTINGS[what].choices[request.word(2)]
        async with self._db.transaction() as tx:
            # Read again, or two moderators at once would undo each other.
            community = replace(await communities.by_id(tx, request.community.id), **{what: value})
            await communities.save(tx, community)
        return PageReply(_menu(w, community), toast=w("Saved."))

    async def _set_house_rule(self, request: Request) -> Reply:
        rule, switch = request.choice(2, HouseRule), request.word(3)
        if switch not in _SWITCH:
            raise unknown_button()
        async with self._db.transaction() as tx:
            community = await communities.by_id(tx, request.community.id)
            house = community.house | {rule} if switch == "on" else community.house - {rule}
            community = replace(community, house=house)
            await communities.save(tx, community)
        return PageReply(_house(request.w, community), toast=request.w("Saved."))

    async def _new_season(self, request: Request) -> Reply:
        async with self._db.transaction() as tx:
            community = await communities.by_id(tx, request.community.id)
            if request.number(2) != community.season:
                raise Refused("Season {n} has already begun.", n=community.season)
            await boards.archive(tx, community.id, community.season, self._clock.now())
            community = replace(community, season=community.season + 1)
            await communities.save(tx, community)
        news = request.w("Season {n} has begun.", n=community.season)
        return PageReply(_menu(request.w, community, news), toast=news)


def require_moderator(request: Request) -> None:
    if not (request.caller.moderator or request.place.private):
        raise Refused("Only a moderator can change the settings.")


def _button(label: str, community: Community, *arguments: object, tone: Tone = Tone.PLAIN) -> Button:
    return Button(label, button_id(Verb.SETTINGS, community.id, *arguments), tone)


def _menu(w: Words, community: Community, news: str = "") -> Screen:
    states = (
        w.rich(
            "{setting}: *{value}*",
            setting=w(s.label),
            value=w(s.choices[s.chosen(getattr(community, name))][1]),
        )
        for name, s in _SETTINGS.items()
    )
    text = paragraphs(
        join(" · ", (bold("⚙️ " + w("Settings")), w("Season {n}", n=community.season))),
        lines(*states, w.rich("{setting}: *{value}*", setting=w("House rules"), value=len(community.house))),
        news or w("A table starts with this game and these rules, and its host can change them."),
    )
    buttons = [_button(w(setting.label), community, name) for name, setting in _SETTINGS.items()]
    buttons += _button(w("House rules"), community, _HOUSE), _button(w("New season"), community, _SEASON)
    return Screen(text, buttons=in_rows(buttons, 2))


def _house(w: Words, community: Community) -> Screen:
    told, switches = [], []
    for rule, name in HOUSE_RULE_NAMES.items():
        on = rule in community.house
        games = [mode_name(w, mode) for mode in map(Mode, MODE_NAMES) if rule in mode.house_rules]
        where = w("every game") if len(games) == len(MODE_NAMES) else ", ".join(games)
        told.append(join(" ", (tick(on), w.rich("*{rule}*: {meaning}", rule=w(name), meaning=where))))
        tone = Tone.BLUE if on else Tone.PLAIN
        switches.append(_button(w(name), community, _HOUSE, rule, "off" if on else "on", tone=tone))
    text = paragraphs(lines(*told), w("Each applies to the games named. A lobby explains them."))
    return Screen(text, buttons=(*in_rows(switches, 2), (_back(w, community),)))


def _choices(w: Words, community: Community, name: str) -> Screen:
    setting = _SETTINGS[name]
    chosen = setting.chosen(getattr(community, name))
    buttons = [
        _button(w(label), community, name, word, tone=Tone.BLUE if word == chosen else Tone.PLAIN)
        for word, (_, label) in setting.choices.items()
    ]
    state = w.rich("{setting}: *{value}*", setting=w(setting.label), value=w(setting.choices[chosen][1]))
    rows = in_rows(buttons, 3 if name == "hands" else 2)
    return Screen(paragraphs(state, w(setting.help)), buttons=(*rows, (_back(w, community),)))


def _season(w: Words, community: Community) -> Screen:
    season = community.season
    text = paragraphs(
        bold(w("Start season {n}?", n=season + 1)),
        w(
            "Ratings and the boards of points and wins start afresh. Everyone keeps their level, rooms and"
            " chips, and season {n} can still be seen on the leaderboard. This can't be undone.",
            n=season,
        ),
    )
    start = _button(w("Begin season {n}", n=season + 1), community, _SEASON, season, tone=Tone.RED)
    return Screen(text, buttons=((start, _back(w, community)),))


def _back(w: Words, community: Community) -> Button:
    return _button(w("‹ Back"), community, _MENU)
