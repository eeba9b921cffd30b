"""The command and buttons of the daily deal."""

from dataclasses import replace

from bot.features.daily import boards, wording
from bot.features.daily.boards import BoardRequest
from bot.features.daily.days import Days
from bot.features.daily.posts import Posts
from bot.features.daily.reminders import DailyReminders
from bot.features.daily.review import DailyReviews
from bot.features.daily.store import deals, tries
from bot.features.daily.store import reminders as stored_reminders
from bot.features.daily.store.deals import DayDeal
from bot.features.daily.store.tries import Try
from bot.features.daily.table import DAILY
from bot.features.daily.wording import DailyPage
from bot.fixed_deals import playing
from bot.fixed_deals.tables import OwnTables
from bot.language.text import bold, lines
from bot.language.words import Refused
from bot.model.table import Table
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store.database import Transaction
from bot.ui.buttons import unknown_button
from bot.ui.reply import HandReply, Notice, PageReply, Reply, Toast
from bot.ui.screen import Screen, Tone


class DailyDeals:
    def __init__(self, services: Services, days: Days, posts: Posts, reminders: DailyReminders) -> None:
        self._db, self._gate, self._days = services.db, services.gate, days
        self._posts, self._reminders = posts, reminders
        self._tables, self._reviews = OwnTables(services, DAILY), DailyReviews(services, days)

    async def command(self, request: Request) -> Reply:
        if (unfinished := await self._yesterdays_try(request)) is None:
            return await self._play(request, self._days.today)
        w = request.w
        if await tries.counts(self._db, unfinished.table):
            state = w("You left yesterday's deal unfinished. It still counts, until 01:00 UTC.")
        else:
            state = w("You left yesterday's deal unfinished. You can still finish it, off the board.")
        finish = replace(wording.resume_button(w), label=w("Finish yesterday's"), tone=Tone.PLAIN)
        text = lines(bold("📅 " + wording.title(w, self._days.today)), state)
        return PageReply(Screen(text, buttons=((wording.play_button(w),), (finish,))))

    async def play_button(self, request: Request) -> Reply:
        unfinished = await self._yesterdays_try(request) if request.word(0) == wording.RESUME else None
        return await self._play(request, unfinished.day if unfinished else self._days.today)

    async def is_dealt(self, request: Request) -> bool:
        return await deals.find(self._db, self._days.today) is not None

    async def ranking(self, request: Request) -> Reply:
        return await self._board(request, DailyPage.DAY, request.community.id, self._days.today, 0)

    async def page(self, request: Request) -> Reply:
        match page := request.choice(0, DailyPage):
            case DailyPage.REVIEW:
                return await self._reviews.press(request)
            case DailyPage.POST:
                return await self._posts.press(request)
            case DailyPage.REMINDER:
                return await self._reminders.press(request)
        # A hand of a group's table may lie in the private chat. No other chat is shown a community's names.
        named = request.number(1)
        theirs = request.place.private and await tries.name_in(self._db, named, request.who)
        if request.number(2) > self._days.today:
            raise unknown_button()
        community = named if theirs else request.community.id
        return await self._board(request, page, community, request.number(2), request.number(3))

    async def _yesterdays_try(self, request: Request) -> Try | None:
        """The caller's unfinished try of yesterday, unless they have begun today's."""
        today = self._days.today
        own = await tries.since(self._db, request.who, today - 1)
        unfinished = own.get(today - 1) if today not in own else None
        return unfinished if unfinished and unfinished.margin is None else None

    async def _play(self, request: Request, day: int) -> Reply:
        person, w = request.caller.person, request.w
        await self._gate.require_play(self._db, person.id, request.community.id)
        async with self._tables.lock(person.id):
            if await tries.name_in(self._db, request.community.id, person.id) != person.name:
                async with self._db.transaction() as tx:
                    await tries.enlist(tx, request.community.id, person)
            if begun := (await tries.since(self._db, person.id, day)).get(day):
                if begun.margin is not None:
                    return await self._board(request, DailyPage.DAY, request.community.id, day, 0)
                if await self._tables.is_live(begun.table):
                    return HandReply(begun.table)
            stored = await deals.find(self._db, day)
            if (dealt := stored or await self._days.pick(day)) is None:
                waiting = w("You are the first today, and I am still picking the deal. Tap in a few seconds.")
                return PageReply(Screen(lines(waiting), buttons=((wording.play_button(w),),)))
            table = await self._open(request, dealt)
        if begun:
            return HandReply(table.id, Toast(w("Your try goes on where you left it.")))
        about = w("The same cards for everyone, and one try. Win by as many points as you can.")
        first = w("You are the first today, so I have just picked the deal.")
        return HandReply(table.id, Notice(about if stored else f"{first} {about}"))

    async def _open(self, request: Request, dealt: DayDeal) -> Table:
        await self._tables.close_all(request.who)
        begun = (await tries.since(self._db, request.who, dealt.day)).get(dealt.day)
        if begun and begun.margin is not None:
            raise Refused("You have just finished that deal. Ask again to see your result.")

        async def store(tx: Transaction, table: Table) -> None:
            # Again, since `forget` may have come between.
            await tries.enlist(tx, request.community.id, request.caller.person)
            await tries.seat(tx, dealt, request.who, table.id)
            await stored_reminders.note_answered(tx, request.who)

        hand = playing.replayed(dealt.deal, begun.actions if begun else "")
        table = await self._tables.open(request, dealt.day, hand, store)
        self._days.alarm.ring()
        return table

    async def _board(self, request: Request, which: DailyPage, community: int, day: int, page: int) -> Reply:
        can_post = request.caller.moderator and not request.place.private
        asked = BoardRequest(community, day, page, request.who, self._days.today, can_post)
        board = boards.day_board if which is DailyPage.DAY else boards.month_board
        return PageReply(await board(self._db, request.w, asked))
