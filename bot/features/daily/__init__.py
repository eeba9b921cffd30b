"""The daily deal: one hand of Habanero a day, the same for everyone."""

from functools import partial

from bot.features.daily import profile
from bot.features.daily.days import Days, erase_old_days, void_seen_deals
from bot.features.daily.handlers import DailyDeals
from bot.features.daily.posts import POST, Posts
from bot.features.daily.reminders import REMINDER, DailyReminders
from bot.features.daily.store import reminders as stored_reminders
from bot.features.daily.store import tries
from bot.features.daily.table import DAILY, DailyRules, follow
from bot.features.daily.verbs import DailyVerb
from bot.language.words import mark
from bot.model.people import PersonId
from bot.routing.commands import Command
from bot.routing.feature import Feature
from bot.routing.services import Services
from bot.routing.shortcuts import Section, Shortcut
from bot.store.bulletins import BulletinKind
from bot.store.database import Transaction
from bot.store.moving import CommunityMove

COMMANDS = (Command(mark("today"), mark("Play today's deal, the same for everyone"), asks_moderator=True),)


def feature(services: Services) -> Feature:
    posts, reminders = Posts(services), DailyReminders(services)
    days = Days(services, on_close=posts.alarm.ring)
    deals = DailyDeals(services, days, posts, reminders)

    def resume() -> None:
        for alarm in (days.alarm, posts.alarm, reminders.alarm):
            alarm.ring()

    return Feature(
        shortcuts=(
            Shortcut("today", mark("Today's deal"), Section.FRONT),
            Shortcut("ranking", mark("Daily ranking"), run=deals.ranking, offered=deals.is_dealt),
        ),
        commands={"today": deals.command},
        buttons={
            DailyVerb.TODAY_HAND: deals.play_button,
            DailyVerb.TODAY: deals.page,
            DailyVerb.TODAY_APART: deals.page,
        },
        kinds={DAILY: DailyRules(services, days, reminders)},
        bulletins={
            POST: BulletinKind(posts.render),
            REMINDER: BulletinKind(reminders.render, reminders.refused),
        },
        on_table_change=follow,
        profile=partial(profile.part, services),
        erase=_erase,
        move=_move,
        sweep=lambda tx, now: erase_old_days(tx, days.today),
        restored=void_seen_deals,
        resume=resume,
    )


async def _erase(tx: Transaction, person: PersonId) -> None:
    await tries.erase(tx, person)
    await stored_reminders.erase(tx, person)


async def _move(tx: Transaction, move: CommunityMove) -> None:
    await move.rows(tx, "daily_members")
    for table in ("daily_channels", "daily_reminders"):
        await move.rows(tx, table, has_channel=True)
