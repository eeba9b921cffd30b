"""The commands and buttons that open a table and fill it."""

import asyncio
from dataclasses import replace
from functools import partial

from bot.handlers.limits import require_one_seat
from bot.handlers.request import Handlers, Request
from bot.handlers.services import Services
from bot.language.words import Refused
from bot.model.names import permission_names
from bot.model.people import PICTURE_PERMISSIONS
from bot.model.progress import Phase
from bot.model.rooms import Room
from bot.model.table import Seat, Table, TableSpec
from bot.model.views import Display
from bot.store import communities, live
from bot.store.database import Transaction
from bot.store.standings import matches
from bot.tables import lobby
from bot.tables.options import chosen
from bot.ui.buttons import Verb, unknown_button
from bot.ui.reply import HandReply, Notice, Reply, Toast
from engine.players import Level


class Seating(Handlers):
    def __init__(self, services: Services) -> None:
        self._db, self._tables, self._seats = services.db, services.tables, services.seats
        self._ledger, self._limits, self._rng = services.ledger, services.limits, services.rng
        self._rematching = asyncio.Lock()
        self.commands = {"play": self._play, "solo": lambda request: self._new_table(request, solo=True)}
        self.buttons = {Verb.JOIN: self._join, Verb.START: self._start, Verb.REMATCH: self._rematch}

    async def _play(self, request: Request) -> Reply:
        solo = request.place.private and not request.options.get("invite")
        return await self._new_table(request, solo=solo)

    async def _new_table(self, request: Request, *, solo: bool) -> Reply:
        place, language = request.place, request.public_w.language
        options = chosen(request.options, request.community, solo=solo)
        stake = await communities.stake_in(self._db, request.community.id, options.room)
        spec = TableSpec(
            community=request.community.id,
            options=options,
            seats=(await self._seats.seat(request.caller.person, place, language, stake=stake),),
            displays=() if place.private else (Display(place, language),),
            host=request.who,
            start=solo,
            level=Level(str(request.options.get("level", Level.NORMAL))),
        )
        return await self.open(request, spec)

    async def open(self, request: Request, spec: TableSpec) -> Reply:
        """Open a table for the caller, within the limits of their chat."""
        missing = request.caller.missing
        names = permission_names(request.w, missing)
        if set(missing) - PICTURE_PERMISSIONS:
            raise Refused(
                "I can't open a table here. Ask a moderator to give me: {permissions}.", permissions=names
            )

        async def check(tx: Transaction, table: Table) -> None:
            await self._admit(request, tx, table)
            for place in table.places:
                await self._limits.require_space(tx, table, place)

        table = await self._tables.open(spec, check)
        if missing:
            notice = request.w(
                "This table has no pictures, because I lack: {permissions}.", permissions=names
            )
            return HandReply(table.id, Notice(notice))
        return HandReply(table.id)

    async def _admit(self, request: Request, tx: Transaction, table: Table) -> None:
        person, room = request.caller.person, table.options.room
        await require_one_seat(tx, table, person.id)
        agreed = next(seat.stake_agreed for seat in table.taken if seat.person == person.id)
        if agreed is not None and (stake := await communities.stake_in(tx, table.community, room)) > agreed:
            raise Refused(
                "The stake at table {number} is now {n} chips. Tap Join there if you agree.",
                number=table.id,
                n=lambda w: w.number(stake),
            )
        await self._ledger.admit(tx, table.community, person.id, person.name, room)

    async def _join(self, request: Request) -> Reply:
        here, table = request.place, await self._tables.get(request.number(0))
        for display in table.displays:
            if display.place.same_community(here) and display.place.channel == here.channel:
                seat = await self._seats.seat(
                    request.caller.person, display.place, display.language, stake=_stake_shown(request)
                )
                return await self._sit(request, table.id, seat)
        raise Refused("That table is in another chat.")

    async def _sit(self, request: Request, table: int, seat: Seat) -> Reply:
        await self._tables.change(
            table, lambda t: lobby.join(t, seat, self._rng), partial(self._admit, request)
        )
        return HandReply(table, Toast(request.w("You're in.")))

    async def _start(self, request: Request) -> Reply:
        def start(table: Table) -> Table:
            if None in table.seats or table.seat_of(request.who) is None:
                lobby.require_host(table, request.who)
            lobby.require_lobby(table)
            agreed = lobby.agree(table, lobby.require_seat(table, request.who), _stake_shown(request))
            return lobby.start(agreed, self._rng)

        await self._tables.change(request.number(0), start)
        return Toast(request.w("Dealing…"))

    async def _rematch(self, request: Request) -> Reply:
        async with self._rematching:  # two players who press at once must meet at one table
            played = await self._tables.get(request.number(0))
            before = played.taken[lobby.require_seat(played, request.who)] if played.match else None
            if played.phase is not Phase.OVER or before is None:
                raise Refused("This match is not over yet.")
            if not played.kind.has_rematch or before.place is None:
                raise unknown_button()
            settled = await matches.settled(self._db, played.id)
            seat = await self._seats.seat(
                request.caller.person, before.place, before.language, stake=settled.stake if settled else 0
            )
            rematch = await live.newest_rematch(self._db, played.id)
            following = await self._tables.find(rematch) if rematch else None
            if following and following.phase is not Phase.OVER:
                return await self._sit(request, following.id, seat)
            if following and following.match:
                raise Refused("That rematch has been played. Use the newest result, or open a new table.")
            spec = lobby.rematch_of(played, seat)
            if await communities.stake_in(self._db, played.community, spec.options.room) > (
                seat.stake_agreed or 0
            ):
                spec = replace(spec, options=replace(spec.options, room=Room.PASSPORT))  # chips came on since
            return await self.open(request, spec)


def _stake_shown(request: Request) -> int | None:
    """A button of the first release does not say."""
    return request.number(1) if len(request.arguments) > 1 else None
