"""Which table a command means."""

from bot.handlers.request import Request
from bot.language.words import Refused
from bot.model.table import Table
from bot.tables.tables import Tables


async def table_of_caller(tables: Tables, request: Request) -> Table:
    """The caller's table in this channel. In their own chat with the bot, any table of theirs will do."""
    place = request.place
    in_reach = [t for t in await tables.live_with(request.who) if place in t.places or place.private]
    if not in_reach:
        raise Refused("You are not at a table in this chat.")
    return min(in_reach, key=lambda table: (table.has_left(request.who), place not in table.places))
