"""Joining the standings of a group that was used under its new id before the bot heard of its move.

The result is what it would have been had the news come in time: the newer standings continue the older.
"""

from bot.ledger.ratings import NEWCOMER, PROVISIONAL_MATCHES
from bot.ledger.store import boards, chips, matches, moving, players
from bot.ledger.store.boards import Measure
from bot.ledger.store.chips import BANK, Cause, Transfer
from bot.ledger.store.players import Player
from bot.model import terms
from bot.store.database import Transaction
from bot.store.moving import CommunityMove


async def merge(tx: Transaction, move: CommunityMove, now: float) -> None:
    if move.merged is None:
        return
    await moving.continue_seasons(tx, move)
    await moving.join_totals(tx, move, {Measure.RATING: NEWCOMER.rating, Measure.CHIPS: terms.WELCOME_CHIPS})
    await moving.join_history(tx, move)
    for newer_id, older_id in move.players:
        older = await players.by_id(tx, move.kept, older_id)
        newer = await players.by_id(tx, move.merged, newer_id)
        assert older is not None and newer is not None
        await moving.join_players(tx, newer, older)
        await players.save(tx, [await matches.with_streaks(tx, _joined(older, newer))])
        await boards.mark_provisional(tx, older.id, PROVISIONAL_MATCHES)
        # They were welcomed twice, and earned only the rest.
        second_welcome = min(terms.WELCOME_CHIPS, older.chips + newer.chips)
        await chips.transfer(tx, now, [Transfer(move.kept, older.id, BANK, second_welcome, Cause.MERGED)])
    await move.rows(tx, "players")


def _joined(older: Player, newer: Player) -> Player:
    rated = newer if newer.rated and (not older.rated or newer.rated_season > older.rated_season) else older
    if older.rated and newer.rated and older.rated_season == newer.rated_season:
        rated = older._replace(
            rated=older.rated + newer.rated,
            mu=older.mu + round(newer.mu) - NEWCOMER.rating,
            sigma=min(older.sigma, newer.sigma),
        )
    both = (older, newer)
    solo_day, ladder_day = max(p.solo_day for p in both), max(p.ladder_day for p in both)
    return rated._replace(
        id=older.id,
        claimed_day=max(p.claimed_day for p in both),
        points=sum(p.points for p in both),
        solo_day=solo_day,
        solo_points=sum(p.solo_points for p in both if p.solo_day == solo_day),
        forties=sum(p.forties for p in both),
        tutes=sum(p.tutes for p in both),
        rung=max(p.rung for p in both),
        ladder_day=ladder_day,
        ladder_winnings=sum(p.winnings_on(ladder_day) for p in both),
    )
