"""Leaderboards, profiles and the day's chips."""

from bot.features.boards.profiles import Profiles
from bot.features.boards.selection import MEASURE_NAMES
from bot.features.boards.top import Leaderboards
from bot.language.words import mark
from bot.ledger import daily_chips
from bot.ledger.periods import PERIOD_NAMES
from bot.routing.commands import MODE, Command, Free, Option, named_choices
from bot.routing.feature import Feature
from bot.routing.request import Request
from bot.routing.services import Services
from bot.routing.shortcuts import Section, Shortcut
from bot.ui.buttons import Verb

BY = Option(mark("by"), mark("What to rank by"), named_choices(MEASURE_NAMES))
PERIOD = Option(mark("period"), mark("All time, this month, this week or today"), named_choices(PERIOD_NAMES))
BOARD = Option(mark("where"), mark("Whose board"), (("here", mark("Here")), ("open", mark("Open club"))))
WINS_IN = Option(mark("mode"), mark("Count wins in one mode only"), MODE.choices)
WHOSE = Option(mark("player"), mark("Someone else's profile"), free=Free.PERSON)

COMMANDS = (
    Command(mark("top"), mark("The leaderboard"), (BY, PERIOD, WINS_IN, BOARD), public=True),
    Command(mark("profile"), mark("My rating, wins and last matches"), (WHOSE,), public=True),
    Command(mark("daily"), mark("Claim today's chips")),
)


def feature(services: Services) -> Feature:
    top, profiles = Leaderboards(services), Profiles(services)

    async def has_chips_due(request: Request) -> bool:
        if not await services.gate.may_play(services.db, request.who, request.community.id):
            return False
        return await daily_chips.are_due(services.db, request.community, request.who, services.clock.now())

    return Feature(
        shortcuts=(
            Shortcut("daily", mark("🪙 Today's chips"), Section.CLAIM, offered=has_chips_due),
            Shortcut("profile", mark("My profile"), Section.MY_GAMES),
            Shortcut("top", mark("Leaderboard")),
        ),
        commands={"top": top.command, "profile": profiles.command, "daily": profiles.claim_chips},
        buttons={Verb.TOP: top.press, Verb.PROFILE: profiles.press},
    )
