"""The ladder for one: the five rooms, against ever stronger computers."""

from functools import partial

from bot.features.ladder.handlers import Ladders, highest_offer, highest_rung, offer, playable_rooms
from bot.features.ladder.rules import LADDER, LadderRules, note_win, with_way_up
from bot.features.ladder.verbs import LadderVerb
from bot.language.words import mark
from bot.routing.commands import Command
from bot.routing.feature import Feature
from bot.routing.request import Request
from bot.routing.services import Services
from bot.routing.shortcuts import Section, Shortcut

COMMANDS: tuple[Command, ...] = ()


def feature(services: Services) -> Feature:
    ladders = Ladders(services)

    async def can_climb(request: Request) -> bool:
        return bool(await playable_rooms(services, request))

    return Feature(
        shortcuts=(
            Shortcut(
                "ladder",
                mark("The ladder"),
                Section.PLAY,
                run=partial(highest_offer, services),
                offered=can_climb,
            ),
        ),
        buttons={LadderVerb.LADDER_HAND: ladders.play},
        kinds={LADDER: LadderRules(ladders.climb_at, services.thinker, services.rng)},
        on_table_end=note_win,
        decorate=partial(with_way_up, ladders.climb_at),
        profile_note=highest_rung,
        offer_solo=partial(offer, services),
    )
