"""The ladder for one: the five rooms, against ever stronger computers."""

from functools import partial

from bot.features.ladder.handlers import Ladders, profile_part
from bot.features.ladder.rules import LADDER, LadderRules, with_way_up
from bot.features.ladder.verbs import LadderVerb
from bot.language.words import mark
from bot.routing.commands import Command
from bot.routing.feature import Feature
from bot.routing.services import Services
from bot.routing.shortcuts import Section, Shortcut

COMMANDS: tuple[Command, ...] = ()


def feature(services: Services) -> Feature:
    ladders = Ladders(services)
    shortcut = Shortcut(
        "ladder", mark("The ladder"), Section.PLAY, run=ladders.offer_highest, offered=ladders.can_climb
    )
    return Feature(
        shortcuts=(shortcut,),
        buttons={LadderVerb.LADDER_HAND: ladders.play},
        kinds={LADDER: LadderRules(services)},
        decorate=partial(with_way_up, services),
        profile=profile_part,
        offer_solo=ladders.offer,
    )
