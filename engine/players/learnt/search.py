"""The policy's likeliest actions, tried on the same sampled deals with the policy in every seat."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from engine.actions import Action, Song
from engine.cards import Card
from engine.players.bits import POINTS, SUIT_OF
from engine.players.endgame import Endgame
from engine.players.learnt import outcome
from engine.players.learnt.batch import Batch, Floats
from engine.players.learnt.brain import brain_for, one_thread
from engine.players.learnt.sampled import after_call, batch_of, bit_of, number_of
from engine.players.position import Position
from engine.players.sampler import Sampler

_DEALS = range(8, 201)  # on fewer, the policy alone is the better guide
_THRIFT_DEALS = 24  # on how many a worthless card must do as well, to be played for an as or a 3
_THRIFT_BUDGET = 6000  # cards played out for each card so tried
_SOLVING = 25_000  # positions, after which no more deals are solved
_MOST_TRIED = 5
_UNLIKELY = -8  # an action that the policy leans to less than this is not tried
_MOST_TRUST = 0.8  # in playouts, whose players are only the policy
_LEANING = 0.006  # of a hand's worth: what one unit of the policy's leaning stands for


class _Stage(NamedTuple):
    """How to search. Playouts tell little early in a hand, where the policy is at its best."""

    playouts: int  # at full effort
    to_the_end: bool  # or else for two tricks, and then the critic judges
    doubt: float  # of a hand's worth: how far off the policy usually is


_EARLY, _MIDDLE, _LATE = _Stage(360, False, 0.014), _Stage(600, False, 0.02), _Stage(420, True, 0.05)


class Search:
    """For the sampler's seat, once trumps are set."""

    def __init__(self, sampler: Sampler, rng: Random) -> None:
        self._sampler, self._public, self._rng = sampler, sampler.public, rng
        self._brain = brain_for(sampler.view.mode, sampler.public.rules)

    def leanings(self, actions: Sequence[Action]) -> dict[Action, float]:
        """Cards and songs, the policy's favourite first, at 0. Of equal blanks, only the lowest."""
        public = self._public
        batch = self._batch([public.dealt(public.hands, [0] * (public.stock - 1))])
        with one_thread():
            to_play, to_sing = self._brain.leanings(batch)[:, 0].tolist(), 0.0
            if any(isinstance(action, Song) for action in actions):
                batch.make_calls()
                if batch.singing:
                    sing, quiet = self._brain.leanings(batch)[batch.options() >> np.arange(40) & 1 > 0, 0]
                    to_sing = float(sing - quiet)
        leanings: dict[Action, float] = {action: to_sing for action in actions if isinstance(action, Song)}
        for cards in _alike(public, [action for action in actions if isinstance(action, Card)]):
            leanings[cards[0]] = float(np.logaddexp.reduce([to_play[number_of(c, public)] for c in cards]))
        ranked = sorted(leanings, key=lambda action: -leanings[action])
        return {action: leanings[action] - leanings[ranked[0]] for action in ranked}

    def best(self, leanings: dict[Action, float], effort: float) -> Action:
        """Half of the work goes to all the likely actions, and the rest to the two that do best."""
        public, left = self._public, self._public.live.bit_count()
        running = [action for action in leanings if leanings[action] > _UNLIKELY][:_MOST_TRIED]
        if len(running) > 1 and public.stock == 2 and Endgame.suits(public.rules) and effort >= 0.5:
            cards = [action for action in running if isinstance(action, Card)]
            if cards == running:
                return self._before_the_last_draw(cards)
        stage = _LATE if left <= 22 else _MIDDLE if left <= 30 else _EARLY
        ahead = left if stage.to_the_end else 2 * public.players
        worths = np.empty((len(running), 0), np.float32)
        for share in (0.5, 0.5) if len(running) > 2 else (1,):
            deals = min(int(stage.playouts * effort * share / len(running)), _DEALS[-1])
            if len(running) == 1 or deals not in _DEALS:
                break
            worths = np.hstack((worths, self._tried(running, deals, ahead)))
            beliefs = _beliefs(worths, [leanings[action] for action in running], stage.doubt)
            kept = np.argsort(-beliefs, kind="stable")[:2]
            running, worths = [running[place] for place in kept], worths[kept]
        return running[0]

    def as_good(self, choice: Action, others: Sequence[Action], effort: float) -> Action | None:
        """The first of `others` that ends as well as `choice` on every deal tried."""
        left = self._public.live.bit_count()
        if not others or _THRIFT_DEALS * left > _THRIFT_BUDGET * effort:
            return None
        target, *worths = self._tried([choice, *others], _THRIFT_DEALS, left)
        return next(
            (other for other, worth in zip(others, worths, strict=True) if all(worth >= target)), None
        )

    def chances(self, actions: Sequence[Action | None], deals: int) -> Floats:
        """Of winning, by action and deal. With None, whoever is in turn follows the policy."""
        return self._tried(actions, deals, None)

    def _before_the_last_draw(self, cards: list[Card]) -> Card:
        """For two: only one card is hidden, so each likely deal is solved. Of equals, the first."""
        deals, which = _distinct([self._sampler.deal(self._rng) for _ in range(_DEALS[-1])])
        wins, work = dict.fromkeys(cards, 0), 0
        answers = None if self._public.place else self._answers(deals, cards)
        for number, often in Counter(which).most_common():
            for place, card in enumerate(cards):
                deal = deals[number].copy()
                deal.take(card)
                if answers:
                    deal.play(answers[place * len(deals) + number])
                ending = Endgame(deal, self._public.turn)
                wins[card] += often * bool(ending.chance(None))
                work += ending.work
            if work > _SOLVING:
                break
        return max(cards, key=wins.__getitem__)

    def _answers(self, deals: list[Position], cards: list[Card]) -> list[int]:
        """The policy's, by card and then deal, as a position's bits."""
        with one_thread():
            numbers = self._brain.leanings(self._after(deals, cards)).argmax(axis=0)
        return [bit_of(number, self._public) for number in numbers.tolist()]

    def _after(self, deals: list[Position], cards: list[Card]) -> Batch:
        batch = self._batch(deals).rows(np.tile(np.arange(len(deals)), len(cards)))
        batch.take(np.repeat([number_of(card, self._public) for card in cards], len(deals)))
        return batch

    def _tried(self, actions: Sequence[Action | None], count: int, ahead: int | None) -> Floats:
        """By action and deal: the worth so many cards `ahead`, or else the chance at the end."""
        deals, which = _distinct([self._sampler.deal(self._rng) for _ in range(count)])
        cards = [action for action in actions if isinstance(action, Card)]
        found: dict[Action | None, Floats] = {}
        if cards:
            values = self._judged(self._after(deals, cards), ahead and ahead - 1)
            found.update(zip(cards, values.reshape(len(cards), -1), strict=True))
        for call in actions:
            if call not in found:
                batch = self._batch([after_call(deal, call) for deal in deals])
                batch.make_calls()
                found[call] = self._judged(batch, ahead)
        return np.array([found[action][which] for action in actions])

    def _judged(self, batch: Batch, ahead: int | None) -> Floats:
        with one_thread():
            if ahead is None:
                self._brain.play_out(batch)
                values = outcome.by_seat(batch, outcome.chances(batch))
            else:
                values = self._brain.worths(batch, ahead)
        mine: Floats = values[self._sampler.memory.seat]
        return mine

    def _batch(self, deals: Sequence[Position]) -> Batch:
        return batch_of(self._sampler.view, self._sampler.memory, deals)


