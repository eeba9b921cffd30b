"""How the hands of a finished batch ended. Everything here goes by place, as the batch's arrays do."""

import numpy as np

from engine.players.bits import CABALLOS
from engine.players.learnt.batch import Batch, Flags, Floats, Ints
from engine.players.position import VUELTAS_SOFTNESS
from engine.result import cabrero_losers
from engine.rules import GAME_POINTS

_FOR_MARGIN = 0.3  # of a hand's worth: a steadier teacher than the win, and it keeps a decided hand sensible
_WIDE_MARGIN = 60


def chances(end: Batch) -> Floats:
    """1 for a winner and 0 for a loser, or a guess if vueltas follow."""
    chance = _winners(end).astype(np.float32)
    if end.rules.to_101:
        guess = 1 / (1 + np.exp(-margins(end) / VUELTAS_SOFTNESS))
        chance = np.where(end.points.max(axis=0) < GAME_POINTS, guess, chance)
    return _unless_tute(end, chance)


def worths(end: Batch) -> Floats:
    """What the expert plays for, from 0 to 1: mostly the win, and a little the margin."""
    if end.rules.middle_loses:
        return chances(end)
    width = 0.5 + 0.5 * np.tanh(margins(end) / _WIDE_MARGIN)
    return _unless_tute(end, (1 - _FOR_MARGIN) * chances(end) + _FOR_MARGIN * width)


def margins(batch: Batch) -> Ints:
    """Points over the best other side, or over what the bid asks."""
    points, side = batch.points, batch.side
    if batch.rules.auction:  # doubled, since a point that changes sides moves a margin by two
        over = 2 * (soloists_points(batch) - batch.bid) + 1
        return np.where(side, -over, over)
    best_other: Ints = (points * (side != side[:, None])).max(axis=1)
    return points - best_other


def soloists_points(batch: Batch) -> Ints:
    points: Ints = (batch.points * (batch.side == 0)).sum(axis=0)
    return points


def by_seat(batch: Batch, values: Floats, first: int = 0) -> Floats:
    """Values that start from the place `first`, put in the order of the seats."""
    seated = np.empty_like(values)
    np.put_along_axis(seated, np.roll(batch.seat, -first, axis=0), values, axis=0)
    return seated


def _winners(end: Batch) -> Flags:
    rules = end.rules
    if rules.auction:
        return margins(end) > 0
    if rules.middle_loses:
        won = np.ones(end.points.shape, bool)
        hands = zip(end.points.T.tolist(), end.taken.T.tolist(), end.unsung.tolist(), strict=True)
        for row, (points, taken, unsung) in enumerate(hands):
            takers = [place for place, tricks in enumerate(taken) if tricks]
            for loser in cabrero_losers(points, takers, sang=unsung != CABALLOS)[0]:
                won[loser, row] = False
        return won
    first = end.points >= GAME_POINTS if rules.to_101 else end.points
    rank = (first * 32 + end.taken * rules.tricks_break_ties) * 32 + end.last_taken
    best: Flags = rank == rank.max(axis=0)
    return best


def _unless_tute(end: Batch, values: Floats) -> Floats:
    return np.where(end.tute_side < 0, values, end.side == end.tute_side).astype(np.float32)
