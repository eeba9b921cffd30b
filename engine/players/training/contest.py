"""One policy against another, with no search: a quick and close measure of whether training still helps."""

import numpy as np

from engine.players.learnt import outcome
from engine.players.learnt.batch import Batch, Floats
from engine.players.learnt.brain import Brain
from engine.players.training.deals import deal
from engine.rules import Rules

_AT_ONCE = 2048  # deals


def edges(ours: Brain, theirs: Brain, rules: Rules, deals: int, rng: np.random.Generator) -> Floats:
    """By deal, over all its sides: how much more `ours` wins than `theirs` does in the same seats."""
    found = []
    for start in range(0, deals, _AT_ONCE):
        batch = deal(rules, min(_AT_ONCE, deals - start), rng)
        sides = range(batch.side.max() + 1)
        usual = _chances(batch, theirs, theirs, 0)
        gains = [_of_side(batch, _chances(batch, ours, theirs, side) - usual, side) for side in sides]
        found.append(np.mean(gains, axis=0))
    return np.concatenate(found)


def _of_side(start: Batch, by_seat: Floats, side: int) -> Floats:
    mine: Floats = by_seat[start.side[:, 0].tolist().index(side)]
    return mine


def _chances(start: Batch, ours: Brain, theirs: Brain, side: int) -> Floats:
    """Of winning, by seat and deal, with `ours` playing for `side`."""
    batch = start.rows(np.arange(len(start)))
    while batch.cards_left and not batch.over.all():
        mine = batch.side[batch.place] == side
        batch.take(np.where(mine, ours.favourites(batch, mine), theirs.favourites(batch, ~mine)))
    return outcome.by_seat(batch, outcome.chances(batch))
