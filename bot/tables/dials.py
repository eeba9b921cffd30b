"""Changing a lobby's options. Each function returns the changed table, or refuses."""

from dataclasses import replace

from bot.language.words import Refused
from bot.model.names import mode_name
from bot.model.table import Table
from bot.store.communities import Community
from bot.tables.lobby import require_passport
from bot.tables.options import Dial, settings_of


def turn_dial(table: Table, dial: Dial, setting: str, community: Community) -> Table:
    """`community` gives a game that is newly chosen its defaults."""
    options = settings_of(table.options, dial, table.people, community).get(setting)
    if options is None and dial in (Dial.TUTE, Dial.HOUSE):
        raise Refused("{mode} has no such rule.", mode=lambda w: mode_name(w, table.options.mode))
    if options is None:
        raise Refused("That option doesn't fit the people at this table.")
    if options == table.options:
        return table
    if options.room.terms.stake > table.options.room.terms.stake and len(table.attending) > 1:
        raise Refused("The next room has a higher stake, and the stake can't go up once others have joined.")
    seats = list(table.seats) + [None] * (options.players - len(table.seats))
    while len(seats) > options.players:
        spare = [n for n, seat in enumerate(seats) if seat is None or seat.level]
        del seats[max(spare, key=lambda n: (seats[n] is None, n))]
    table = replace(table, options=options, seats=tuple(seats), invited=())
    if any(seat.level for seat in table.taken):
        require_passport(table)
    return table
