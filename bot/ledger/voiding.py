"""Taking a result back: its rating, XP, chips and places on the boards."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.language.words import Refused
from bot.ledger.gains import gains, partnerships
from bot.ledger.ladder import rung_of
from bot.ledger.ratings import NEWCOMER, PROVISIONAL_MATCHES
from bot.ledger.store import boards, chips, matches, players
from bot.ledger.store.chips import BANK, TABLES, Cause, Transfer
from bot.ledger.store.matches import PlayedMatch, PlayerResult
from bot.ledger.store.players import Player
from bot.model import terms
from bot.store.database import Transaction


class Voided(NamedTuple):
    short: int  # chips that the winners no longer had, and so the losers did not get back


async def void(tx: Transaction, table: int, now: float) -> Voided:
    """Void a table's result, or raise `Refused`. Later matches stay as they were rated."""
    settled = await matches.settled(tx, table)
    if settled is None or not settled.results:
        raise Refused("That match has no result to void.")
    match, results = settled
    await matches.void(tx, table)
    await boards.take_back(tx, list(gains(match, results)))
    await players.take_back_partnerships(tx, partnerships(match, results))
    held = {}
    for result in results:
        player = await players.by_id(tx, match.community, result.player)
        assert player is not None
        held[player.id] = player.chips
        player = _without(player, match, result)
        if match.alone and result.won:
            rung = max(map(rung_of, await matches.rooms_won_alone(tx, player.id)), default=0)
            player = player._replace(rung=min(rung, player.rung))
        await players.save(tx, [await matches.with_streaks(tx, player)])
        await boards.mark_provisional(tx, player.id, PROVISIONAL_MATCHES)
    returns, short = _chips_back(match, results, held)
    await chips.transfer(tx, now, returns)
    return Voided(short)


def _without(player: Player, match: PlayedMatch, result: PlayerResult) -> Player:
    day = terms.day_of(match.ended_at)
    if result.rating is not None and player.rated_season == result.season:
        sigma = min(NEWCOMER.sigma, player.sigma - result.sigma_change)
        player = player._replace(rated=player.rated - 1, mu=player.mu - result.rating_change, sigma=sigma)
    if not match.against_people and player.solo_day == day:
        player = player._replace(solo_points=player.solo_points - result.points)
    if match.alone and player.ladder_day == day:
        player = player._replace(ladder_winnings=player.ladder_winnings - result.chips)
    return player._replace(
        points=player.points - result.points,
        forties=player.forties - result.forties,
        tutes=player.tutes - result.tutes,
    )


def _chips_back(
    match: PlayedMatch, results: Sequence[PlayerResult], held: dict[int, int]
) -> tuple[list[Transfer], int]:
    """The transfers that undo a payout, and the shortfall. Winners return only what they still have."""
    won = {result.player: result.chips for result in results}
    # The bank stands for the computers, and for anyone forgotten since, whose chips it took.
    won[BANK] = -sum(won.values())
    taken = {account: min(amount, held.get(account, amount)) for account, amount in won.items() if amount > 0}
    lost = {account: -amount for account, amount in won.items() if amount < 0}
    recovered, owed = sum(taken.values()), sum(lost.values())
    moves = [
        Transfer(match.community, source, TABLES, n, Cause.VOID, match.table) for source, n in taken.items()
    ]
    short = owed - recovered
    for target, amount in lost.items():
        share = recovered * amount // owed
        recovered, owed = recovered - share, owed - amount
        moves.append(Transfer(match.community, TABLES, target, share, Cause.VOID, match.table))
    return moves, short
