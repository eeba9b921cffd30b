"""Actor and critic. The policy plays every seat and sees only its own cards; the critic sees them all.

The critic says what a position is worth, and how much better than usual each option is. The policy moves
towards the options that the critic likes, corrected by how the one that it took really turned out.
"""

from typing import NamedTuple

import numpy as np

from engine.players.learnt import network, outcome
from engine.players.learnt.batch import Batch, Floats, Ints, lowest
from engine.players.learnt.brain import Brain
from engine.players.learnt.network import Weights
from engine.players.learnt.sight import Seen, Sight
from engine.players.training.deals import deal
from engine.players.training.descent import WHOLE_UNITS, Descent, gradient, untrained
from engine.players.training.revival import revive
from engine.rules import Rules

HANDS_A_ROUND = 1024
_PART = 512  # choices in the processor's cache at once
_REVIVE_EVERY = 20  # rounds
_REVIVE_UNTIL = 0.7  # of the training, since a new unit needs time to learn
_REVIVE_SAMPLE = 4096  # choices


class Method(NamedTuple):
    step_size: float
    choices_a_step: int
    curiosity: tuple[float, float]  # the reward for keeping options open, at the start and at the end
    hindsight: float  # how much of a later surprise is put down to the choice before it (TD's lambda)
    correction: float  # under 1, the policy trades some of a real result's noise for the critic's bias


BOLD = Method(0.007, 2048, (0.02, 0.004), 0.8, 0.65)  # for a game that is new to the networks
CAREFUL = Method(0.0025, 4096, (0.007, 0.003), 0.6, 0.5)  # for one that they already play well


class Decisions(NamedTuple):
    """In every array but a sight's, the last axis is the choice."""

    fair: Sight
    open: Sight
    options: Ints
    taken: Ints
    chances: Floats  # by card, as the policy had them
    gains: Floats  # by card: over the usual, by the critic
    shares: Floats  # by seat from the mover: its part in the mover's gain
    expected: Floats  # by seat from the mover: the critic's worth once the option is taken
    surprise: Floats  # by seat from the mover: how much better it went; filled in when the hand is over