def _distinct(deals: list[Position]) -> tuple[list[Position], list[int]]:
    """Each deal once, and where each of `deals` is among those. Late in a hand, most are repeats."""
    places: dict[tuple[int, ...], int] = {}
    which = [places.setdefault((*deal.hands, *deal.pile), len(places)) for deal in deals]
    return list(dict(zip(which, deals, strict=True)).values()), which


def _alike(position: Position, cards: list[Card]) -> list[list[Card]]:
    """Runs of blanks that no other player's card parts, lowest first. A trump may yet be exchanged."""
    others = position.live ^ position.hands[position.turn] | (position.best if position.place else 0)
    runs: list[list[Card]] = []
    below = 0
    for card in sorted(cards, key=position.bit.__getitem__):
        bit = position.bit[card]
        blank = not POINTS[bit] and not (position.stock and bit & position.trumps)
        if blank and below & SUIT_OF[bit] and not others & bit - below:
            runs[-1].append(card)
        else:
            runs.append([card])
        below = bit
    return runs


def _beliefs(worths: Floats, leanings: list[float], doubt: float) -> Floats:
    """Weigh the playouts against the policy: the noisier they are, the more it counts."""
    actions, deals = worths.shape
    gains = worths - worths.mean(axis=0)
    noise = gains.var(axis=1, ddof=1).sum() / (actions - 1) / deals
    trust = _MOST_TRUST * doubt**2 / (doubt**2 + noise)
    beliefs: Floats = trust * gains.mean(axis=1) + (1 - trust) * _LEANING * np.array(leanings)
    return beliefs
