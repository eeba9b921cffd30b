"""OpenSpiel's Python ISMCTS, given our fast rules and our sampler, and stopped by the CPU clock."""

from dataclasses import dataclass
from random import Random
from time import process_time
from types import SimpleNamespace
from typing import Any

import numpy
import pyspiel
from open_spiel.python.algorithms import ismcts

from engine.actions import Action
from engine.cards import Card
from engine.players import free_play
from engine.players.bits import CARD, each
from engine.players.position import Position
from engine.players.sampler import Sampler
from engine.view import View

_KIND = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)
_GAME = SimpleNamespace(get_type=lambda: _KIND)


class State:
    """The part of `pyspiel.State` that the search uses. Actions are cards; calls make themselves."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self._history: tuple[int, ...] = ()

    def get_game(self) -> SimpleNamespace:
        return _GAME

    def current_player(self) -> int:
        return self.position.turn

    def information_state_string(self) -> tuple[object, ...]:
        return self._history, self.position.hands[self.position.turn]

    def legal_actions(self) -> list[int]:
        return each(self.position.cards())

    def is_chance_node(self) -> bool:
        return False

    def is_terminal(self) -> bool:
        return not self.position.live

    def apply_action(self, card: int) -> None:
        self._history += (card,)
        _advance(self.position, card)

    def returns(self) -> list[float]:
        """Half for the win and half for the margin, from -1 to 1."""
        end = self.position
        return [end.won(s) - 0.5 + max(-0.5, min(end.margin(s) / 120, 0.5)) for s in range(end.players)]


def _advance(position: Position, card: int) -> None:
    position.play(card)
    while position.live and position.may_exchange():
        position.exchange()
    if position.live and position.has_tute():
        position.call_tute()
    elif position.live and (songs := position.songs()):
        position.sing(songs & -songs)


@dataclass
class _Playout:
    """At random, as OpenSpiel's own evaluator plays, or by a rule of thumb."""

    rng: Random
    by_thumb: bool

    def prior(self, state: State) -> list[tuple[int, float]]:
        cards = state.legal_actions()
        return [(card, 1 / len(cards)) for card in cards]

    def evaluate(self, state: State) -> list[float]:
        position = state.position
        while position.live:
            if self.by_thumb:
                merits = free_play.merits(position, position.cards())
                _advance(position, max(merits, key=merits.__getitem__))
            else:
                _advance(position, self.rng.choice(each(position.cards())))
        return state.returns()


class _OutOfTimeError(Exception):
    pass


@dataclass
class Ismcts:
    seconds: float  # of CPU for each move
    exploration: float = 0.7
    by_thumb: bool = False  # whether its playouts follow `normal`'s rule of thumb for Brisca
    simulations: int = 0  # run so far

    def __call__(self, view: View, rng: Random) -> Action:
        deadline = process_time() + self.seconds
        if not isinstance(view.legal[0], Card) or len(view.legal) == 1:
            return view.legal[0]
        sampler, first = Sampler(view), self.simulations

        def resample(*_: Any) -> State:
            if process_time() > deadline and self.simulations - first > len(view.legal):
                raise _OutOfTimeError
            self.simulations += 1
            return State(sampler.deal(rng))

        bot = ismcts.ISMCTSBot(
            _GAME,
            _Playout(rng, self.by_thumb),
            self.exploration,
            max_simulations=10**9,
            random_state=numpy.random.RandomState(rng.getrandbits(32)),
        )
        bot.set_resampler(resample)
        root = State(sampler.deal(rng))
        try:
            bot.run_search(root)
        except _OutOfTimeError:
            children = bot.lookup_node(root).child_info
        return CARD[max(children, key=lambda card: (children[card].visits, children[card].value()))]
