"""A network's first weights, its gradient, and the steps down it."""

import numpy as np

from engine.players.learnt.batch import Floats
from engine.players.learnt.network import Layers, Weights, times
from engine.players.learnt.sight import Sight

SUIT_UNITS, WHOLE_UNITS = 64, 128
_MOMENTUM = 0.9


def untrained(sight: Sight, outputs: int, rng: np.random.Generator, units: int = WHOLE_UNITS) -> Weights:
    cards, numbers = sight.by_suit().shape[-1], sight.numbers.shape[-1]
    shapes = {
        "cards": (cards, SUIT_UNITS),
        "numbers": (numbers, SUIT_UNITS),
        "gathered": (2 * SUIT_UNITS + numbers, units),
        "whole": (units, units),
        "plan": (units, SUIT_UNITS),
        "suits": (SUIT_UNITS, SUIT_UNITS),
    }
    weights = {name: rng.normal(0, shape[0] ** -0.5, shape) for name, shape in shapes.items()}
    weights["informed"] = rng.normal(0, 0.002, (SUIT_UNITS, outputs))
    weights["whole_bias"], weights["plan_bias"] = np.zeros((2, units))
    return {name: array.astype(np.float32) for name, array in weights.items()}


def gradient(weights: Weights, sight: Sight, seen: Layers, at_outputs: Floats) -> Weights:
    """`network.layers` backwards: from a loss's gradient at the outputs to its gradient at the weights."""
    at_outputs = np.ascontiguousarray(at_outputs.transpose(0, 2, 1))
    informed = times(at_outputs, weights["informed"].T)
    informed *= seen.informed > 0
    any_suit = informed.sum(axis=0)
    plan = any_suit @ weights["plan"].T
    added = plan * (seen.plan > seen.whole)
    whole = added @ weights["whole"].T + plan
    whole *= seen.whole > 0
    units = seen.suits.shape[-1]
    gathered = whole @ weights["gathered"][: 2 * units].T
    suits = times(informed, weights["suits"].T)
    suits[0] += gathered[:, :units]
    suits[1:] += gathered[:, units:] / 2
    suits *= seen.suits > 0
    return {
        "cards": _outer(seen.cards, suits),
        "numbers": _outer(sight.numbers, suits.sum(axis=0)),
        "gathered": _outer(seen.gathered, whole),
        "whole_bias": whole.sum(axis=0),
        "whole": _outer(seen.whole, added),
        "plan_bias": added.sum(axis=0),
        "plan": _outer(seen.plan, any_suit),
        "suits": _outer(seen.suits, informed),
        "informed": _outer(seen.informed, at_outputs),
    }


def _outer(inputs: Floats, slopes: Floats) -> Floats:
    return inputs.reshape(-1, inputs.shape[-1]).T @ slopes.reshape(-1, slopes.shape[-1])


class Descent:
    """Adam, in the axes along which each matrix's gradients vary (SOAP). It changes `weights` in place."""

    def __init__(self, weights: Weights) -> None:
        self._matrices = {name: _Matrix(np.atleast_2d(array)) for name, array in weights.items()}
        self._steps = 0

    def step(self, slopes: Weights, size: float) -> None:
        self._steps += 1
        for name, matrix in self._matrices.items():
            matrix.step(np.atleast_2d(slopes[name]), size, self._steps)


class _Matrix:
    _MEMORY = 0.99
    _TURN_EVERY = 40  # steps

    def __init__(self, weights: Floats) -> None:
        self._weights = weights
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._spreads = [np.zeros((size, size), np.float32) for size in weights.shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in weights.shape]

    def step(self, slope: Floats, size: float, number: int) -> None:
        for spread, now in zip(self._spreads, (slope @ slope.T, slope.T @ slope), strict=True):
            spread += (1 - self._MEMORY) * (now - spread)
        if number % self._TURN_EVERY == 2:
            self._turn()
        left, right = self._axes
        slope = left.T @ slope @ right
        self._mean += (1 - _MOMENTUM) * (slope - self._mean)
        self._square += (1 - self._MEMORY) * (slope * slope - self._square)
        usual = np.sqrt(self._square / (1 - self._MEMORY**number)) + 1e-7
        self._weights -= size * (left @ (self._mean / usual) @ right.T)

    def _turn(self) -> None:
        axes = [np.linalg.eigh(spread)[1] for spread in self._spreads]
        left, right = (new.T @ old for new, old in zip(axes, self._axes, strict=True))
        self._mean, self._square = left @ self._mean @ right.T, left**2 @ self._square @ right.T**2
        self._axes = axes
