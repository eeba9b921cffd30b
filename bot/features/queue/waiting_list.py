"""Those who wait for one game at one pace: seating them, and asking or dropping those who may have gone."""

import asyncio
import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.features.queue import grouping
from bot.features.queue import store as tickets
from bot.features.queue.calls import QueueCalls
from bot.features.queue.model import COMPUTERS_AFTER, Line, Ticket, TicketStage
from bot.features.queue.opener import TableOpener
from bot.model.people import PersonId
from bot.model.table import Table
from bot.routing.services import Services
from bot.runtime.alarm import Alarm
from bot.store import avoided, moderation
from bot.store.database import Transaction

_HELD_WIDENINGS = 3  # how often someone who can't be seated for now is looked at again
_RETRY_SECONDS = 1
SUGGEST_AFTER = 10  # seconds in which a newcomer may switch games, before others are asked to


class WaitingList:
    """The people who wait in one line. It reads only their tickets, so other lines cost it nothing."""

    def __init__(
        self,
        line: Line,
        services: Services,
        opener: TableOpener,
        calls: QueueCalls,
        on_count: Callable[[int], None],
    ) -> None:
        self._line, self._opener, self._calls, self._on_count = line, opener, calls, on_count
        self._db, self._clock, self._connected = services.db, services.clock, services.connected
        self.lock = asyncio.Lock()
        self.alarm = Alarm(f"the queue for {line.mode}, {line.pace}", self._look, self._clock, services.tasks)
        self.nearly_seated: set[PersonId] = set()  # their table waits for an answer
        self._resumed_at = 0.0
        self._offers_show: tuple[int, Line | None] | None = None  # the count, and the other game

    def resume(self) -> None:
        """Go on after an outage. Nobody could answer during it, so their time to do so starts again."""
        self._resumed_at = self._clock.play_time()
        self.alarm.ring()

    async def after_tap(self, person: PersonId) -> int | None:
        """Do what is due, with the lock held. Return the person's table, if their tap has filled one."""
        try:
            wait, opened = await self._settle(person)
        except BaseException:
            self.alarm.ring()
            raise
        if wait is not None:
            self.alarm.ring_within(wait)
        return next((table.id for table in opened if table.host == person), None)

    async def _look(self) -> float | None:
        async with self.lock:
            wait, _ = await self._settle(None)
        return wait

    async def _settle(self, tapping: PersonId | None) -> tuple[float | None, list[Table]]:
        """Do all that is due. Return the seconds until more will be, and the tables that have opened."""
        now, opened, due = self._clock.play_time(), list[Table](), [math.inf]
        while True:
            live = await self._expire(now)
            free = [ticket for ticket in live if await self._opener.is_free(ticket)]
            avoids = await self._who_avoids_whom(free)
            groups = grouping.groups_among([ticket for ticket in free if ticket.ready_at(now)], now, avoids)
            if not groups:
                break
            # One at a time, since a table may use up a chat's room.
            if (table := await self._opener.open(groups[0], tapping)) is None:
                due.append(now + _RETRY_SECONDS)
                break
            opened.append(table)
        self._on_count(len(free))
        if self._offers_show is None and live:  # after a restart, other lines have yet to be counted
            due.append(now + SUGGEST_AFTER)
        await self._tell(live, free, now, avoids)
        free_ids = {ticket.id for ticket in free}
        due += (self._next_look(ticket, now, free=ticket.id in free_ids) for ticket in live)
        return (None if math.isinf(min(due)) else max(min(due) - self._clock.play_time(), 0.05)), opened

    async def _expire(self, now: float) -> list[Ticket]:
        """End the tickets whose time is up. Return the others, if their platform is connected."""
        live = []
        async with self._db.transaction() as tx:  # waits for the transaction that rang the alarm
            for ticket in await tickets.live_in(tx, self._line):
                if (kept := await self._aged(tx, ticket, now)) and kept.person.platform in self._connected:
                    live.append(kept)
        return live

    async def _aged(self, tx: Transaction, ticket: Ticket, now: float) -> Ticket | None:
        if not await tickets.bot_is_in(tx, ticket.community):
            await self._calls.drop(tx, ticket.person)
            return None
        if now < ticket.seen_at + self._line.patience.keeps and await self._calls.question_unsent(tx, ticket):
            return await self._calls.set_stage(tx, ticket, TicketStage.ASKED)  # its time has yet to start
        if ticket.person.platform not in self._connected or now < self._ends_at(ticket):
            return ticket
        asked = ticket.stage is TicketStage.ASKED
        await self._calls.set_stage(tx, ticket, TicketStage.SILENT if asked else TicketStage.EXPIRED)
        return None

    def _ends_at(self, ticket: Ticket) -> float:
        if ticket.stage is TicketStage.ASKED:
            return max(ticket.stage_at, self._resumed_at) + self._line.patience.answer
        return ticket.stage_at + self._line.patience.keeps

    def _next_look(self, ticket: Ticket, now: float, *, free: bool) -> float:
        patience = self._line.patience
        moments = [self._ends_at(ticket), now + patience.answer]
        if ticket.person in self.nearly_seated or ticket.stage is TicketStage.ASKED:
            moments.append(now + patience.widens)
        if free:
            moments += [grouping.widens_at(ticket, now), ticket.since + COMPUTERS_AFTER]
        else:
            moments.append(now + _HELD_WIDENINGS * patience.widens)
        return min(moment for moment in moments if moment > now)

    async def _who_avoids_whom(self, free: Sequence[Ticket]) -> grouping.Avoids:
        """Who must not meet whom: those whom a person has refused, or their community has barred."""
        marks = {ticket.person: await avoided.marks_by(self._db, ticket.person) for ticket in free}
        bars = await moderation.communities_barring(self._db, marks)

        def avoids(one: Ticket, other: Ticket) -> bool:
            own = marks[one.person]
            chosen = bool(own) and avoided.mark_of(one.person, other.person) in own
            return chosen or (other.person, one.community) in bars

        return avoids

    async def _tell(
        self, live: Sequence[Ticket], free: Sequence[Ticket], now: float, avoids: grouping.Avoids
    ) -> None:
        """Ask those whom a table waits for, make the others an offer, and keep earlier offers true."""
        groups = grouping.groups_among(free, now, avoids)
        self.nearly_seated = {ticket.person for group in groups for ticket in group}
        to_ask = {ticket.id for group in groups for ticket in grouping.to_ask(group, now)}
        unmatched = {ticket.id for ticket in free if ticket.person not in self.nearly_seated}
        other = self._calls.other_game(self._line)
        shows = len(free), other
        stale = self._offers_show not in (None, shows)
        async with self._db.transaction() as tx:
            for ticket in live:
                bored = ticket.id in unmatched and now >= ticket.since + COMPUTERS_AFTER
                has_news = not ticket.offered or (other is not None and not ticket.told_of_other)
                if ticket.id in to_ask:
                    await self._calls.set_stage(tx, ticket, TicketStage.ASKED)
                elif bored and has_news and ticket.stage is TicketStage.WAITING:
                    await self._calls.offer(
                        tx, replace(ticket, offered=True, told_of_other=other is not None)
                    )
                elif ticket.offered and stale:
                    await self._calls.refresh_offer(tx, ticket)
        # What the offers show after a restart is not known, so the second look sends them again.
        self._offers_show = shows if self._offers_show else (-1, None)
