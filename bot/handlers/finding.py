"""Which table a command means."""

from bot.handlers.request import Request
from bot.language.words import Refused
from bot.model.table import Presence, Table
from bot.store import tables as stored
from bot.store.database import Database
from bot.tables.tables import Tables


async def table_of_caller(db: Database, tables: Tables, request: Request) -> Table:
    """The caller's table in this channel. In their own chat with the bot, any table of theirs will do."""
    person, place = request.caller.person.id, request.caller.place
    theirs = [
        table for n in await stored.live_with(db, place.platform, person) if (table := await tables.find(n))
    ]
    in_reach = [table for table in theirs if table.place == place or place.private]
    if not in_reach:
        raise Refused("You are not at a table in this chat.")
    return min(in_reach, key=lambda table: (has_left(table, person), table.place != place))


async def tables_here(db: Database, tables: Tables, request: Request) -> list[Table]:
    place = request.caller.place
    listed = await stored.live_in(db, request.community.id)
    here = [other.id for other in listed if (other.channel, other.topic) == (place.channel, place.topic)]
    return [table for number in here if (table := await tables.find(number))]


def has_left(table: Table, person: str) -> bool:
    return any(seat.person == person and seat.presence is Presence.LEFT for seat in table.taken)
