"""Invitations, calls, a person's own choices, and the pages that ask which table."""

from dataclasses import replace
from random import Random

from bot.features.account.pages import language_page, me_page, privacy_page
from bot.features.calls import screens as call_screens
from bot.features.play import table_pages
from bot.model.options import Options, Pace
from bot.model.people import Choices, PersonId, Place
from bot.model.table import Seat, Table
from bot.model.views import Display
from bot.screens.phases import private_screen
from bot.tables.viewing import table_view
from engine.modes import Mode
from tests.rigs.phone import LONG_NAMES
from tests.rigs.sittings import sitting

NAMED = Choices(use_name=True, alias="Ruiseñor 123")
SEATS = tuple(
    Seat(PersonId("bare", str(n)), name, Place("bare", str(n), str(n)), choices=NAMED)
    for n, name in enumerate(LONG_NAMES[:4])
)
HOST = SEATS[0]
LOBBY = Table(12345, 1, Options(pace=Pace.SLOW), SEATS, HOST.person, code="ABCDEFGH")


def _out_of_reach(w):
    table = sitting(Mode.CLASSIC, 4, Random(0))
    table = replace(table, displays=(Display(HOST.place, "en"), Display(SEATS[2].place, "en", paused=True)))
    table = table.with_seat(table.turn, replace(table.taken[table.turn], place=SEATS[2].place, choices=NAMED))
    return private_screen(w, table_view(table, table.taken[table.turn - 1].person))


def samples(w):
    tables = [table_view(replace(LOBBY, id=LOBBY.id + n), HOST.person) for n in range(table_pages.LISTED + 1)]
    note = w("🔕 I could not write to you in private, so your reminders are off.")
    reminder = call_screens.your_turn(w, LOBBY, reminder=True)
    return {
        "me": me_page(w, HOST.name, NAMED, reminders=True, group=1, note=note),
        "language": language_page(w, None),
        "out of reach": _out_of_reach(w),
        "privacy": privacy_page(w, "owner@example.org"),
        "lobby full": call_screens.addressed(
            w, call_screens.lobby_full(w, LOBBY, 100), LOBBY, SEATS, HOST.place
        ),
        "reminder": call_screens.addressed(w, reminder, LOBBY, [HOST], replace(HOST.place, private=True)),
        "which to leave": table_pages.which_table(w, table_pages.Purpose.LEAVE, tables),
        "which to end": table_pages.which_table(w, table_pages.Purpose.MODERATE, tables),
        "stake": table_pages.stake_warning(w, LOBBY.id, 10_000, "t1:quit:1:sure"),
    }
