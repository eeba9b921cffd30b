"""Duplicate deals: each is played once from every side, so the luck of the cards cancels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time

from engine.actions import Action
from engine.hand import apply
from engine.match import Match
from engine.modes import Mode
from engine.players import Level, choose
from engine.refusals import Refusal
from engine.result import Result, Verdict, result
from engine.state import Deal, Hand, shuffle_and_deal
from engine.view import View, view_of

Player = Callable[[View, Random], Action]


@dataclass
class Outsider:
    """Another program. It is given the whole record, as `tute suggest` is, and trusted not to peek."""

    ask: Callable[[Hand], Action]


def at_level(level: Level, effort: float = 1.0) -> Player:
    return lambda view, rng: choose(view, level, rng, effort=effort)


@dataclass
class Timed:
    """A player, with the CPU seconds of each move at which it had a choice."""

    player: Player
    seconds: list[float] = field(default_factory=list)

    def __call__(self, view: View, rng: Random) -> Action:
        if len(view.legal) == 1:
            return view.legal[0]
        start = process_time()
        action = self.player(view, rng)
        self.seconds.append(process_time() - start)
        return action


def played_out(hand: Hand, players: Sequence[Player | Outsider], seed: str) -> Hand:
    while (seat := hand.turn) is not None:
        if isinstance(player := players[seat], Outsider):
            action = player.ask(hand)
        else:
            action = player(view_of(hand, seat), Random(f"{seed} {len(hand.moves)}"))
        after = apply(hand, action)
        if isinstance(after, Refusal):
            raise ValueError(f"seat {seat} chose {action}: {after.reason.value}")
        hand = after
    return hand


def game(deal: Deal, players: Sequence[Player | Outsider], seed: str) -> Result:
    """The result of the hand, or of its vueltas."""
    hand = played_out(Hand.start(deal), players, seed)
    ended = result(hand)
    assert ended is not None
    if ended.verdict is Verdict.VUELTAS_FOLLOW:
        vueltas = Match(1, (hand,)).deal_next(Random(f"{seed} vueltas"))
        return game(vueltas.hand.deal, players, seed)
    return ended


def duplicate(
    mode: Mode, players: int, ours: Player, theirs: Player | Outsider, seed: str, house: Sequence[str] = ()
) -> float:
    """The share of one deal's sides from which `ours` wins, with `theirs` in all the other seats.

    With an auction it is the mean score instead.
    """
    deal = shuffle_and_deal(mode, players, 0, Random(seed), house=house)
    rules, outcomes = deal.rules, []
    for side in range(rules.sides):
        ended = game(deal, [ours if rules.side(seat) == side else theirs for seat in range(players)], seed)
        outcomes.append(ended.score[side] if rules.auction else side in ended.winners)
    return fmean(outcomes)


def interval(by_deal: Sequence[float], scale: int = 1) -> str:
    """The mean and its 95% interval. The deal is the unit, since its hands are not independent."""
    return f"{scale * fmean(by_deal):.1f} ± {1.96 * scale * stdev(by_deal) / sqrt(len(by_deal)):.1f}"


def percent(by_deal: Sequence[float]) -> str:
    return interval(by_deal, 100)
