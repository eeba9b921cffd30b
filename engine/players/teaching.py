"""Hints, and the review of a hand. Both judge from a `View`: only what the player could see at the time.

A review draws its luck from the views themselves, so the same hand always gets the same figures.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import fmean

from engine.actions import Action
from engine.luck import luck_for
from engine.players import expert
from engine.players.reasons import Why, why
from engine.players.sampler import Sampler
from engine.players.slips import SlipKind, kind_of
from engine.view import View

__all__ = ["Hint", "Slip", "SlipKind", "Why", "chances", "costliest", "costs", "hint"]

_SCREENING = 0.25  # the effort that looks for a better action
_WEIGHING = 160_000  # cards played out, in all, to compare those with what was played
_FEWEST_DEALS, _MOST_DEALS = 30, 600
_CHANCE_DEALS = 300
_SECOND_LOOKS = 4  # how many doubts are weighed again
_SURE = 2.5  # standard errors
_WORTH_TELLING = 0.03


@dataclass(frozen=True, slots=True)
class Hint:
    action: Action
    reason: Why | None


@dataclass(frozen=True, slots=True)
class Slip:
    move: int  # how many moves of the hand came before it
    trick: int  # how many had been finished: 0 in an auction
    played: Action
    better: Action
    chance_played: float  # of winning the hand, or a game that goes to 101; from 0 to 1
    chance_better: float
    kind: SlipKind
    reason: Why | None  # true of the better action, and not of the one played

    @property
    def cost(self) -> float:
        return self.chance_better - self.chance_played


def hint(view: View, rng: Random, *, effort: float = 1.0) -> Hint:
    """The expert's action for the seat in turn, and a reason that is true of it if there is one."""
    if not view.legal:
        raise ValueError("it is not this seat's turn")
    action = expert.choose(view, rng, effort)
    return Hint(action, why(view, action))


def chances(views: Sequence[View], *, effort: float = 1.0) -> tuple[float, ...]:
    """For each of a seat's views, in turn or not: its chance of winning, from what it could see then."""
    deals = max(_FEWEST_DEALS, int(_CHANCE_DEALS * effort))
    return tuple(_chance(view, luck_for(view, "chance"), deals) for view in views)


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


def costliest(decisions: Sequence[tuple[View, Action]], *, effort: float = 1.0) -> tuple[Slip, ...]:
    """One seat's slips in a hand, costliest first. Each view is the one just before its action.

    The better action is picked on one set of deals and weighed on another, so luck does not flatter it.
    """
    doubts = []
    for view, played in decisions:
        if played not in view.legal:
            raise ValueError(f"{played} was not legal in its view")
        better = expert.choose(view, luck_for(view, "screening"), _SCREENING * effort)
        if better != played:
            doubts.append(_Doubt(view, played, better))
    # Half of the work goes to all the doubts, and the rest to those that look worst.
    _weigh(doubts, effort / 2)
    open_ = sorted((d for d in doubts if d.loss > 0 and not d.exact), key=lambda doubt: -doubt.loss)
    _weigh(open_[:_SECOND_LOOKS], effort / 2)
    return tuple(sorted((doubt.slip() for doubt in doubts if doubt.proven), key=lambda slip: -slip.cost))


def costs(choices: Sequence[tuple[View, Action, Action]], *, effort: float = 1.0) -> tuple[float, ...]:
    """For each view, action played and other action: the chance of winning that the other adds."""
    doubts = [_Doubt(*choice) for choice in choices]
    _weigh(doubts, effort)
    return tuple(doubt.loss for doubt in doubts)


def _weigh(doubts: Sequence["_Doubt"], effort: float) -> None:
    for doubt in doubts:
        doubt.weigh(int(_WEIGHING * effort) // len(doubts))


@dataclass(slots=True)
class _Doubt:
    """Two actions, played out on the same deals, or solved."""

    view: View
    played: Action
    better: Action
    outcomes: list[tuple[float, float]] = field(default_factory=list)  # by deal: after each of the two
    exact: bool = False

    def weigh(self, budget: int) -> None:
        sampler = Sampler(self.view)
        if ending := expert.open_ending(self.view, sampler.public):
            self.outcomes, self.exact = [(ending.chance(self.played), ending.chance(self.better))], True
            return
        deals = max(_FEWEST_DEALS, min(budget // (2 * sampler.public.live.bit_count()), _MOST_DEALS))
        rng = luck_for(self.view, f"weighing {len(self.outcomes)}")
        self.outcomes += zip(*_played_out(sampler, (self.played, self.better), deals, rng), strict=True)

    @property
    def loss(self) -> float:
        return fmean(better - played for played, better in self.outcomes)

    @property
    def proven(self) -> bool:
        """Whether the loss is worth telling, and passes a sign test on the deals that ended differently."""
        noise = sqrt(sum((better - played) ** 2 for played, better in self.outcomes)) / len(self.outcomes)
        return self.loss >= _WORTH_TELLING and (self.exact or self.loss > _SURE * noise)

    def slip(self) -> Slip:
        view, played, better = self.view, self.played, self.better
        low, high = map(fmean, zip(*self.outcomes, strict=True))
        kind, reason = kind_of(view, played, better), why(view, better, played)
        return Slip(len(view.moves), len(view.tricks), played, better, low, high, kind, reason)
