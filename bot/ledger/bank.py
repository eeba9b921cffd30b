"""The bank's side of a match on the ladder, where it stakes for the computers and takes what they win."""

from dataclasses import replace

from bot.ledger.ladder import WALKED_AWAY, win_pays
from bot.ledger.store import chips
from bot.ledger.store.chips import BANK, TABLES, Cause, Stake, Transfer
from bot.ledger.store.players import Player
from bot.model.progress import Presence
from bot.model.table import Table
from bot.store.database import Transaction
from bot.tables.outcome import winners


def walked_away(table: Table) -> bool:
    return table.kind.against_bank and table.ending in WALKED_AWAY


def as_settled(table: Table) -> Table:
    """The table with its player marked as having left, if they ended the match or let it lapse."""
    if not walked_away(table):
        return table
    seats = tuple(seat if seat.level else replace(seat, presence=Presence.LEFT) for seat in table.taken)
    return replace(table, seats=seats)


async def stake_for_computers(tx: Transaction, table: Table, stake: int, now: float) -> None:
    seats = [number for number, seat in enumerate(table.taken) if seat.level]
    await chips.lay_stakes(tx, (Stake(table.id, seat, table.community, None, stake) for seat in seats))
    covered = Transfer(table.community, BANK, TABLES, stake * len(seats), Cause.STAKE, table.id)
    await chips.transfer(tx, now, [covered])


def prize_for(table: Table, seat: int, player: Player, stake: int, day: int) -> int:
    """What the player takes from the pot. If every seat ties, that is their own stake."""
    won = winners(table)
    if seat not in won:
        return 0
    if len(won) == len(table.seats):
        return stake
    return stake + win_pays(table.options.rules, stake, player.winnings_on(day), len(won))
