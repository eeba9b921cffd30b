"""Gives units that have stopped firing a fresh start. Left alone, over half of a network's units die."""

from typing import NamedTuple

import numpy as np

from engine.players.learnt import network
from engine.players.learnt.batch import Floats
from engine.players.learnt.network import Weights
from engine.players.learnt.sight import Sight

_DEAD = 0.003  # the share of choices on which a unit fires, below which it is dead
_QUIET = 0.3  # the spread of a revived unit's sums, small beside those of a live one
_BIASES = {"gathered": "whole_bias", "whole": "plan_bias"}


class _Layer(NamedTuple):
    fired: Floats  # the last axis is the unit
    inputs: dict[str, Floats]  # by the name of the weights that read them
    readers: list[Floats]  # the weights that read this layer alone, with a row for each unit


def revive(weights: Weights, sight: Sight, rng: np.random.Generator) -> None:
    """Draw small new weights into each unit that is dead on these choices, in place.

    The weights that read only that unit are cleared. The middle layers share theirs, so play shifts.
    """
    for layer in _layers(weights, sight):
        dead = np.flatnonzero((_flat(layer.fired) > 0).mean(axis=0) < _DEAD)
        for name, inputs in layer.inputs.items():
            weights[name][:, dead] = _balanced(_flat(inputs), len(dead), rng)
            if (bias := _BIASES.get(name)) is not None:
                weights[bias][dead] = 0
        for reader in layer.readers:
            reader[dead] = 0


def _layers(weights: Weights, sight: Sight) -> list[_Layer]:
    """From the last to the first, so that no new weight reads a unit that is itself new."""
    seen, units = network.layers(weights, sight), len(weights["suits"])
    gathered = weights["gathered"]
    return [
        _Layer(seen.informed, {"suits": seen.suits, "plan": seen.plan}, [weights["informed"]]),
        _Layer(seen.plan - seen.whole, {"whole": seen.whole}, []),
        _Layer(seen.whole, {"gathered": seen.gathered}, [weights["whole"]]),
        _Layer(
            seen.suits,
            {"cards": seen.cards, "numbers": sight.numbers},
            [weights["suits"], gathered[:units], gathered[units : 2 * units]],
        ),
    ]


def _balanced(inputs: Floats, units: int, rng: np.random.Generator) -> Floats:
    """Random weights whose sums over these inputs average 0, so that each unit fires about half the time."""
    usual = inputs.mean(axis=0)
    drawn = rng.normal(size=(len(usual), units))
    drawn -= np.outer(usual, usual @ drawn) / (usual @ usual)
    balanced: Floats = _QUIET * drawn / np.maximum((inputs @ drawn).std(axis=0), _QUIET)
    return balanced


def _flat(array: Floats) -> Floats:
    return array.reshape(-1, array.shape[-1])
