"""A small network that reads every suit with the same weights, so no plain suit is special."""

from typing import NamedTuple

import numpy as np

from engine.players.learnt.batch import BIT, Floats, Ints
from engine.players.learnt.sight import Sight

Weights = dict[str, Floats]

_AT_ONCE = 512  # hands: more would leave the processor's cache, and swell the process
_NEVER = np.float32(-1e4)


class Layers(NamedTuple):
    """One pass through the network. The trainer goes back through all of it."""

    cards: Floats  # by suit and hand
    suits: Floats  # each suit, read alone
    gathered: Floats  # by hand: trumps, the plain suits together, and the numbers
    whole: Floats
    plan: Floats
    informed: Floats  # each suit again, in the light of the plan
    outputs: Floats  # by suit, output and hand


def layers(weights: Weights, sight: Sight) -> Layers:
    cards = sight.by_suit()
    suits = _positive(times(cards, weights["cards"]), sight.numbers @ weights["numbers"])
    gathered = np.concatenate((suits[0], (suits[1] + suits[2] + suits[3]) / 2, sight.numbers), axis=1)
    whole = _positive(gathered @ weights["gathered"], weights["whole_bias"])
    plan = _positive(whole @ weights["whole"], weights["plan_bias"])
    plan += whole
    informed = _positive(times(suits, weights["suits"]), plan @ weights["plan"])
    outputs = weights["informed"].T @ informed.transpose(0, 2, 1)
    return Layers(cards, suits, gathered, whole, plan, informed, outputs)


def outputs(weights: Weights, sight: Sight) -> Floats:
    starts = range(0, len(sight.cards), _AT_ONCE)
    parts = [layers(weights, sight.rows(slice(start, start + _AT_ONCE))).outputs for start in starts]
    return np.concatenate(parts, axis=-1)


def by_card(outputs: Floats) -> Floats:
    """The first ten outputs of each suit, by card number and hand."""
    return outputs[:, :10].reshape(40, -1)


def values(outputs: Floats) -> Floats:
    """The critic's other outputs: what the hand is worth to each seat, from the mover on."""
    worth: Floats = outputs[:, 10:].sum(axis=0) + 0.5
    return worth


def among(options: Ints, merits: Floats) -> Floats:
    """Merits by card, with those that are no option sunk."""
    return np.where(options & BIT[:, None], merits, _NEVER)


def log_chances(options: Ints, merits: Floats) -> Floats:
    """Of the policy's taking each option."""
    merits = among(options, merits)
    merits -= merits.max(axis=0)
    np.maximum(merits, -40, out=merits)  # smaller chances would slow the processor down
    merits -= np.log(np.exp(merits).sum(axis=0))
    return merits


def times(by_suit: Floats, matrix: Floats) -> Floats:
    """One product for all the suits, which is quicker than four."""
    return (by_suit.reshape(-1, by_suit.shape[-1]) @ matrix).reshape(*by_suit.shape[:-1], -1)


def _positive(sums: Floats, more: Floats) -> Floats:
    sums += more
    return np.maximum(sums, np.zeros_like(more), out=sums)  # several times quicker than against a plain 0
