"""The buttons with which a lobby is set up: its options, its computers and its pairs."""

from collections.abc import Callable

from bot.handlers.request import Handlers, Request
from bot.handlers.services import Services
from bot.language.words import Refused
from bot.model.names import ROOM_NAMES
from bot.model.rooms import Room
from bot.model.table import Table
from bot.store.database import Transaction
from bot.tables import lobby
from bot.tables.dials import turn_dial
from bot.tables.options import Dial
from bot.tables.tables import Check
from bot.ui.buttons import Verb
from bot.ui.reply import Notice, Reply, Toast
from engine.players import Level


class LobbyOptions(Handlers):
    def __init__(self, services: Services) -> None:
        self._tables, self._ledger, self._limits = services.tables, services.ledger, services.limits
        self.buttons = {
            Verb.ADD_COMPUTER: self._add_computer,
            Verb.COMPUTER: self._set_computer,
            Verb.PARTNER: self._change_partners,
            Verb.OPTION: self._turn_dial,
        }

    async def _as_host(
        self, request: Request, change: Callable[[Table], Table], check: Check | None = None
    ) -> Reply:
        def hosted(table: Table) -> Table:
            lobby.require_host(table, request.who)
            return change(table)

        await self._tables.change(request.number(0), hosted, check)
        return Toast()

    async def _add_computer(self, request: Request) -> Reply:
        return await self._as_host(request, lambda table: lobby.add_computer(table, Level.NORMAL))

    async def _set_computer(self, request: Request) -> Reply:
        level = request.choice(2, Level) if request.word(2) else None
        return await self._as_host(request, lambda table: lobby.set_computer(table, request.number(1), level))

    async def _change_partners(self, request: Request) -> Reply:
        def change(table: Table) -> Table:
            lobby.require_lobby(table)
            lobby.require_seat(table, request.who)
            return lobby.change_partners(table)

        await self._tables.change(request.number(0), change)
        return Toast()

    async def _turn_dial(self, request: Request) -> Reply:
        dial, setting = request.choice(1, Dial), request.word(2)
        if dial is not Dial.ROOM:
            check = self._require_budget if dial is Dial.PACE else None
            return await self._as_host(request, lambda table: turn_dial(table, dial, setting), check)
        table = await self._tables.get(request.number(0))
        lobby.require_host(table, request.who)
        try:
            return await self._as_host(request, lambda t: turn_dial(t, dial, setting), self._admit_everyone)
        except Refused as locked:
            if table.options.room is Room.PASSPORT:
                raise
            # The dial comes round at the first locked room, or there would be no way back down.
            await self._as_host(request, lambda t: turn_dial(t, dial, Room.PASSPORT))
            back = request.w("Back to {room}.", room=request.w(ROOM_NAMES[Room.PASSPORT]))
            return Notice(f"{locked.reason(request.w)} {back}")

    async def _admit_everyone(self, tx: Transaction, table: Table) -> None:
        for seat in table.taken:
            if seat.person:
                await self._ledger.admit(
                    tx,
                    table.community,
                    seat.person,
                    table.name_for(seat, table.host or seat.person),
                    table.options.room,
                )

    async def _require_budget(self, tx: Transaction, table: Table) -> None:
        for place in table.places:
            await self._limits.require_budget(tx, table, place)
