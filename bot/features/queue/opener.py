"""Whether a ticket's person can be seated now, and opening the table for a group."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.queue import grouping
from bot.features.queue import store as tickets
from bot.features.queue.calls import QueueCalls
from bot.features.queue.model import QUEUE, Ticket
from bot.language.words import Refused
from bot.model.options import Pace
from bot.model.people import PersonId
from bot.model.table import Seat, Table, TableSpec
from bot.model.views import Display
from bot.routing.services import Services
from bot.store import people
from bot.store.database import Reader, Transaction


class _TicketChanged(Exception):
    """Someone was forgotten, or chose otherwise, while their table was being made."""


class TableOpener:
    def __init__(self, services: Services, calls: QueueCalls) -> None:
        self._services, self._db, self._calls = services, services.db, calls

    async def require_free(self, db: Reader, ticket: Ticket) -> None:
        """Raise `Refused`, with the reason, unless the person and their chat could take a table now."""
        if await self._calls.chat_refuses(db, ticket):
            raise Refused(
                "I can't post in this chat, so I can't call you. A moderator must let me write here."
            )
        seat = await _seat(db, ticket)
        await self._require_room(db, Table(0, ticket.community, ticket.line.options, (seat,)), ticket)

    async def is_free(self, ticket: Ticket) -> bool:
        try:
            await self.require_free(self._db, ticket)
        except Refused:
            return False
        return True

    async def open(self, group: Sequence[Ticket], tapping: PersonId | None) -> Table | None:
        """Start a group's match, or return None if one of them can no longer play.

        Whoever's tap has filled it is its host: they get their hand, and the others are called.
        """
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
                if await self._calls.drop(tx, ticket.person) != ticket or await _seat(tx, ticket) != seat:
                    raise _TicketChanged
                await self._require_room(tx, replace(table, host=None), ticket)  # nobody opened it

        try:
            return await self._services.tables.open(spec, take_tickets)
        except (_TicketChanged, Refused):
            return None

    async def _require_room(self, db: Reader, table: Table, ticket: Ticket) -> None:
        await self._services.gate.require_play(db, ticket.person, ticket.community, outside=True)
        fast = ticket.line.pace is not Pace.SLOW
        if fast and (other := await tickets.fast_table_of(db, ticket.person, besides=table.id)):
            raise Refused("You already sit at table {number}. Finish it, or leave it, first.", number=other)
        await self._services.limits.require_space(db, table, ticket.place)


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
