"""Chips won or lost away from a table, such as a tournament's pot."""

from collections.abc import Mapping

from bot.ledger.gains import CHIP_PERIODS
from bot.ledger.store import boards
from bot.ledger.store.boards import Gain, Leaderboard, Measure
from bot.store import communities
from bot.store.database import Transaction


async def record(tx: Transaction, community: int, winnings: Mapping[int, int], now: float) -> None:
    """Add each player's prize less their stake to the boards of chips won. It moves no chips."""
    season = (await communities.by_id(tx, community)).season
    await boards.add(
        tx,
        [
            Gain(player, Leaderboard(community, season, period.key(now), Measure.CHIPS), amount)
            for player, amount in winnings.items()
            for period in CHIP_PERIODS
        ],
    )
