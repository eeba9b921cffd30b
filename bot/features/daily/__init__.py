"""The daily deal: one hand of Habanero a day, the same for everyone."""

from functools import partial

from bot.features.daily.days import POST, Days, erase_old_days
from bot.features.daily.handlers import DailyDeals
from bot.features.daily.store import tries
from bot.features.daily.table import DAILY, DailyRules, follow
from bot.features.daily.verbs import DailyVerb
from bot.language.words import mark
from bot.routing.commands import Command
from bot.routing.feature import Feature
from bot.routing.services import Services
from bot.routing.shortcuts import Section, Shortcut
from bot.store.bulletins import BulletinKind

COMMANDS = (Command(mark("today"), mark("Play today's deal, the same for everyone"), asks_moderator=True),)


def feature(services: Services) -> Feature:
    days = Days(
        services.db, services.thinker, services.bulletins, services.clock, services.rng, services.tasks
    )
    deals = DailyDeals(services, days)
    return Feature(
        shortcuts=(Shortcut("today", mark("Today's deal"), Section.FRONT),),
        commands={"today": partial(deals.today, resume=True)},
        buttons={
            DailyVerb.TODAY_HAND: lambda request: deals.today(request, resume=request.word(0) == "resume"),
            DailyVerb.TODAY: deals.page,
            DailyVerb.TODAY_APART: deals.page,
        },
        kinds={DAILY: DailyRules(services.db, services.tables, days)},
        bulletins={POST: BulletinKind(deals.render_post)},
        on_table_change=follow,
        erase=tries.erase,
        sweep=lambda tx, now: erase_old_days(tx, days.today),
        resume=days.alarm.ring,
    )
