"""The commands and buttons that open a table and fill it."""

import asyncio
from dataclasses import replace

from bot.features.play.chairs import NextChairs
from bot.language.words import Refused
from bot.ledger.store import matches
from bot.model.codes import new_code, written
from bot.model.people import Place
from bot.model.progress import Phase
from bot.model.rooms import Room
from bot.model.table import Table
from bot.model.views import Display
from bot.routing.admission import Admission
from bot.routing.limits import AlreadySeated
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store import communities, live
from bot.tables import lobby
from bot.tables.options import chosen
from bot.ui.buttons import unknown_button
from bot.ui.reply import HandReply, Notice, Reply, Toast
from engine.players import Level


class Seating:
    def __init__(self, services: Services, chairs: NextChairs) -> None:
        self._db, self._tables, self._seats = services.db, services.tables, services.seats
        self._admission, self._limits, self._rng = Admission(services), services.limits, services.rng
        self._features, self._chairs = services.features, chairs
        self._gate = services.gate
        self._rematching = asyncio.Lock()

    async def play(self, request: Request) -> Reply:
        return await self._new_table(request, solo=False)

    async def solo(self, request: Request) -> Reply:
        return await self._new_table(request, solo=True)

    async def _new_table(self, request: Request, *, solo: bool) -> Reply:
        options = chosen(request.options, request.community, solo=solo)
        if solo and (offer := await self._features.offer_solo(request, options)):
            return offer
        stake = await communities.stake_in(self._db, request.community.id, options.room)
        seat = await self._seats.seat(
            request.caller.person, request.place, request.public_w.language, stake=stake
        )
        level = Level(str(request.options["level"])) if "level" in request.options else None
        spec = lobby.hosted_by(seat, options, start=solo, level=level)
        if request.options.get("invite"):
            spec = replace(spec, code=new_code())
        try:
            opened = await self._admission.open(request, spec)
        except AlreadySeated as seated:
            if not solo or (await self._tables.get(seated.table)).displays:
                raise
            # With no public table there is no My hand, so this is how they find a dismissed hand.
            return HandReply(seated.table, Notice(seated.reason(request.w)))
        if spec.code is None or opened.remark.text:
            return opened
        told = request.w(
            "Friends join from any chat with the code {code}. Invite has a link.", code=written(spec.code)
        )
        return HandReply(opened.table, Notice(told))

    async def join(self, request: Request) -> Reply:
        table = await self._tables.get(request.number(0))
        own = next((seat for seat in table.taken if seat.person == request.who), None)
        where = own or _display_pressed(table, request.place)
        assert where.place is not None
        seat = await self._seats.seat(
            request.caller.person, where.place, where.language, stake=_stake_shown(request)
        )
        return await self._admission.sit(request, table.id, seat)

    async def next_chair(self, request: Request) -> Reply:
        table, w = await self._tables.get(request.number(0)), request.w
        nth = await self._chairs.toggle(table, request.caller, _display_pressed(table, request.place).place)
        if nth is None:
            return Notice(w("You are no longer waiting for a chair."))
        told = w(
            "You are number {n} in line. I'll call you when a rematch has a chair. Tap again to drop out.",
            n=nth,
        )
        return Notice(told)

    async def start(self, request: Request) -> Reply:
        def start(table: Table) -> Table:
            if None in table.seats or table.seat_of(request.who) is None:
                lobby.require_host(table, request.who, request.place)
            lobby.require_lobby(table)
            agreed = lobby.agree(table, lobby.require_seat(table, request.who), _stake_shown(request))
            return lobby.start(agreed, self._rng)

        await self._tables.change(request.number(0), start)
        return Toast(request.w("Dealing…"))

    async def rematch(self, request: Request) -> Reply:
        async with self._rematching:  # two players who press at once must meet at one table
            played = await self._tables.get(request.number(0))
            before = played.taken[lobby.require_seat(played, request.who)] if played.match else None
            if played.phase is not Phase.OVER or before is None:
                raise Refused("This match is not over yet.")
            if not played.kind.has_rematch or before.place is None:
                raise unknown_button()
            settled = await matches.settled(self._db, played.id)
            seat = await self._seats.seat(
                request.caller.person,
                before.place,
                before.language,
                stake=settled.match.stake if settled else 0,
            )
            rematch = await live.newest_rematch(self._db, played.id)
            following = await self._tables.find(rematch) if rematch else None
            if following and following.phase is not Phase.OVER:
                return await self._admission.sit(request, following.id, seat)
            if following and following.match:
                raise Refused("That rematch has been played. Use the newest result, or open a new table.")
            spec = lobby.rematch_of(played, seat)
            alike = replace(played, follows=played.id)  # the rematch, as the limits will see it
            shown = [
                d
                for d in spec.displays
                if d.place != seat.place and await self._shows_rematch(alike, d.place)
            ]
            own = [] if before.place.private else [Display(before.place, before.language)]
            spec = await self._chairs.make_room(played, replace(spec, displays=(*own, *shown)))
            if await communities.stake_in(self._db, played.community, spec.options.room) > (
                seat.stake_agreed or 0
            ):
                spec = replace(spec, options=replace(spec.options, room=Room.PASSPORT))  # chips came on since
            return await self._admission.open(request, spec)

    async def _shows_rematch(self, played: Table, place: Place) -> bool:
        """Whether another chat of a match shows its rematch unasked. If not, its people can still come."""
        seat = next((seat for seat in played.taken if seat.place == place and not seat.has_left), None)
        if seat is None or seat.person is None:
            return False
        try:
            await self._limits.require_space(self._db, played, place)
            await self._gate.require_play(self._db, seat.person, seat.community, outside=played.in_open_club)
        except Refused:
            return False
        return True


def _display_pressed(table: Table, here: Place) -> Display:
    """The display in the presser's chat, or else in their channel: a press may not name its topic."""
    near = (d for d in table.displays if d.place.same_community(here) and d.place.channel == here.channel)
    if display := table.display_in(here) or next(near, None):
        return display
    raise Refused("That table is in another chat.")


def _stake_shown(request: Request) -> int:
    """The stake that the pressed button showed, which is all that its presser has agreed to."""
    return request.number(1) if request.arguments[1:] else 0
