"""Lessons and second tries show in no chat, so they take no room there and need no permission."""

from bot.model.kinds import Kind
from bot.model.progress import Ending
from bot.model.table import Seat, Table, TableSpec
from bot.routing.limits import AlreadySeated, require_one_seat
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store.database import Transaction
from bot.tables import play
from bot.tables.tables import Check, Tables


async def seat_of(services: Services, request: Request) -> Seat:
    return await services.seats.seat(request.caller.person, request.place, request.public_w.language)


async def own_table(tables: Tables, request: Request, kind: Kind) -> Table | None:
    """The caller's live table of that kind in this chat."""
    theirs = await tables.live_with(request.who)
    return next((table for table in theirs if table.kind == kind and request.place in table.places), None)


async def replace_own_table(
    tables: Tables, request: Request, spec: TableSpec, store: Check | None = None
) -> int:
    """Open a table in place of the caller's other of its kind in this chat, and return its number."""

    async def check(tx: Transaction, table: Table) -> None:
        await require_one_seat(tx, table, request.who)
        if store:
            await store(tx, table)

    if earlier := await own_table(tables, request, spec.kind):
        await tables.change(earlier.id, lambda table: play.close(table, Ending.AGREED))
    try:
        return (await tables.open(spec, check)).id
    except AlreadySeated as begun:  # a double tap
        return begun.table
