"""Hints, and the review of a hand. Both judge from a `View`: only what the player could see at the time."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean

from engine.actions import Action
from engine.players import expert
from engine.players.reasons import Why, why
from engine.players.sampler import Sampler
from engine.view import View

__all__ = ["Hint", "Slip", "Why", "chances", "costliest", "hint"]

_SCREENING = 0.25  # the effort that looks for a better action
_WEIGHING = 160_000  # cards played out, in all, to compare those with what was played
_FEWEST_DEALS, _MOST_DEALS = 30, 600
_CHANCE_DEALS = 300
_SURE = 2.5  # standard errors
_WORTH_TELLING = 0.03


@dataclass(frozen=True, slots=True)
class Hint:
    action: Action
    reason: Why


@dataclass(frozen=True, slots=True)
class Slip:
    trick: int  # how many had been finished: 0 in an auction
    played: Action
    better: Action
    chance_played: float  # of winning the hand, or a game that goes to 101; from 0 to 1
    chance_better: float


def hint(view: View, rng: Random, *, effort: float = 1.0) -> Hint:
    """The expert's action for the seat in turn, and a reason that is true of it."""
    if not view.legal:
        raise ValueError("it is not this seat's turn")
    action = expert.choose(view, rng, effort)
    return Hint(action, why(view, action))


def chances(views: Sequence[View], rng: Random, *, effort: float = 1.0) -> tuple[float, ...]:
    """For each of a seat's views, in turn or not: its chance of winning, from what it could see then."""
    return tuple(_chance(view, rng, max(_FEWEST_DEALS, int(_CHANCE_DEALS * effort))) for view in views)


def _chance(view: View, rng: Random, deals: int) -> float:
    if view.seat is None:
        raise ValueError("a spectator has no chance of winning")
    if view.result and view.result.winners:
        return float(view.seat in view.result.winners)
    if view.result and not view.trumps:  # all passed
        return 0.5
    sampler = Sampler(view)
    if view.result:
        return sampler.public.chance(view.seat)
    if ending := expert.open_ending(view, sampler.public):
        best = ending.chance(None)
        return best if view.turn == view.seat else 1 - best
    return fmean(_played_out(sampler, [None], deals, rng)[0])


def _played_out(
    sampler: Sampler, actions: Sequence[Action | None], deals: int, rng: Random
) -> list[list[float]]:
    """The seat's chance at the end, by action and deal."""
    search = expert.card_search if sampler.view.trumps else expert.auction_search
    return list(search(sampler, rng).chances(actions, deals).tolist())


def costliest(
    views_and_actions: Sequence[tuple[View, Action]], rng: Random, *, effort: float = 1.0, most: int = 3
) -> tuple[Slip, ...]:
    """One seat's worst decisions in a hand, costliest first. Each view is the one just before its action.

    The better action is picked on one set of deals and weighed on another, so luck does not flatter it.
    """
    slips, doubts = [], []
    for view, played in views_and_actions:
        if played not in view.legal:
            raise ValueError(f"{played} was not legal in its view")
        better = expert.choose(view, rng, _SCREENING * effort)
        if better == played:
            continue
        sampler = Sampler(view)
        ending = expert.open_ending(view, sampler.public)
        if not ending:
            doubts.append(_Doubt(view, sampler, played, better))
            continue
        slip = Slip(len(view.tricks), played, better, ending.chance(played), ending.chance(better))
        if slip.chance_better - slip.chance_played >= _WORTH_TELLING:
            slips.append(slip)

    # Half of the work goes to all the doubts, and the rest to those that look worst.
    for _ in range(2):
        for doubt in doubts:
            doubt.weigh(int(_WEIGHING * effort) // 2 // len(doubts), rng)
        doubts = sorted((doubt for doubt in doubts if doubt.loss > 0), key=lambda doubt: -doubt.loss)
        del doubts[most + 1 :]
    slips += [doubt.slip() for doubt in doubts if doubt.proven]
    return tuple(sorted(slips, key=lambda slip: slip.chance_played - slip.chance_better)[:most])


@dataclass(slots=True)
class _Doubt:
    """Two actions, played out on the same deals."""

    view: View
    sampler: Sampler
    played: Action
    better: Action
    deals: int = 0
    won_played: float = 0
    won_better: float = 0
    differed: float = 0

    def weigh(self, budget: int, rng: Random) -> None:
        deals = max(_FEWEST_DEALS, min(budget // (2 * self.sampler.public.live.bit_count()), _MOST_DEALS))
        by_action = _played_out(self.sampler, (self.played, self.better), deals, rng)
        for played, better in zip(*by_action, strict=True):
            self.deals += 1
            self.won_played += played
            self.won_better += better
            self.differed += (played - better) ** 2

    @property
    def loss(self) -> float:
        return (self.won_better - self.won_played) / self.deals

    @property
    def proven(self) -> bool:
        """A sign test on the deals that the two actions ended differently."""
        return self.loss >= _WORTH_TELLING and self.loss * self.deals > _SURE * sqrt(self.differed)

    def slip(self) -> Slip:
        chances = self.won_played / self.deals, self.won_better / self.deals
        return Slip(len(self.view.tricks), self.played, self.better, *chances)
