"""Knock-outs, Swiss tournaments and leagues.

`model`, `signup`, `rounds` and the formats are pure rules. `Repository` stores a change with its chips and
its bulletins, and `Director` does what is due by itself.
"""

from functools import partial

from bot.features.tournaments import store, trophies
from bot.features.tournaments.access import Access
from bot.features.tournaments.announcer import Announcer
from bot.features.tournaments.command import COMMAND
from bot.features.tournaments.director import Director
from bot.features.tournaments.eligibility import Eligibility
from bot.features.tournaments.entry import Joining
from bot.features.tournaments.handlers import Handlers
from bot.features.tournaments.hooks import Hooks
from bot.features.tournaments.model import TOURNAMENT
from bot.features.tournaments.opening import Opening
from bot.features.tournaments.renderers import Renderers
from bot.features.tournaments.repository import Repository
from bot.features.tournaments.venues import Venues
from bot.features.tournaments.verbs import TournamentVerb
from bot.language.words import mark
from bot.routing.feature import Feature
from bot.routing.services import Services
from bot.routing.shortcuts import Section, Shortcut

COMMANDS = (COMMAND,)


def feature(services: Services) -> Feature:
    db, access = services.db, Access(services.clock)
    repository = Repository(db, services.clock, Announcer(services.bulletins), Eligibility(services.gate))
    venues = Venues(db, services.surfaces, services.languages)
    director, hooks = Director(services, repository, venues), Hooks(db, repository)
    opening, entry = Opening(services, repository, access), Joining(services, repository, venues)
    handlers, renderers = (
        Handlers(services, repository, access, entry),
        Renderers(db, repository, services.links),
    )
    return Feature(
        commands={"tournament": opening.command},
        buttons={
            TournamentVerb.TOURNAMENT: handlers.press,
            TournamentVerb.TOURNAMENT_HAND: handlers.hand,
            TournamentVerb.TOURNAMENT_APART: handlers.apart,
        },
        shortcuts=(
            Shortcut(
                "tournament", mark("Tournament"), Section.PLAY, offered=opening.is_offered, takes_mode=True
            ),
        ),
        kinds={TOURNAMENT: renderers},
        bulletins=renderers.bulletin_kinds(hooks),
        on_table_change=hooks.table_changed,
        on_table_end=hooks.table_ended,
        on_table_set_aside=hooks.table_set_aside,
        on_result_void=hooks.result_voided,
        on_choices_change=hooks.choices_changed,
        on_chats_lost=hooks.chats_lost,
        profile=partial(trophies.on_profile, db),
        chips_held=store.at_stake,
        rivals=hooks.rivals,
        use_code=entry.by_code,
        stop_waiting=handlers.leave_command,
        erase=hooks.erase,
        move=hooks.move,
        restored=hooks.restored,
        sweep=hooks.sweep,
        resume=director.resume,
    )