class Learner:
    def __init__(
        self, rules: Rules, rng: np.random.Generator, method: Method = BOLD, units: int = WHOLE_UNITS
    ) -> None:
        """`units` is the width of the two layers that read the whole hand."""
        seen = Seen(deal(rules, 1, rng))
        self.policy = untrained(seen.fair(), 10, rng, units)
        self.critic = untrained(seen.open(), 10 + rules.players, rng, units)
        self._descents, self._rng = (Descent(self.policy), Descent(self.critic)), rng
        self._method, self._rounds = method, 0

    def start_from(self, known: Brain) -> None:
        """Take the weights of any game for as many players, if they are no wider.

        Inputs that they lack, which are a critic's for a stock, start unread. Extra units start dead.
        """
        for ours, theirs in ((self.policy, known.policy), (self.critic, known.critic)):
            for name, array in ours.items():
                shared = tuple(slice(size) for size in np.minimum(array.shape, theirs[name].shape))
                array[:] = 0
                array[shared] = theirs[name][shared]

    def round(self, rules: Rules, progress: float) -> None:
        """Play some hands and learn from them. `progress` runs from 0 to 1 over the whole training."""
        choices, method = self._play(deal(rules, HANDS_A_ROUND, self._rng)), self._method
        count = len(choices.taken)
        if self._rounds % _REVIVE_EVERY == 0 and progress < _REVIVE_UNTIL:
            sample = _rows(choices, self._rng.permutation(count)[:_REVIVE_SAMPLE])
            revive(self.policy, sample.fair, self._rng)
            revive(self.critic, sample.open, self._rng)
        self._rounds += 1
        size = method.step_size * min(1, 0.2 + 50 * progress, 1.5 * (1.01 - progress))
        curiosity = float(np.interp(progress, (0, 1), method.curiosity))
        for rows in np.array_split(self._rng.permutation(count), max(1, count // method.choices_a_step)):
            parts = [_rows(choices, part) for part in np.array_split(rows, max(1, len(rows) // _PART))]
            slopes = [policy_slopes(self.policy, part, curiosity, method.correction) for part in parts]
            self._descents[0].step(_summed(slopes), size)
            self._descents[1].step(_summed([critic_slopes(self.critic, part) for part in parts]), size)

    def _play(self, batch: Batch) -> Decisions:
        steps = []
        while batch.cards_left and not batch.over.all():
            options = batch.options()
            numbers = lowest(options)
            rows = np.flatnonzero((options & options - 1 != 0) & ~batch.over)
            if len(rows):
                choosing = batch if len(rows) == len(batch) else batch.rows(rows)
                choices = self._choose(choosing, options[rows])
                numbers[rows] = choices.taken
                steps.append((choices, np.roll(choosing.seat, -batch.place, axis=0), rows))
            batch.take(numbers)

        ahead = outcome.by_seat(batch, outcome.worths(batch))
        for choices, seats, rows in reversed(steps):
            choices.surprise[:] = ahead[seats, rows] - choices.expected
            gain = choices.gains[choices.taken, np.arange(len(rows))]
            usual = choices.expected - choices.shares * gain
            ahead[seats, rows] = usual + self._method.hindsight * choices.surprise
        return _joined([choices for choices, _, _ in steps])

    def _choose(self, batch: Batch, options: Ints) -> Decisions:
        seen, rows = Seen(batch), np.arange(len(batch))
        fair, open_ = seen.fair(), seen.open()
        chances = np.exp(network.log_chances(options, network.by_card(network.outputs(self.policy, fair))))
        luck = self._rng.uniform(1e-6, 1 - 1e-5, len(batch)).astype(np.float32)
        taken = (chances.cumsum(axis=0) < luck).sum(axis=0)
        judged = network.outputs(self.critic, open_)
        gains = network.by_card(judged)
        gains = gains - (chances * gains).sum(axis=0)
        sides = np.roll(batch.side, -batch.place, axis=0)
        foes = 1 if batch.rules.auction else batch.rules.sides - 1
        shares = np.where(sides == sides[0], 1, -1 / foes).astype(np.float32)
        expected = network.values(judged) + shares * gains[taken, rows]
        return Decisions(fair, open_, options.copy(), taken, chances, gains, shares, expected, 0 * expected)


def policy_slopes(policy: Weights, choices: Decisions, curiosity: float, correction: float) -> Weights:
    seen, taken = network.layers(policy, choices.fair), (choices.taken, np.arange(len(choices.taken)))
    logs = network.log_chances(choices.options, network.by_card(seen.outputs))
    chances = np.exp(logs)
    pulls = chances * (choices.gains - curiosity * logs)
    # The policy has moved a little since it chose.
    pulls[taken] += correction * choices.surprise[0] * np.minimum(chances[taken] / choices.chances[taken], 2)
    slopes = (chances * pulls.sum(axis=0) - pulls) * (chances > 1e-9)
    return gradient(policy, choices.fair, seen, slopes.reshape(4, 10, -1))


def critic_slopes(critic: Weights, choices: Decisions) -> Weights:
    seen = network.layers(critic, choices.open)
    unusual = -choices.chances * (choices.chances > 1e-9)
    unusual[choices.taken, np.arange(len(choices.taken))] += 1
    gain = (unusual * network.by_card(seen.outputs)).sum(axis=0)
    errors = network.values(seen.outputs) + choices.shares * gain - choices.expected - choices.surprise
    slopes = np.empty_like(seen.outputs)
    slopes[:, :10] = (unusual * (choices.shares * errors).sum(axis=0)).reshape(4, 10, -1)
    slopes[:, 10:] = errors
    return gradient(critic, choices.open, seen, slopes)


def _summed(slopes: list[Weights]) -> Weights:
    return {name: np.sum([part[name] for part in slopes], axis=0) for name in slopes[0]}


def _rows(choices: Decisions, rows: Ints) -> Decisions:
    return Decisions._make(
        part.rows(rows) if isinstance(part, Sight) else np.take(part, rows, axis=-1) for part in choices
    )


def _joined(steps: list[Decisions]) -> Decisions:
    return Decisions._make(
        Sight._make(map(np.concatenate, zip(*parts, strict=True)))
        if isinstance(parts[0], Sight)
        else np.concatenate(parts, axis=-1)
        for parts in zip(*steps, strict=True)
    )
