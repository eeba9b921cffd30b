"""Which table a command means."""

from bot.ask import Ask
from bot.store import tables as stored
from bot.store.database import Database
from bot.tables.keeper import Keeper
from bot.tables.table import Presence, Table
from bot.words import Refused


async def table_of_caller(db: Database, keeper: Keeper, ask: Ask) -> Table:
    """The caller's table in this channel. In their own chat with the bot, any table of theirs will do."""
    person, place = ask.caller.person.id, ask.caller.place
    theirs = [
        table for n in await stored.live_with(db, place.platform, person) if (table := await keeper.find(n))
    ]
    in_reach = [table for table in theirs if table.place == place or place.private]
    if not in_reach:
        raise Refused("You are not at a table in this chat.")
    return min(in_reach, key=lambda table: (has_left(table, person), table.place != place))


async def tables_here(db: Database, keeper: Keeper, ask: Ask) -> list[Table]:
    place = ask.caller.place
    listed = await stored.live_in(db, ask.community.id)
    here = [other.id for other in listed if (other.channel, other.topic) == (place.channel, place.topic)]
    return [table for number in here if (table := await keeper.find(number))]


def has_left(table: Table, person: str) -> bool:
    return any(seat.person == person and seat.presence is Presence.LEFT for seat in table.taken)
