"""What is checked whenever a person opens a table or takes a seat."""

from dataclasses import replace

from bot.language.words import Refused
from bot.model.names import permission_names
from bot.model.people import PICTURE_PERMISSIONS
from bot.model.table import Seat, Table, TableSpec
from bot.routing.limits import require_one_seat
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store import communities
from bot.store.database import Reader, Transaction
from bot.tables import lobby
from bot.ui.reply import HandReply, Notice, Toast


class Admission:
    def __init__(self, services: Services) -> None:
        self._tables, self._gate, self._rng = services.tables, services.gate, services.rng
        self._ledger, self._limits = services.ledger, services.limits

    async def open(self, request: Request, spec: TableSpec) -> HandReply:
        """Open a table for the caller, within the limits of their chat."""
        private = lobby.is_solo(spec) and not self._limits.shows_solo(request.place)
        notice = check_permissions(request, posts=not private)
        if private:
            spec = replace(spec, displays=())

        async def check(tx: Transaction, table: Table) -> None:
            if table.code:
                await self.require_invitable(tx, table, request)
            await self._admit(request, tx, table)
            for place in table.places:
                await self._limits.require_space(tx, table, place)

        table = await self._tables.open(spec, check)
        return HandReply(table.id, notice or Toast())

    async def sit(self, request: Request, number: int, seat: Seat) -> HandReply:
        """Seat the caller. A chat that is new to the table shows it too, if its limits and rights allow."""
        before = await self._tables.get(number)
        notice = None if seat.place in before.places else check_permissions(request)

        def join(table: Table) -> Table:
            nonlocal before
            before = table
            return lobby.join(table, seat, self._rng)

        async def check(tx: Transaction, table: Table) -> None:
            if table.in_open_club and await communities.stake_in(tx, before.community, table.options.room):
                raise Refused(
                    "That table plays for chips, and no stake crosses from one community to another."
                )
            await self._admit(request, tx, table)
            if seat.place and seat.place not in before.places:
                await self._limits.require_space(tx, table, seat.place)

        await self._tables.change(number, join, check)
        return HandReply(number, notice or Toast(request.w("You're in.")))

    async def require_invitable(self, db: Reader, table: Table, request: Request) -> None:
        await self._gate.require_play(db, request.who, _own_seat(table, request).community, outside=True)
        if await communities.stake_in(db, table.community, table.options.room):
            raise Refused("No stake crosses to other chats. To invite someone, choose a room with no stake.")

    async def _admit(self, request: Request, tx: Transaction, table: Table) -> None:
        person, room, seat = request.caller.person, table.options.room, _own_seat(table, request)
        await require_one_seat(tx, table, person.id)
        agreed = seat.stake_agreed
        if agreed is not None and (stake := await communities.stake_in(tx, table.community, room)) > agreed:
            raise Refused(
                "The stake at table {number} is now {n} chips. Tap Join there if you agree.",
                number=table.id,
                n=lambda w: w.number(stake),
            )
        if not table.kind.against_bank:  # whose rooms also open by winning
            await self._ledger.admit(tx, table.community, person.id, person.name, room)


def _own_seat(table: Table, request: Request) -> Seat:
    return next(seat for seat in table.taken if seat.person == request.who)


def check_permissions(request: Request, *, posts: bool = True) -> Notice | None:
    """Refuse unless a table can show in the caller's chat. Return a notice if it can only in words."""
    missing = [needed for needed in request.caller.missing if posts or needed in PICTURE_PERMISSIONS]
    names = permission_names(request.w, missing)
    if set(missing) - PICTURE_PERMISSIONS:
        raise Refused(
            "I can't open a table here. Ask a moderator to give me: {permissions}.", permissions=names
        )
    notice = request.w("This table has no pictures, because I lack: {permissions}.", permissions=names)
    return Notice(notice) if missing else None
