"""The lobby, its pages and the settings."""

from dataclasses import replace

from bot.features.account import settings_pages as settings
from bot.features.play import option_pages
from bot.features.play.chairs import call_screen
from bot.model.options import Options, Pace
from bot.model.people import Choices, PersonId, Place
from bot.model.progress import Ending
from bot.model.rooms import Room
from bot.model.table import Seat, Table
from bot.model.views import Display
from bot.screens.lobby import closed_screen, lobby_screen, own_lobby_screen
from bot.store.communities import Community
from bot.store.next_chairs import Spectator
from bot.tables.viewing import table_view
from engine.modes import Mode
from engine.players import Level
from engine.rules import HouseRule
from tests.rigs.phone import LONG_NAMES

PLACE = Place("bare", "1", "1")
PEOPLE = [
    Seat(PersonId("bare", str(n)), name, PLACE, choices=Choices(alias="Caballo Valiente 27"))
    for n, name in enumerate(LONG_NAMES)
]
HOST, GUEST = PEOPLE[0].person, PEOPLE[1].person
COMPUTERS = [
    Seat(name=name, level=level)
    for name, level in zip(("Lola", "Paco", "Curro"), reversed(Level), strict=False)
]
STAKES = {room: room.terms.stake for room in Room}


def view(options, seats, viewer=PLACE, **changes):
    seats = (*seats, None, None, None)[: options.players]
    return replace(
        table_view(Table(12345, 1, options, seats, HOST, (Display(PLACE, "en"),)), viewer), **changes
    )


def with_every_rule(mode):
    usual = Options.usual(mode)
    house = frozenset(mode.house_rules)
    return replace(usual, hands=6, tute=not usual.tute, house=house, room=Room.PRIORITY, pace=Pace.QUICK)


def samples(w):
    classic, unusual = Options(), with_every_rule(Mode.CLASSIC)
    private = {"has_display": False}
    rematch = {
        "stake": 10_000,
        "series": tuple(((name,), 12) for name in LONG_NAMES),
        "expected": ("", *LONG_NAMES[1:]),
    }
    community = Community(1, "bare", mode=Mode.CLASSIC, house=frozenset(HouseRule))
    screens = {
        "new": lobby_screen(w, view(classic, PEOPLE[:1])),
        "full": lobby_screen(w, view(classic, PEOPLE[:2] + COMPUTERS)),
        "rematch": lobby_screen(w, view(unusual, PEOPLE[:1], **rematch)),
        "full rematch": lobby_screen(w, view(unusual, PEOPLE, **rematch | {"expected": ()})),
        "private, host": own_lobby_screen(w, view(classic, PEOPLE[:1], HOST, **private)),
        "private, asked": own_lobby_screen(w, view(unusual, PEOPLE[:1], HOST, **private, asks_name=True)),
        "private, guest": own_lobby_screen(w, view(classic, PEOPLE[:2], GUEST, **private, asks_name=True)),
        "seated": own_lobby_screen(w, view(classic, PEOPLE[:2], GUEST, asks_name=True)),
        "closed": closed_screen(w, view(unusual, PEOPLE, ending=Ending.RESTORED)),
        "free chair": call_screen(w, 12345, Spectator(GUEST, LONG_NAMES[1], PLACE), 10_000),
        "options": option_pages.main_page(w, view(unusual, PEOPLE, HOST), tuple(Room)),
        "options, guest": option_pages.main_page(w, view(classic, PEOPLE[:2], GUEST), ()),
        "games": option_pages.games_page(w, view(Options.usual(Mode.BRISCA), PEOPLE[:1], HOST)),
        "pace": option_pages.pace_page(w, view(classic, PEOPLE[:1], HOST)),
        "rooms": option_pages.room_page(w, view(classic, PEOPLE[:1], HOST), tuple(Room)[:4], STAKES),
        "computers": option_pages.players_page(w, view(classic, PEOPLE[:1] + COMPUTERS, HOST), {}),
        "people": option_pages.players_page(w, view(classic, PEOPLE, HOST), dict.fromkeys(range(4), "ab12")),
        "settings": settings.menu_page(w, community),
        "settings, house rules": settings.house_page(w, community),
    }
    screens |= {f"settings, {name}": settings.choices_page(w, community, name) for name in settings.SETTINGS}
    for mode in Mode:
        table = view(with_every_rule(mode), PEOPLE[:1] + COMPUTERS[:1], HOST)
        screens[mode] = lobby_screen(w, table)
        screens[f"house rules, {mode}"] = option_pages.house_page(w, table, may_save=True)
        screens[f"length, {mode}"] = option_pages.length_page(w, table)
    return screens
