"""The commands and buttons that open a table and fill it."""

import asyncio
from collections.abc import Callable
from random import Random

from bot.handlers.limits import TableLimits
from bot.handlers.request import Handler, Request
from bot.language.words import Refused, mark
from bot.model.names import ROOM_NAMES, permission_names
from bot.model.people import PICTURE_PERMISSIONS, PersonId
from bot.model.progress import Phase
from bot.model.rooms import Room
from bot.model.table import Seat, Table, TableSpec
from bot.model.views import Display
from bot.standings.ledger import Ledger
from bot.store import live
from bot.store.database import Database, Reader, Transaction
from bot.tables import lobby
from bot.tables.options import Dial, chosen
from bot.tables.tables import Check, Tables
from bot.ui.buttons import Verb
from bot.ui.reply import HandReply, Notice, Reply, Toast
from engine.players import Level


class AlreadySeated(Refused):
    def __init__(self, table: int) -> None:
        super().__init__(
            mark("You already sit at table {number} here. Finish it, or leave it, first."), number=table
        )
        self.table = table


async def require_one_seat(db: Reader, table: Table, person: PersonId) -> None:
    """One seat a channel, so that "my hand" and "leave" can mean only one table."""
    place = next(seat.place for seat in table.taken if seat.person == person)
    if other := await live.other_seat(db, table.id, person, place):
        raise AlreadySeated(other)


class Seating:
    def __init__(
        self, db: Database, tables: Tables, ledger: Ledger, limits: TableLimits, rng: Random
    ) -> None:
        self._tables, self._ledger, self._limits, self._rng = tables, ledger, limits, rng
        self._db = db
        self._rematching = asyncio.Lock()
        self.commands: dict[str, Handler] = {
            "play": lambda request: self._new_table(request, solo=request.place.private),
            "solo": lambda request: self._new_table(request, solo=True),
        }
        self.buttons: dict[Verb, Handler] = {
            Verb.JOIN: self._join,
            Verb.ADD_COMPUTER: self._add_computer,
            Verb.COMPUTER: self._set_computer,
            Verb.PARTNER: self._change_partners,
            Verb.OPTION: self._turn_dial,
            Verb.START: self._start,
            Verb.REMATCH: self._rematch,
        }

    async def _new_table(self, request: Request, *, solo: bool) -> Reply:
        place, language = request.place, request.public_w.language
        spec = TableSpec(
            community=request.community.id,
            options=chosen(request.options, request.community, solo=solo),
            seats=(Seat(request.who, request.caller.person.name, place, language),),
            displays=() if place.private else (Display(place, language),),
            host=request.who,
            start=solo,
            level=Level(str(request.options.get("level", Level.NORMAL))),
        )
        return await self._open(request, spec)

    async def _open(self, request: Request, spec: TableSpec) -> Reply:
        missing = request.caller.missing
        names = permission_names(request.w, missing)
        if set(missing) - PICTURE_PERMISSIONS:
            raise Refused(
                "I can't open a table here. Ask a moderator to give me: {permissions}.", permissions=names
            )

        async def check(tx: Transaction, table: Table) -> None:
            await self._admitting(request)(tx, table)
            await self._limits.require_space(tx, table)

        table = await self._tables.open(spec, check)
        if missing:
            notice = request.w(
                "This table has no pictures, because I lack: {permissions}.", permissions=names
            )
            return HandReply(table.id, Notice(notice))
        return HandReply(table.id)

    def _admitting(self, request: Request) -> Check:
        person = request.caller.person

        async def check(tx: Transaction, table: Table) -> None:
            await require_one_seat(tx, table, person.id)
            await self._ledger.admit(tx, table.community, person.id, person.name, table.options.room)

        return check

    async def _join(self, request: Request) -> Reply:
        here, table = request.place, await self._tables.get(request.number(0))
        for display in table.displays:
            if display.place.same_community(here) and display.place.channel == here.channel:
                seat = Seat(request.who, request.caller.person.name, display.place, display.language)
                return await self._sit(request, table.id, seat)
        raise Refused("That table is in another chat.")

    async def _sit(self, request: Request, table: int, seat: Seat) -> Reply:
        await self._tables.change(table, lambda t: lobby.join(t, seat, self._rng), self._admitting(request))
        return HandReply(table, Toast(request.w("You're in.")))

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

    async def _start(self, request: Request) -> Reply:
        await self._as_host(request, lambda table: lobby.start(table, self._rng))
        return Toast(request.w("Dealing…"))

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
            check = self._limits.require_budget if dial is Dial.PACE else None
            return await self._as_host(request, lambda table: lobby.turn_dial(table, dial, setting), check)
        table = await self._tables.get(request.number(0))
        lobby.require_host(table, request.who)
        try:
            return await self._as_host(
                request, lambda t: lobby.turn_dial(t, dial, setting), self._admit_everyone
            )
        except Refused as locked:
            if table.options.room is Room.PASSPORT:
                raise
            # The dial comes round at the first locked room, or there would be no way back down.
            await self._as_host(request, lambda t: lobby.turn_dial(t, dial, Room.PASSPORT))
            back = request.w("Back to {room}.", room=request.w(ROOM_NAMES[Room.PASSPORT]))
            return Notice(f"{locked.reason(request.w)} {back}")

    async def _admit_everyone(self, tx: Transaction, table: Table) -> None:
        for seat in table.taken:
            if seat.person:
                await self._ledger.admit(tx, table.community, seat.person, seat.name, table.options.room)

    async def _rematch(self, request: Request) -> Reply:
        async with self._rematching:  # two players who press at once must meet at one table
            played = await self._tables.get(request.number(0))
            before = played.taken[lobby.require_seat(played, request.who)] if played.match else None
            if played.phase is not Phase.OVER or before is None:
                raise Refused("This match is not over yet.")
            seat = Seat(request.who, request.caller.person.name, before.place, before.language)
            rematch = await live.newest_rematch(self._db, played.id)
            following = await self._tables.find(rematch) if rematch else None
            if following and following.phase is not Phase.OVER:
                return await self._sit(request, following.id, seat)
            if following and following.match:
                raise Refused("That rematch has been played. Use the newest result, or open a new table.")
            return await self._open(request, lobby.rematch_of(played, seat))
