"""Who may see a table's cards, and of which hands."""

from bot.language.words import Refused
from bot.model.people import Caller
from bot.model.table import Table
from bot.tables.tables import Tables
from bot.ui.buttons import Verb
from engine.state import Hand


def require_reader(table: Table, reader: Caller) -> None:
    """Refuse anyone but the table's players and the communities that watched it."""
    watched = any(reader.place.same_community(display.place) for display in table.displays)
    if table.seat_of(reader.person.id) is None and not watched:
        raise Refused("Only those who played at this table can see its cards.")


async def require_finished_deal(tables: Tables, table: Table) -> None:
    """Refuse while anyone may still have this deal to play, which a kind says by refusing its export."""
    await tables.rules_at(table).check_press(table, Verb.EXPORT)


async def deal_is_finished(tables: Tables, table: Table) -> bool:
    try:
        await require_finished_deal(tables, table)
    except Refused:
        return False
    return True


def played_hands(table: Table, *, deal_finished: bool) -> dict[int, Hand]:
    """The hands that are over, or were broken off when the table closed, by number from 1."""
    hands = enumerate(table.match.hands if table.match else (), 1)
    return {n: hand for n, hand in hands if hand.over or (hand.moves and table.ending and deal_finished)}
