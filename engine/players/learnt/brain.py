"""The two networks of one game, as the trainer left them, and hands played out by them."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from threadpoolctl import ThreadpoolController

from engine.modes import Mode
from engine.players.learnt import network, outcome
from engine.players.learnt.batch import Batch, Flags, Floats, Ints, lowest
from engine.players.learnt.network import Weights
from engine.players.learnt.sight import Seen
from engine.rules import Rules

WEIGHTS = Path(__file__).with_name("weights")


@dataclass(frozen=True, slots=True)
class Brain:
    policy: Weights  # which card to play, from what the seat may know
    critic: Weights  # what a position is worth, with every card placed

    @classmethod
    def load(cls, path: Path) -> "Brain":
        nets: dict[str, Weights] = {"policy": {}, "critic": {}}
        with np.load(path) as stored:
            for key, array in stored.items():
                net, name = key.split(".")
                nets[net][name] = array.astype(np.float32)
        return cls(**nets)

    def save(self, path: Path) -> None:
        nets = {"policy": self.policy, "critic": self.critic}
        halves = {f"{net}.{name}": nets[net][name].astype(np.float16) for net in nets for name in nets[net]}
        np.savez_compressed(path, allow_pickle=False, **halves)

    def leanings(self, batch: Batch) -> Floats:
        """By card number and hand: the logarithm of the chance that the policy takes that option."""
        return network.log_chances(batch.options(), self._merits(batch))

    def play_out(self, batch: Batch) -> None:
        while batch.cards_left and not batch.over.all():
            batch.take(self.favourites(batch, ~batch.over))

    def worths(self, batch: Batch, cards: int) -> Floats:
        """By seat and hand. So many `cards` are played, and the critic judges the next real choice."""
        worths = np.zeros((batch.players, len(batch)), np.float32)
        open_, horizon = np.ones(len(batch), bool), batch.cards_left - cards
        while batch.cards_left and open_.any():
            if batch.cards_left <= horizon and len(rows := _choosing(batch.options(), open_ & ~batch.over)):
                judged = batch.rows(rows)
                values = network.values(network.outputs(self.critic, Seen(judged).open()))
                worths[:, rows], open_[rows] = outcome.by_seat(judged, values, batch.place), False
            batch.take(self.favourites(batch, open_ & ~batch.over))
        return (
            np.where(open_, outcome.by_seat(batch, outcome.worths(batch)), worths) if open_.any() else worths
        )

    def favourites(self, batch: Batch, mattering: Flags) -> Ints:
        """The number of the policy's option in each hand that matters, and of the lowest in the others."""
        options = batch.options()
        numbers, rows = lowest(options), _choosing(options, mattering)
        if len(rows):
            merits = self._merits(batch if len(rows) == len(batch) else batch.rows(rows))
            numbers[rows] = network.among(options[rows], merits).argmax(axis=0)
        return numbers

    def _merits(self, batch: Batch) -> Floats:
        return network.by_card(network.outputs(self.policy, Seen(batch).fair()))


def _choosing(options: Ints, mattering: Flags) -> Ints:
    return np.flatnonzero((options & options - 1 != 0) & mattering)


def file_name(mode: Mode, rules: Rules, *, house: bool) -> str:
    """With `house`, of weights learnt for just these house rules."""
    return "-".join((mode, str(rules.players), *sorted(rules.house if house else ()))) + ".npz"


@cache
def brain_for(mode: Mode, rules: Rules) -> Brain:
    """A game's weights know all its house rules, but any that were learnt for just this table come first."""
    own = WEIGHTS / file_name(mode, rules, house=True)
    return _loaded(own if own.exists() else WEIGHTS / file_name(mode, rules, house=False))


_loaded = cache(Brain.load)
_libraries = ThreadpoolController()


def one_thread() -> AbstractContextManager[object]:
    """More would spin on products this small, and could round them differently."""
    limit: AbstractContextManager[object] = _libraries.limit(limits=1, user_api="blas")
    return limit
