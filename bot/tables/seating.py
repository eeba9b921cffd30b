"""The commands and buttons that open a table and fill it."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random

from bot.ask import Ask, Handler
from bot.buttons import Verb
from bot.names import ROOM_NAMES
from bot.people import PICTURE_PERMISSIONS
from bot.rooms import Room
from bot.screen import Reply
from bot.screens.reasons import permission_names
from bot.standings.ledger import Ledger
from bot.store import tables as stored
from bot.store.database import Database, Reader, Transaction
from bot.surface import Surface
from bot.tables import lobby
from bot.tables.keeper import Check, Keeper
from bot.tables.options import Dial, chosen
from bot.tables.table import Pace, Phase, Table
from bot.words import Refused, mark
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
        self, db: Database, keeper: Keeper, ledger: Ledger, surfaces: Mapping[str, Surface], rng: Random
    ) -> None:
        self._keeper, self._ledger, self._surfaces, self._rng = keeper, ledger, surfaces, rng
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

    async def _play(self, ask: Ask) -> Reply:
        if ask.caller.place.private:
            return await self._solo(ask)
        return await self._open(ask, self._new_table(ask, solo=False))

    async def _solo(self, ask: Ask) -> Reply:
        level = Level(str(ask.options.get("level", Level.NORMAL)))
        return await self._open(ask, lobby.start(self._new_table(ask, solo=True), self._rng, level))

    def _new_table(self, ask: Ask, *, solo: bool) -> Table:
        options, person = chosen(ask.options, ask.community, solo=solo), ask.caller.person
        seats = (None,) * options.players
        table = Table(0, ask.community.id, ask.caller.place, ask.public_w.language, options, seats, person.id)
        return lobby.join(table, person, self._rng)

    async def _open(self, ask: Ask, table: Table) -> Reply:
        missing = ask.caller.missing
        if set(missing) - PICTURE_PERMISSIONS:
            raise Refused(
                "I can't open a table here. Ask a moderator to give me: {permissions}.",
                permissions=permission_names(ask.w, missing),
            )

        async def check(tx: Transaction, table: Table) -> None:
            await self._admitting(ask)(tx, table)
            await self._require_space(tx, table)

        table = await self._keeper.create(table, check)
        if missing:
            names = permission_names(ask.w, missing)
            notice = ask.w("This table has no pictures, because I lack: {permissions}.", permissions=names)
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

    def _admitting(self, ask: Ask) -> Check:
        person = ask.caller.person

        async def check(tx: Transaction, table: Table) -> None:
            await require_one_seat(tx, table, person.id)
            name = lobby.shown_name(person.name)
            await self._ledger.admit(tx, table.community, person.id, name, table.options.room)

        return check

    async def _join(self, ask: Ask) -> Reply:
        place, table = ask.caller.place, await self._keeper.get(ask.number(0), ask.caller.place.platform)
        if (table.place.community, table.place.channel) != (place.community, place.channel):
            raise Refused("That table is in another chat.")
        return await self._sit(ask, table.id)

    async def _sit(self, ask: Ask, table: int) -> Reply:
        person, platform = ask.caller.person, ask.caller.place.platform
        await self._keeper.change(
            table, platform, lambda t: lobby.join(t, person, self._rng), self._admitting(ask)
        )
        return Reply(toast=ask.w("You're in."), hand=table)

    async def _as_host(self, ask: Ask, change: Callable[[Table], Table], check: Check | None = None) -> Reply:
        def hosted(table: Table) -> Table:
            lobby.require_host(table, ask.caller.person.id)
            return change(table)

        await self._keeper.change(ask.number(0), ask.caller.place.platform, hosted, check)
        return Reply()

    async def _add_computer(self, ask: Ask) -> Reply:
        return await self._as_host(ask, lambda table: lobby.add_computer(table, Level.NORMAL))

    async def _set_computer(self, ask: Ask) -> Reply:
        level = ask.choice(2, Level) if ask.word(2) else None
        return await self._as_host(ask, lambda table: lobby.set_computer(table, ask.number(1), level))

    async def _start(self, ask: Ask) -> Reply:
        await self._as_host(ask, lambda table: lobby.start(table, self._rng))
        return Reply(toast=ask.w("Dealing…"))

    async def _change_partners(self, ask: Ask) -> Reply:
        def change(table: Table) -> Table:
            lobby.require_lobby(table)
            lobby.require_seat(table, ask.caller.person.id)
            return lobby.change_partners(table)

        await self._keeper.change(ask.number(0), ask.caller.place.platform, change)
        return Reply()

    async def _turn_dial(self, ask: Ask) -> Reply:
        dial, setting = ask.choice(1, Dial), ask.word(2)
        if dial is not Dial.ROOM:
            check = self._require_budget if dial is Dial.PACE else None
            return await self._as_host(ask, lambda table: lobby.turn_dial(table, dial, setting), check)
        table = await self._keeper.get(ask.number(0), ask.caller.place.platform)
        lobby.require_host(table, ask.caller.person.id)
        try:
            return await self._as_host(ask, lambda t: lobby.turn_dial(t, dial, setting), self._admit_everyone)
        except Refused as locked:
            if table.options.room is Room.PASSPORT:
                raise
            # The dial comes round at the first locked room, or there would be no way back down.
            await self._as_host(ask, lambda t: lobby.turn_dial(t, dial, Room.PASSPORT))
            back = ask.w("Back to {room}.", room=ask.w(ROOM_NAMES[Room.PASSPORT]))
            return Reply(notice=f"{locked.reason(ask.w)} {back}")

    async def _admit_everyone(self, tx: Transaction, table: Table) -> None:
        for seat in table.taken:
            if seat.person:
                await self._ledger.admit(tx, table.community, seat.person, seat.name, table.options.room)

    async def _rematch(self, ask: Ask) -> Reply:
        person, platform = ask.caller.person, ask.caller.place.platform
        async with self._rematching:  # two players who press at once must meet at one table
            played = await self._keeper.get(ask.number(0), platform)
            lobby.require_seat(played, person.id)
            if played.phase is not Phase.OVER or played.match is None:
                raise Refused("This match is not over yet.")
            rematch = await stored.newest_rematch(self._db, played.id)
            following = await self._keeper.find(rematch) if rematch else None
            if following and following.phase is not Phase.OVER:
                return await self._sit(ask, following.id)
            if following and following.match:
                raise Refused("That rematch has been played. Use the newest result, or open a new table.")
            table = replace(lobby.rematch_of(played), host=person.id)
            return await self._open(ask, lobby.join(table, person, self._rng))
