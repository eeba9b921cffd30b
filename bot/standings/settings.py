"""A community's settings, for its moderators."""

from dataclasses import dataclass, replace
from typing import Any

from bot.ask import Ask, unknown_button
from bot.buttons import Verb, button_id
from bot.clock import Clock
from bot.names import MODE_NAMES, PACE_NAMES
from bot.screen import Button, Reply, Screen, Tone
from bot.store import communities
from bot.store.communities import Community
from bot.store.database import Database
from bot.store.standings import boards
from bot.tables.table import Options
from bot.text import bold, join, lines, paragraphs
from bot.words import LANGUAGES, Refused, Words, mark
from engine.match import HANDS_TO_WIN

_MENU = "menu"
_SEASON = "season"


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
        mark("Hands to win"),
        mark("Hands needed to win the match"),
        {str(hands): (hands, str(hands)) for hands in HANDS_TO_WIN},
        Options().hands,
    ),
    "tute": _Setting(
        mark("Tute call"), mark("Whether four reyes or four caballos win the hand"), _SWITCH, Options().tute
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
}


class Settings:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock

    async def command(self, ask: Ask) -> Reply:
        _require_moderator(ask)
        return Reply(page=_menu(ask.w, ask.community))

    async def press(self, ask: Ask) -> Reply:
        """The arguments: the community, a setting or page, and the choice if one is made."""
        _require_moderator(ask)
        if ask.number(0) != ask.community.id:
            raise Refused("These settings belong to another place. Open them again here.")
        w, what, choosing = ask.w, ask.word(1), len(ask.arguments) > 2
        if what == _MENU:
            return Reply(page=_menu(w, ask.community))
        if what == _SEASON:
            return await self._new_season(ask) if choosing else Reply(page=_season(w, ask.community))
        if what not in _SETTINGS or (choosing and ask.word(2) not in _SETTINGS[what].choices):
            raise unknown_button()
        if not choosing:
            return Reply(page=_choices(w, ask.community, what))
        value, _ = _SETTINGS[what].choices[ask.word(2)]
        async with self._db.transaction() as tx:
            # Read again, or two moderators at once would undo each other.
            community = replace(await communities.by_id(tx, ask.community.id), **{what: value})
            await communities.save(tx, community)
        return Reply(toast=w("Saved."), page=_menu(w, community))

    async def _new_season(self, ask: Ask) -> Reply:
        async with self._db.transaction() as tx:
            community = await communities.by_id(tx, ask.community.id)
            if ask.number(2) != community.season:
                raise Refused("Season {n} has already begun.", n=community.season)
            await boards.archive(tx, community.id, community.season, self._clock.now())
            community = replace(community, season=community.season + 1)
            await communities.save(tx, community)
        news = ask.w("Season {n} has begun.", n=community.season)
        return Reply(toast=news, page=_menu(ask.w, community, news))


def _require_moderator(ask: Ask) -> None:
    if not (ask.caller.moderator or ask.caller.place.private):
        raise Refused("Only a moderator can change the settings.")


def _button(label: str, community: Community, *arguments: object, tone: Tone = Tone.PLAIN) -> Button:
    return Button(label, button_id(Verb.SETTINGS, community.id, *arguments), tone)


def _in_rows(buttons: list[Button], width: int) -> list[tuple[Button, ...]]:
    return [tuple(buttons[start : start + width]) for start in range(0, len(buttons), width)]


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
        lines(*states),
        news or w("Mode, hands, Tute call and pace are defaults: each table can choose its own."),
    )
    buttons = [_button(w(setting.label), community, name) for name, setting in _SETTINGS.items()]
    return Screen(text, buttons=(*_in_rows(buttons, 2), (_button(w("New season"), community, _SEASON),)))


def _choices(w: Words, community: Community, name: str) -> Screen:
    setting = _SETTINGS[name]
    chosen = setting.chosen(getattr(community, name))
    buttons = [
        _button(w(label), community, name, word, tone=Tone.BLUE if word == chosen else Tone.PLAIN)
        for word, (_, label) in setting.choices.items()
    ]
    state = w.rich("{setting}: *{value}*", setting=w(setting.label), value=w(setting.choices[chosen][1]))
    rows = _in_rows(buttons, 3 if name == "hands" else 2)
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
