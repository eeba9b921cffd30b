"""Fresh hands to learn from."""

import numpy as np

from engine.auction import BIDS
from engine.players import bidding
from engine.players.bits import SUITS
from engine.players.learnt.batch import BIT, Batch, turned_round
from engine.rules import GAME_POINTS, Rules

_VUELTAS = 0.35  # of the hands of a game to 101


def deal(rules: Rules, size: int, rng: np.random.Generator) -> Batch:
    batch, dealt = Batch(rules, size), rules.players * rules.hand_size
    pack = [number for number in range(40) if number % 10 or len(rules.pack) == 40]
    numbers = rng.permuted(np.tile(pack, (size, 1)), axis=1).T
    cards = BIT[(numbers - numbers[-1] // 10 * 10) % 40]  # the last card's suit becomes the first
    batch.held = cards[:dealt].reshape(rules.players, rules.hand_size, size).sum(axis=1)
    if rules.has_stock:
        batch.pile, batch.face_up = cards[dealt:-1], cards[-1]
    elif rules.auction:
        _close_the_auction(batch, rng)
    else:
        batch.shown[-1] = cards[-1]
    if rules.to_101:
        _carry_points(batch, rng)
    return batch


def _close_the_auction(batch: Batch, rng: np.random.Generator) -> None:
    """By the count, loosely, so that rash bids and odd trumps are learnt too."""
    counts = np.array(
        [
            [bidding.worth_with(held, suit) for held in hands for suit in SUITS]
            for hands in batch.held.T.tolist()
        ]
    )
    best = (counts + rng.normal(0, 12, counts.shape)).argmax(axis=1)
    soloist, suit = np.divmod(best, len(SUITS))
    order = (soloist + np.arange(batch.players)[:, None]) % batch.players
    batch.held = turned_round(np.take_along_axis(batch.held, order, axis=0), 10 * suit)
    bid = counts[np.arange(len(batch)), best] + rng.normal(-3, 14, len(batch))
    batch.bid = np.clip(bid // 5 * 5, BIDS[0].points, BIDS[-1].points).astype(np.int64)
    batch.side[1:] = batch.silent[1:] = 1


def _carry_points(batch: Batch, rng: np.random.Generator) -> None:
    """Some hands are vueltas, after a first hand that left both sides short."""
    total = 130 + rng.choice([0, 20, 40, 60], len(batch), p=[0.55, 0.3, 0.12, 0.03])
    first = rng.integers(total - GAME_POINTS + 1, GAME_POINTS)
    batch.vueltas = rng.random(len(batch)) < _VUELTAS
    batch.points = np.where(batch.side, total - first, first) * batch.vueltas
