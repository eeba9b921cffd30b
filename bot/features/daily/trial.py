"""Whether play matters in a deal. This runs in the expert's process, so it needs the engine alone."""

from collections.abc import Collection

from engine.actions import Action
from engine.hand import apply
from engine.luck import luck_for
from engine.players import Level, choose
from engine.state import Deal, Hand
from engine.view import View, view_of

SEAT = 0  # everyone's; it leads
_LEAST_SPREAD = 30  # points between the best level's margin and the worst
FIELD = (Level.EASY, Level.NORMAL, Level.EXPERT)  # the computers that play each deal too


def move(view: View, level: Level, seed: str, effort: float) -> Action:
    return choose(view, level, luck_for(view, seed), effort=effort)


def after(hand: Hand, action: Action) -> Hand:
    moved = apply(hand, action)
    assert isinstance(moved, Hand)
    return moved


def margin_of(hand: Hand) -> int:
    return hand.points[SEAT] - hand.points[1 - SEAT]


def play_matters(margins: Collection[int]) -> bool:
    return len(set(margins)) == len(margins) and max(margins) - min(margins) >= _LEAST_SPREAD


def quick_margin(deal: Deal, level: Level, seed: str) -> int:
    """With the expert's search left out, which makes it far quicker."""
    hand = Hand.start(deal)
    while hand.turn is not None:
        mover = level if hand.turn == SEAT else Level.EXPERT
        hand = after(hand, move(view_of(hand, hand.turn), mover, seed, 0))
    return margin_of(hand)
