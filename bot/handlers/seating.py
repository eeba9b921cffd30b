"""The commands and buttons that open a table and fill it."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random

from bot.delivery.surface import Surface
from bot.handlers.request import Handler, Request
from bot.language.words import Refused, mark
from bot.model.names import ROOM_NAMES
from bot.model.people import PICTURE_PERMISSIONS
from bot.model.rooms import Room
from bot.model.table import Pace, Phase, Table
from bot.screens.reasons import permission_names
from bot.standings.ledger import Ledger
from bot.store import tables as stored
from bot.store.database import Database, Reader, Transaction
from bot.tables import lobby
from bot.tables.options import Dial, chosen
from bot.tables.tables import Check, Tables
from bot.ui.buttons import Verb
from bot.ui.screen import Reply
from engine.players import Level


class AlreadySeated(Refused):
    def __init__(self, table: int) -> None:
        super().__init__(
            mark("You already sit at table {number} here. Finish it, or leave it, first."), number=table
        )
        self.table = table


async def require_one_seat(db: Reader, table: Table, person: str) -> None:
    """One seat a channel, so that "my hand" and "leave" can mean only one table."""
    if other := await stored.other_seat(db, table, person):
        raise AlreadySeated(other)


class Seating:
    def __init__(
        self, db: Database, tables: Tables, ledger: Ledger, surfaces: Mapping[str, Surface], rng: Random
    ) -> None:
        self._tables, self._ledger, self._surfaces, self._rng = tables, ledger, surfaces, rng
        self._db = db
        self._rematching = asyncio.Lock()
        self.commands: dict[str, Handler] = {"play": self._play, "solo": self._solo}
        self.buttons: dict[Verb, Handler] = {
            Verb.JOIN: self._join,
            Verb.ADD_COMPUTER: self._add_computer,
            Verb.COMPUTER: self._set_computer,
            Verb.PARTNER: self._change_partners,
            Verb.OPTION: self._turn_dial,
            Verb.START: self._start,
            Verb.REMATCH: self._rematch,
        }

    async def _play(self, request: Request) -> Reply:
        if request.caller.place.private:
            return await self._solo(request)
        return await self._open(request, self._new_table(request, solo=False))

    async def _solo(self, request: Request) -> Reply:
        level = Level(str(request.options.get("level", Level.NORMAL)))
        return await self._open(request, lobby.start(self._new_table(request, solo=True), self._rng, level))

    def _new_table(self, request: Request, *, solo: bool) -> Table:
        options, person = chosen(request.options, request.community, solo=solo), request.caller.person
        seats = (None,) * options.players
        table = Table(
            0,
            request.community.id,
            request.caller.place,
            request.public_w.language,
            options,
            seats,
            person.id,
        )
        return lobby.join(table, person, self._rng)

    async def _open(self, request: Request, table: Table) -> Reply:
        missing = request.caller.missing
        if set(missing) - PICTURE_PERMISSIONS:
            raise Refused(
                "I can't open a table here. Ask a moderator to give me: {permissions}.",
                permissions=permission_names(request.w, missing),
            )

        async def check(tx: Transaction, table: Table) -> None:
            await self._admitting(request)(tx, table)
            await self._require_space(tx, table)

        table = await self._tables.create(table, check)
        if missing:
            names = permission_names(request.w, missing)
            notice = request.w(
                "This table has no pictures, because I lack: {permissions}.", permissions=names
            )
            return Reply(notice=notice, hand=table.id)
        return Reply(hand=table.id)

    async def _require_space(self, tx: Transaction, table: Table) -> None:
        surface, place = self._surfaces.get(table.place.platform), table.place
        if surface is None:
            raise Refused("I am still starting up. Try again in a moment.")
        live = await stored.live_in(tx, table.community)
        here = sum((other.channel, other.topic) == (place.channel, place.topic) for other in live)
        if here >= surface.tables_per_channel:
            raise Refused(
                "This chat already has {n} tables, its limit. Join one, or wait for one to end.", n=here
            )
        if len(live) >= surface.tables_per_community:
            raise Refused(
                "There are already {n} tables around here, the limit. Wait for one to end.", n=len(live)
            )
        await self._require_budget(tx, table)

    async def _require_budget(self, tx: Transaction, table: Table) -> None:
        surface = self._surfaces.get(table.place.platform)
        if surface is None or surface.brisk_tables is None or table.options.pace is Pace.SLOW:
            return
        live = await stored.live_in(tx, table.community)
        if sum(other.pace != Pace.SLOW for other in live if other.id != table.id) >= surface.brisk_tables:
            raise Refused(
                "This group's message limit carries {n} tables at once. Wait for one to end, "
                "choose the slow pace, or play solo in a private chat with me.",
                n=surface.brisk_tables,
            )

    def _admitting(self, request: Request) -> Check:
        person = request.caller.person

        async def check(tx: Transaction, table: Table) -> None:
            await require_one_seat(tx, table, person.id)
            name = lobby.shown_name(person.name)
            await self._ledger.admit(tx, table.community, person.id, name, table.options.room)

        return check

    async def _join(self, request: Request) -> Reply:
        place, table = (
            request.caller.place,
            await self._tables.get(request.number(0), request.caller.place.platform),
        )
        if (table.place.community, table.place.channel) != (place.community, place.channel):
            raise Refused("That table is in another chat.")
        return await self._sit(request, table.id)

    async def _sit(self, request: Request, table: int) -> Reply:
        person, platform = request.caller.person, request.caller.place.platform
        await self._tables.change(
            table, platform, lambda t: lobby.join(t, person, self._rng), self._admitting(request)
        )
        return Reply(toast=request.w("You're in."), hand=table)

    async def _as_host(
        self, request: Request, change: Callable[[Table], Table], check: Check | None = None
    ) -> Reply:
        def hosted(table: Table) -> Table:
            lobby.require_host(table, request.caller.person.id)
            return change(table)

        await self._tables.change(request.number(0), request.caller.place.platform, hosted, check)
        return Reply()

    async def _add_computer(self, request: Request) -> Reply:
        return await self._as_host(request, lambda table: lobby.add_computer(table, Level.NORMAL))

    async def _set_computer(self, request: Request) -> Reply:
        level = request.choice(2, Level) if request.word(2) else None
        return await self._as_host(request, lambda table: lobby.set_computer(table, request.number(1), level))

    async def _start(self, request: Request) -> Reply:
        await self._as_host(request, lambda table: lobby.start(table, self._rng))
        return Reply(toast=request.w("Dealing…"))

    async def _change_partners(self, request: Request) -> Reply:
        def change(table: Table) -> Table:
            lobby.require_lobby(table)
            lobby.require_seat(table, request.caller.person.id)
            return lobby.change_partners(table)

        await self._tables.change(request.number(0), request.caller.place.platform, change)
        return Reply()

    async def _turn_dial(self, request: Request) -> Reply:
        dial, setting = request.choice(1, Dial), request.word(2)
        if dial is not Dial.ROOM:
            check = self._require_budget if dial is Dial.PACE else None
            return await self._as_host(request, lambda table: lobby.turn_dial(table, dial, setting), check)
        table = await self._tables.get(request.number(0), request.caller.place.platform)
        lobby.require_host(table, request.caller.person.id)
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
            return Reply(notice=f"{locked.reason(request.w)} {back}")

    async def _admit_everyone(self, tx: Transaction, table: Table) -> None:
        for seat in table.taken:
            if seat.person:
                await self._ledger.admit(tx, table.community, seat.person, seat.name, table.options.room)

    async def _rematch(self, request: Request) -> Reply:
        person, platform = request.caller.person, request.caller.place.platform
        async with self._rematching:  # two players who press at once must meet at one table
            played = await self._tables.get(request.number(0), platform)
            lobby.require_seat(played, person.id)
            if played.phase is not Phase.OVER or played.match is None:
                raise Refused("This match is not over yet.")
            rematch = await stored.newest_rematch(self._db, played.id)
            following = await self._tables.find(rematch) if rematch else None
            if following and following.phase is not Phase.OVER:
                return await self._sit(request, following.id)
            if following and following.match:
                raise Refused("That rematch has been played. Use the newest result, or open a new table.")
            table = replace(lobby.rematch_of(played), host=person.id)
            return await self._open(request, lobby.join(table, person, self._rng))
