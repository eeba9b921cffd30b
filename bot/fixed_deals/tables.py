"""The private table at which one person plays a fixed deal.

Each move is stored with its try, apart from the table, so no way of ending a table gives a fresh start.
"""

import asyncio
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from bot.model.kinds import Kind
from bot.model.options import Options
from bot.model.people import PersonId
from bot.model.progress import Ending
from bot.model.table import Table, TableSpec
from bot.routing.request import Request
from bot.routing.services import Services
from bot.tables import play
from bot.tables.tables import Check, NoSuchTable
from engine.players import Level
from engine.state import Hand


class OwnTables:
    """A person has one live table of the kind at a time, in whichever chat they last asked."""

    def __init__(self, services: Services, kind: Kind) -> None:
        self._tables, self._seats, self._kind = services.tables, services.seats, kind
        self._locks: WeakValueDictionary[PersonId, asyncio.Lock] = WeakValueDictionary()

    def lock(self, person: PersonId) -> asyncio.Lock:
        """Hold this from looking for a table until opening one, so that a double tap opens only one."""
        return self._locks.setdefault(person, asyncio.Lock())

    async def is_live(self, table: int) -> bool:
        found = await self._tables.find(table)
        return found is not None and not found.ending

    async def close_all(self, person: PersonId) -> None:
        """Close the person's live tables. Read a try only afterwards, or a last move could be missed."""
        for table in await self._tables.live_with(person):
            if table.kind == self._kind:
                with suppress(NoSuchTable):
                    await self._tables.change(table.id, partial(play.close, ending=Ending.DESERTED))

    async def open(self, request: Request, event: int, hand: Hand, store: Check) -> Table:
        """Seat the caller at `hand`, as far as it has come. `store` runs in the table's transaction."""
        seat = await self._seats.seat(request.caller.person, request.place, request.public_w.language)
        spec = TableSpec(
            community=seat.community,
            options=Options(hand.mode, 2, tute=hand.rules.tute),
            seats=(seat,),
            start=True,
            level=Level.EXPERT,
            resumed=hand,
            kind=self._kind,
            event=event,
        )
        return await self._tables.open(spec, store)


def hand_after_move(kind: Kind, before: Table | None, after: Table) -> Hand | None:
    """The hand at a table of this kind, if the change was a move in it."""
    moved = after.kind == kind and before is not None and before.step != after.step
    return after.match.hand if moved and after.match else None
