"""The command and buttons of the daily deal."""

import asyncio
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from bot.features.daily import boards, review, trial, wording
from bot.features.daily.boards import BoardRequest
from bot.features.daily.days import Days
from bot.features.daily.store import channels, deals, tries
from bot.features.daily.store.deals import DayDeal
from bot.features.daily.table import DAILY, spec_for
from bot.features.daily.wording import DailyPage
from bot.language.text import lines
from bot.language.words import Refused, Words
from bot.model.names import permission_names
from bot.model.people import PICTURE_PERMISSIONS, PersonId
from bot.model.progress import Ending
from bot.model.table import Table
from bot.routing.request import Request
from bot.routing.services import Services
from bot.runtime.recall import Recall
from bot.runtime.thinking import NoAnswer
from bot.store import communities
from bot.store.bulletins import Bulletin
from bot.store.database import Transaction
from bot.tables import lobby, play
from bot.tables.tables import NoSuchTable
from bot.ui.buttons import unknown_button
from bot.ui.reply import HandReply, Notice, PageReply, Reply, Toast
from bot.ui.screen import Screen


class DailyDeals:
    def __init__(self, services: Services, days: Days) -> None:
        self._db = services.db
        self._tables, self._seats = services.tables, services.seats
        self._days = days
        self._thinker = services.thinker
        self._chances: Recall[tuple[float, ...]] = Recall(most=256)
        self._asking: WeakValueDictionary[PersonId, asyncio.Lock] = WeakValueDictionary()

    async def today(self, request: Request, *, resume: bool) -> Reply:
        person, today, w = request.caller.person, self._days.today, request.w
        async with self._asking.setdefault(person.id, asyncio.Lock()):  # a double tap must open one table
            if await tries.name_in(self._db, request.community.id, person.id) != person.name:
                async with self._db.transaction() as tx:
                    await tries.enlist(tx, request.community.id, person)
            own = await tries.since(self._db, person.id, today - 1)
            broken_off = today not in own and today - 1 in own and own[today - 1].margin is None
            day = today - 1 if resume and broken_off else today
            if begun := own.get(day):
                if begun.margin is not None:
                    return await self._board(request, DailyPage.DAY, request.community.id, day, 0)
                if (table := await self._tables.find(begun.table)) and not table.ending:
                    return HandReply(table.id)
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
        for older in await self._tables.live_with(request.who):
            if older.kind == DAILY:
                with suppress(NoSuchTable):
                    await self._tables.change(older.id, partial(play.close, ending=Ending.DESERTED))
        # Read now that its table has closed, so that no move is missed.
        begun = (await tries.since(self._db, request.who, dealt.day)).get(dealt.day)
        seat = await self._seats.seat(request.caller.person, request.place, request.public_w.language)

        async def note(tx: Transaction, table: Table) -> None:
            # Again, since `forget` may have come between.
            await tries.enlist(tx, request.community.id, request.caller.person)
            await tries.seat(tx, dealt, request.who, table.id)

        if begun and begun.margin is not None:
            raise Refused("You have just finished that deal. Ask again to see your result.")
        table = await self._tables.open(spec_for(dealt, seat, begun.actions if begun else ""), note)
        self._days.alarm.ring()
        return table

    async def page(self, request: Request) -> Reply:
        match page := request.choice(0, DailyPage):
            case DailyPage.REVIEW:
                return await self._review(request)
            case DailyPage.POST:
                return await self._set_post(request)
        # A hand of a group's table may lie in the private chat. No other chat is shown a community's names.
        named = request.number(1)
        theirs = request.place.private and await tries.name_in(self._db, named, request.who)
        if request.number(2) > self._days.today:
            raise unknown_button()
        community = named if theirs else request.community.id
        return await self._board(request, page, community, request.number(2), request.number(3))

    async def _board(self, request: Request, which: DailyPage, community: int, day: int, page: int) -> Reply:
        asked = BoardRequest(community, day, page, request.who, self._days.today, not request.place.private)
        board = boards.day_board if which is DailyPage.DAY else boards.month_board
        return PageReply(await board(self._db, request.w, asked))

    async def _review(self, request: Request) -> Reply:
        table = await self._tables.get(request.number(1), request.caller)
        lobby.require_seat(table, request.who)
        dealt = await deals.find(self._db, table.event or 0) if table.kind == DAILY else None
        if dealt is None or table.match is None or not table.match.hand.over:
            raise Refused("A hand can be reviewed only once it is over.")
        hand = table.match.hand
        try:
            found = await review.differences(self._days.opponent, dealt, hand)
            chances = await self._chances.of(table.id, lambda: self._thinker.chances(review.milestones(hand)))
        except NoAnswer:
            raise Refused("The expert is busy. Ask again in a moment.") from None
        margin = trial.margin_of(hand)
        page = review.review_page(request.w, table.id, dealt, margin, found, chances, request.number(2))
        return PageReply(page, private=True)

    async def _set_post(self, request: Request) -> Reply:
        community, wish, today = request.community.id, request.word(1), self._days.today
        if request.place.private or not request.caller.moderator:
            raise Refused("Only a moderator can set the daily post, from the chat that is to have it.")
        if wish not in ("ask", "on", "off"):
            raise unknown_button()
        if wish == "on" and (missing := set(request.caller.missing) - PICTURE_PERMISSIONS):
            names = permission_names(request.w, [p for p in request.caller.missing if p in missing])
            raise Refused("To post here I need: {permissions}.", permissions=names)
        async with self._db.transaction() as tx:
            if wish == "on":
                await channels.choose(tx, community, request.place, request.public_w.language)
            elif wish == "off":
                await channels.switch_off(tx, community)
            chosen = await channels.find(tx, community)
        back = BoardRequest(community, today, 0, request.who, today, can_post=True)
        here = chosen == request.place
        return PageReply(boards.post_setting(request.w, back, here=here, elsewhere=bool(chosen) and not here))

    async def render_post(self, w: Words, bulletin: Bulletin) -> Screen | None:
        community = await communities.find(self._db, bulletin.place.platform, bulletin.place.community)
        return await boards.daily_post(self._db, w, community.id, bulletin.subject) if community else None
