"""A series: a match and its rematches, for as long as the same players sit at them."""

from bot.model.people import PersonId, Place
from bot.model.table import Table
from bot.model.views import SeriesTally
from bot.store import series
from bot.store.database import Reader, Transaction
from bot.tables.outcome import winners


async def count_result(tx: Transaction, table: Table) -> None:
    if not (table.kind.has_rematch and table.ending and table.ending.has_result):
        return
    occupants = [str(seat.person or seat.name) for seat in table.taken]
    matches, wins = await series.by_occupant(tx, table.follows) if table.follows else (0, {})
    if set(wins) != set(occupants):
        matches, wins = 0, {}
    won = winners(table)
    if len(won) == len(occupants):  # a draw
        won = ()
    tally = [wins.get(occupant, 0) + (seat in won) for seat, occupant in enumerate(occupants)]
    await series.save(tx, table.id, matches + 1, tally)


async def tally_after(db: Reader, table: Table, viewer: PersonId | Place, *, least: int) -> SeriesTally:
    """Each side's wins in a series, leaders first; nothing if it has fewer than `least` matches."""
    stored = await series.after(db, table.id)
    if stored is None or stored.matches < least:
        return ()
    # Partners share a figure, unless a change of partners has parted their wins.
    groups: dict[tuple[int, int], list[str]] = {}
    for number, (seat, wins) in enumerate(zip(table.taken, stored.wins, strict=True)):
        groups.setdefault((-wins, table.options.rules.side(number)), []).append(table.name_for(seat, viewer))
    return tuple((tuple(names), -key[0]) for key, names in sorted(groups.items()))
