"""Deals of the unseen cards that agree with everything the seat has seen."""

from functools import cached_property
from itertools import product
from math import prod
from random import Random

from engine.players.bits import each
from engine.players.clues import odds
from engine.players.memory import recall
from engine.players.position import Position
from engine.view import View

_SECOND_LOOKS = 4  # at a deal in which someone would have let a song go by


class Sampler:
    """Counts the ways to finish a deal from each point, so that dealing card by card never gets stuck."""

    def __init__(self, view: View) -> None:
        self.memory = memory = recall(view)
        self.public = Position(view, memory)
        self._not_all = [(seat, cards) for seat, cards in enumerate(memory.not_all) if cards]
        self._songless = [] if view.rules.middle_loses else sorted(memory.silent - {memory.seat})
        hidden = memory.out & ~sum(memory.holds) & ~self.public.face_up
        self._cards = each(hidden)
        self.view = view

    @cached_property
    def _steps(self) -> list[list[tuple[float, int, int]]]:
        view, memory = self.view, self.memory
        room = [count - cards.bit_count() for count, cards in zip(view.counts, memory.holds, strict=True)]
        # The stock is one more hand, after the last seat.
        room.append(max(view.stock - 1, 0))
        return _steps(self._cards, room, [*odds(view, memory), dict.fromkeys(self._cards, 1.0)])

    def deal(self, rng: Random) -> Position:
        looks = 0
        while True:
            hands = self._spread(rng)
            if any(hands[seat] & cards == cards for seat, cards in self._not_all):
                continue
            looks += 1
            unsung = self.public.unsung
            if looks > _SECOND_LOOKS or not any(hands[s] & hands[s] >> 1 & unsung for s in self._songless):
                pile = each(hands.pop())
                rng.shuffle(pile)
                return self.public.dealt(hands, pile)

    def _spread(self, rng: Random) -> list[int]:
        steps = self._steps
        hands, state = [*self.public.hands, 0], len(steps) - 1
        for card in self._cards:
            draw = rng.random()
            for below, holder, after in steps[state]:
                if draw < below:
                    hands[holder] |= card
                    state = after
                    break
        return hands


def _steps(
    cards: list[int], room: list[int], weights: list[dict[int, float]]
) -> list[list[tuple[float, int, int]]]:
    """For each state (the room left in each hand): the running chance, holder and next state of a card."""
    strides = [prod(size + 1 for size in room[holder + 1 :]) for holder in range(len(room))]
    ways: list[float] = []
    steps = []
    for state, left in enumerate(product(*(range(size + 1) for size in room))):
        total, options = 0.0, []
        for holder, space in enumerate(left):
            after = state - strides[holder]
            if space and (weight := weights[holder].get(cards[-sum(left)], 0) * ways[after]):
                total += weight
                options.append((total, holder, after))
        ways.append(total if state else 1.0)
        steps.append([(running / total, holder, after) for running, holder, after in options])
    return steps
