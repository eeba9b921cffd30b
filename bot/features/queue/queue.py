"""The queue: it seats those who wait, asks those who may have gone, and lets go of those who have."""

import asyncio
import math
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from dataclasses import replace

from bot.features.queue import grouping
from bot.features.queue import store as tickets
from bot.features.queue.calls import QueueCalls
from bot.features.queue.model import COMPUTERS_AFTER, QUEUE, Line, Ticket, TicketStage
from bot.language.words import Refused
from bot.model.people import PersonId
from bot.model.table import Seat, Table, TableSpec
from bot.model.views import Display
from bot.runtime.alarm import Alarm
from bot.runtime.clock import Clock
from bot.runtime.tasks import Tasks
from bot.store import avoided, people
from bot.store.bulletins import Bulletins
from bot.store.database import Database, Reader, Transaction
from bot.tables.tables import Tables

# Refuses unless this seat's person, and their chat, can take the table now.
SeatCheck = Callable[[Reader, Table, Seat], Awaitable[None]]

_HELD_WIDENINGS = 3  # how often someone who can't be seated for now is looked at again
_RETRY_SECONDS = 1


class _Changed(Exception):
    """Someone was forgotten, or chose otherwise, while their table was being made."""


class Queue:
    def __init__(
        self,
        db: Database,
        tables: Tables,
        bulletins: Bulletins,
        clock: Clock,
        tasks: Tasks,
        connected: Collection[str],
        require_seatable: SeatCheck,
    ) -> None:
        self._db, self._tables, self._clock = db, tables, clock
        self._connected, self._require_seatable = connected, require_seatable
        self._lock = asyncio.Lock()  # only `forget`, and the loss of a chat, change a ticket without it
        self._resumed_at = 0.0
        self.waiting: Counter[Line] = Counter()  # those who could be seated, at the last look
        self.nearly_seated: set[PersonId] = set()  # their table waits for an answer
        self.alarm = Alarm("the queue", self._look, clock, tasks)
        self.calls = QueueCalls(db, bulletins, self.waiting, self.alarm.ring)

    def resume(self) -> None:
        """Nobody could answer while the bot was away, so their time starts again."""
        self._resumed_at = self._clock.play_time()
        self.alarm.ring()

    async def require_free(self, db: Reader, ticket: Ticket) -> None:
        seat = await _seat(db, ticket)
        await self._require_seatable(db, Table(0, ticket.community, ticket.line.options, (seat,)), seat)

    async def enter(self, ticket: Ticket) -> int | None:
        """Returns their table, if this fills one. The same line, from the same chat, keeps their turn."""
        async with self._lock:
            async with self._db.transaction() as tx:
                await self.require_free(tx, ticket)
                old = await tickets.of_person(tx, ticket.person)
                if old and old.live and (old.line, old.place) == (ticket.line, ticket.place):
                    await self._move(tx, old, TicketStage.WAITING)
                else:
                    await self._drop(tx, ticket.person)
                    await tickets.add(tx, ticket)
            return await self._after_a_tap(ticket.person)

    async def still_here(self, person: PersonId) -> int | None:
        """Returns their table, if this fills one."""
        async with self._lock:
            async with self._db.transaction() as tx:
                if (ticket := await tickets.of_person(tx, person)) and ticket.live:
                    await self._move(tx, ticket, TicketStage.WAITING)
            return await self._after_a_tap(person)

    async def leave(self, person: PersonId) -> bool:
        """False if they were not waiting."""
        async with self._lock:
            async with self._db.transaction() as tx:
                ticket = await self._drop(tx, person)
            await self._after_a_tap(None)
        return ticket is not None and ticket.live

    async def erase(self, tx: Transaction, person: PersonId) -> None:
        await self._drop(tx, person)
        self.alarm.ring()

    async def _after_a_tap(self, person: PersonId | None) -> int | None:
        self.alarm.ring()
        _, opened = await self._settle(person)
        return next((table.id for table in opened if person and table.host == person), None)

    async def _look(self) -> float | None:
        async with self._lock:
            due, _ = await self._settle(None)
        return None if math.isinf(due) else max(due - self._clock.play_time(), 0.05)

    async def _settle(self, tapping: PersonId | None) -> tuple[float, list[Table]]:
        """Do all that is due. Returns when more will be, and the tables that have opened."""
        now, opened = self._clock.play_time(), list[Table]()
        retry = math.inf
        while True:
            kept = await self._age(now)
            free = [ticket for ticket in kept if ticket.live and await self._is_free(ticket)]
            marks = {ticket.person: await avoided.marks_by(self._db, ticket.person) for ticket in free}
            group = next(_groups([ticket for ticket in free if ticket.ready_at(now)], now, marks), None)
            if group is None:
                break
            # One at a time, since a table may use up a chat's room.
            if (table := await self._open(group, tapping)) is None:
                retry = now + _RETRY_SECONDS
                break
            opened.append(table)
        await self._speak(kept, free, now, marks)
        due = (self._due(ticket, now, free=ticket in free) for ticket in kept)
        return min([retry, *due]), opened

    async def _age(self, now: float) -> list[Ticket]:
        """The tickets that are left, once time has done its work."""
        held_up = self.calls.question_is_held_up
        async with self._db.transaction() as tx:  # so as to come after the one that rang
            for ticket in await tickets.everyone(tx):
                if not await tickets.bot_is_in(tx, ticket.community):
                    await self._drop(tx, ticket.person)
                elif now < ticket.seen_at + ticket.line.patience.keeps and await held_up(tx, ticket):
                    await self._move(tx, ticket, TicketStage.ASKED)  # their time starts once they can see it
                elif ticket.person.platform not in self._connected or now < self._ends_at(ticket):
                    continue
                elif ticket.live:
                    asked = ticket.stage is TicketStage.ASKED
                    await self._move(tx, ticket, TicketStage.SILENT if asked else TicketStage.EXPIRED)
                else:
                    await self._drop(tx, ticket.person)
            return [t for t in await tickets.everyone(tx) if t.person.platform in self._connected]

    def _ends_at(self, ticket: Ticket) -> float:
        patience = ticket.line.patience
        if ticket.stage is TicketStage.ASKED:
            return max(ticket.stage_at, self._resumed_at) + patience.answer
        return ticket.stage_at + patience.keeps

    def _due(self, ticket: Ticket, now: float, *, free: bool) -> float:
        moments = [self._ends_at(ticket), now + ticket.line.patience.answer]
        if ticket.person in self.nearly_seated or ticket.stage is TicketStage.ASKED:
            moments.append(now + ticket.line.patience.widens)
        if free:
            moments += [grouping.widens_at(ticket, now), ticket.since + COMPUTERS_AFTER]
        elif ticket.live:
            moments.append(now + _HELD_WIDENINGS * ticket.line.patience.widens)
        return min(moment for moment in moments if moment > now)

    async def _is_free(self, ticket: Ticket) -> bool:
        try:
            await self.require_free(self._db, ticket)
        except Refused:
            return False
        return True

    async def _open(self, group: Sequence[Ticket], tapping: PersonId | None) -> Table | None:
        """Whoever's tap fills it is its host: they have their hand, and the others are called."""
        group = grouping.in_seat_order(group)
        seats = tuple([await _seat(self._db, ticket) for ticket in group])
        chats = {t.place: Display(t.place, t.language) for t in group if not t.place.private}
        spec = TableSpec(
            community=group[0].community,
            options=group[0].line.options,
            seats=seats,
            displays=tuple(chats.values()),
            host=next((ticket.person for ticket in group if ticket.person == tapping), None),
            start=True,
            kind=QUEUE,
        )

        async def take_tickets(tx: Transaction, table: Table) -> None:
            for ticket, seat in zip(group, seats, strict=True):
                if await self._drop(tx, ticket.person) != ticket or await _seat(tx, ticket) != seat:
                    raise _Changed
                await self._require_seatable(tx, replace(table, host=None), seat)  # nobody opened it

        try:
            return await self._tables.open(spec, take_tickets)
        except (_Changed, Refused):
            return None

    async def _speak(
        self,
        kept: Sequence[Ticket],
        free: Sequence[Ticket],
        now: float,
        marks: dict[PersonId, frozenset[str]],
    ) -> None:
        """Ask those whom a table waits for, offer computers to the rest, and keep the offers' counts true."""
        before = self.waiting.copy()
        self.waiting.clear()
        self.waiting.update(ticket.line for ticket in free)
        groups = list(_groups(free, now, marks))
        self.nearly_seated = {ticket.person for group in groups for ticket in group}
        doubted = [ticket for group in groups for ticket in grouping.to_ask(group, now)]
        async with self._db.transaction() as tx:
            for ticket in kept:
                unmatched = ticket in free and ticket.person not in self.nearly_seated
                bored = unmatched and now >= ticket.since + COMPUTERS_AFTER
                if ticket in doubted:
                    await self._move(tx, ticket, TicketStage.ASKED)
                elif bored and not ticket.offered and ticket.stage is TicketStage.WAITING:
                    await tickets.save(tx, replace(ticket, offered=True))
                    await self.calls.offer(tx, ticket)
                elif ticket.offered and before[ticket.line] != self.waiting[ticket.line]:
                    await self.calls.recount(tx, ticket)

    async def _move(self, tx: Transaction, ticket: Ticket, stage: TicketStage) -> None:
        now = self._clock.play_time()
        seen_at = now if stage is TicketStage.WAITING else ticket.seen_at
        moved = replace(ticket, stage=stage, stage_at=now, seen_at=seen_at)
        await tickets.save(tx, moved)
        if stage is not ticket.stage:
            await self.calls.stage_reached(tx, moved)

    async def _drop(self, tx: Transaction, person: PersonId) -> Ticket | None:
        if ticket := await tickets.of_person(tx, person):
            await tickets.erase(tx, person)
            await self.calls.withdraw(tx, ticket)
        return ticket


async def _seat(db: Reader, ticket: Ticket) -> Seat:
    choices = await people.choices_of(db, ticket.person)
    return Seat(
        ticket.person,
        ticket.name,
        ticket.place,
        ticket.language,
        community=ticket.community,
        choices=choices,
        stake_agreed=0,
    )


def _groups(
    waiting: Sequence[Ticket], now: float, marks: dict[PersonId, frozenset[str]]
) -> Iterator[list[Ticket]]:
    def refuses(one: Ticket, other: Ticket) -> bool:
        return bool(marks[one.person]) and avoided.mark_of(one.person, other.person) in marks[one.person]

    for line in dict.fromkeys(ticket.line for ticket in waiting):
        yield from grouping.groups_among([t for t in waiting if t.line == line], now, refuses)
