"""The queue: entering it and leaving it. Each game and pace has a `WaitingList` of its own."""

from collections import Counter
from functools import partial

from bot.features.queue import store as tickets
from bot.features.queue.calls import QueueCalls
from bot.features.queue.model import LINES, Line, Ticket, TicketStage
from bot.features.queue.opener import TableOpener
from bot.features.queue.waiting_list import SUGGEST_AFTER, WaitingList
from bot.model.people import PersonId
from bot.routing.services import Services
from bot.runtime.alarm import Alarm
from bot.store.database import Transaction


class Queue:
    def __init__(self, services: Services) -> None:
        self._db, self._clock = services.db, services.clock
        self.waiting: Counter[Line] = Counter()  # those who could be seated, in the lines that have any
        self.calls = QueueCalls(services, self.waiting, lambda line: self._lists[line].alarm.ring())
        self.opener = TableOpener(services, self.calls)
        self._lists: dict[Line, WaitingList] = {
            line: WaitingList(line, services, self.opener, self.calls, partial(self._set_count, line))
            for line in LINES
        }
        self.resume = Alarm("resuming the queue", self._resume, services.clock, services.tasks).ring

    async def enter(self, ticket: Ticket) -> int | None:
        """Add a ticket, and return its table if it fills one. The same line and chat keep their turn."""
        waiting_list = self._lists[ticket.line]
        async with waiting_list.lock:
            async with self._db.transaction() as tx:
                await self.opener.require_free(tx, ticket)
                old = await tickets.of_person(tx, ticket.person)
                if old and old.live and (old.line, old.place) == (ticket.line, ticket.place):
                    await self.calls.set_stage(tx, old, TicketStage.WAITING)
                else:
                    await self.calls.drop(tx, ticket.person)
                    await tickets.add(tx, ticket)
            if old and old.live and old.line != ticket.line:
                self._one_fewer(old.line)
            return await waiting_list.after_tap(ticket.person)

    async def still_here(self, person: PersonId) -> int | None:
        """Note that a person is still waiting, and return their table if that fills one."""
        if not (before := await tickets.of_person(self._db, person)) or not before.live:
            return None
        async with self._lists[before.line].lock:
            async with self._db.transaction() as tx:
                if (ticket := await tickets.of_person(tx, person)) and ticket.live:
                    await self.calls.set_stage(tx, ticket, TicketStage.WAITING)
            return await self._lists[before.line].after_tap(person)

    async def leave(self, person: PersonId) -> bool:
        """Take a person out of the queue. Return False if they were not waiting."""
        async with self._db.transaction() as tx:
            return await self.erase(tx, person)

    async def erase(self, tx: Transaction, person: PersonId) -> bool:
        ticket = await self.calls.drop(tx, person)
        if ticket is None or not ticket.live:
            return False
        self._one_fewer(ticket.line)
        return True

    async def sweep(self, tx: Transaction) -> None:
        """Erase the ended tickets, and their last messages, once their people have had time to read them."""
        for ticket in await tickets.ended(tx):
            if self._clock.play_time() >= ticket.stage_at + ticket.line.patience.keeps:
                await self.calls.drop(tx, ticket.person)

    def is_nearly_seated(self, ticket: Ticket) -> bool:
        return ticket.person in self._lists[ticket.line].nearly_seated

    async def _resume(self) -> None:
        for line in await tickets.lines_in_use(self._db):
            self._lists[line].resume()

    def _one_fewer(self, line: Line) -> None:
        """Show one fewer in a line at once, and have it counted again."""
        self._set_count(line, max(self.waiting[line] - 1, 0))
        self._lists[line].alarm.ring()

    def _set_count(self, line: Line, count: int) -> None:
        suggested = {other: self.calls.other_game(other) for other in self.waiting if other != line}
        self.waiting[line] = count
        if not count:
            del self.waiting[line]
        for other, before in suggested.items():
            if self.calls.other_game(other) != before:
                self._lists[other].alarm.ring_within(SUGGEST_AFTER)
