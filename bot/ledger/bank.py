"""The bank's side of a match on the ladder, where it stakes for the computers and takes what they win."""

from collections.abc import Mapping
from dataclasses import replace

from bot.ledger.ladder import WALKED_AWAY, left_to_win
from bot.ledger.store import chips, ladder
from bot.ledger.store.chips import BANK, TABLES, Cause, Stake, Transfer
from bot.ledger.store.players import Player
from bot.model import terms
from bot.model.progress import Presence
from bot.model.table import Table
from bot.store.database import Transaction
from bot.tables.outcome import winners


def walked_away(table: Table) -> bool:
    return table.kind.against_bank and table.ending in WALKED_AWAY


def as_settled(table: Table) -> Table:
    """Letting a match lapse counts as leaving it, whatever the score."""
    if not walked_away(table):
        return table
    seats = tuple(seat if seat.level else replace(seat, presence=Presence.LEFT) for seat in table.taken)
    return replace(table, seats=seats)


async def cover(tx: Transaction, table: Table, stake: int, now: float) -> None:
    seats = [number for number, seat in enumerate(table.taken) if seat.level]
    await chips.lay_stakes(tx, (Stake(table.id, seat, table.community, None, stake) for seat in seats))
    covered = Transfer(table.community, BANK, TABLES, stake * len(seats), Cause.STAKE, table.id)
    await chips.transfer(tx, now, [covered])


async def take_share(
    tx: Transaction, table: Table, seated: Mapping[int, Player], stake: int, now: float
) -> int:
    """The computers' share of the pot, and any winnings past the day's cap. Returns what is left."""
    pot, prize, won, day = stake * len(table.seats), 0, winners(table), terms.day_of(now)
    for seat, player in seated.items():
        winnings = await ladder.winnings(tx, player.id, day)
        prize = min(pot // len(won), stake + left_to_win(stake, winnings)) if seat in won else 0
        await ladder.note_winnings(tx, player.id, day, winnings + prize - stake)
    await chips.transfer(
        tx, now, [Transfer(table.community, TABLES, BANK, pot - prize, Cause.PRIZE, table.id)]
    )
    return prize
