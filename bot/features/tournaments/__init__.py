"""Knock-out and Swiss tournaments."""

from bot.features.tournaments.director import Director
from bot.features.tournaments.drawers import TournamentDrawers
from bot.features.tournaments.entry import TournamentEntry
from bot.features.tournaments.handlers import Tournaments
from bot.features.tournaments.model import TOURNAMENT
from bot.features.tournaments.prizes import Prizes, trophies_won
from bot.features.tournaments.register import Register
from bot.features.tournaments.store import at_stake
from bot.features.tournaments.venues import Venues
from bot.features.tournaments.verbs import TournamentVerb
from bot.language.words import mark
from bot.ledger.ledger import enrol
from bot.routing.commands import HANDS, MODE, PACE, PLAYERS, ROOM, TUTE, Command, Option
from bot.routing.feature import Feature
from bot.routing.request import Request
from bot.routing.services import Services
from bot.routing.shortcuts import Section, Shortcut

FORMAT = Option(
    mark("format"),
    mark("How the tournament is played"),
    (("knockout", mark("Knock-out")), ("swiss", mark("Swiss"))),
)

COMMANDS = (
    Command(
        mark("tournament"),
        mark("Open a tournament's sign-up"),
        (MODE, PLAYERS, HANDS, TUTE, ROOM, PACE, FORMAT),
        asks_moderator=True,
    ),
)


def feature(services: Services) -> Feature:
    db, clock = services.db, services.clock
    prizes, venues = Prizes(enrol), Venues(db, services.surfaces, services.languages)
    register = Register(db, clock, services.bulletins, prizes)
    director = Director(
        db, register, services.tables, venues, services.connected, clock, services.tasks, services.rng
    )
    entry = TournamentEntry(services, register, prizes, venues)
    handlers, screens = Tournaments(services, register, entry), TournamentDrawers(db, services.links)

    async def is_in_a_group(request: Request) -> bool:
        return not request.place.private

    return Feature(
        shortcuts=(
            Shortcut("tournament", mark("Tournament"), Section.PLAY, offered=is_in_a_group, takes_mode=True),
        ),
        commands={"tournament": handlers.command},
        buttons={
            TournamentVerb.TOURNAMENT: handlers.press,
            TournamentVerb.TOURNAMENT_HAND: handlers.hand,
            TournamentVerb.TOURNAMENT_APART: handlers.apart,
        },
        kinds={TOURNAMENT: screens},
        bulletins=screens.bulletin_kinds(register),
        on_table_change=register.table_changed,
        on_table_set_aside=register.table_set_aside,
        on_choices_change=register.redraw_for,
        profile_note=trophies_won,
        chips_held=at_stake,
        use_code=entry.by_code,
        stop_waiting=handlers.leave_command,
        erase=register.erase,
        sweep=handlers.sweep,
        resume=director.resume,
    )
