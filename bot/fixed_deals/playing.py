"""Playing and scoring a fixed deal. The expert's process imports this, so it needs the engine alone."""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from engine.actions import Action
from engine.hand import apply
from engine.luck import luck_for
from engine.players import Level, choose
from engine.record import replay, to_record
from engine.state import Deal, Hand
from engine.view import View, view_of

SEAT = 0  # every person's


def move(view: View, level: Level, seed: str, effort: float) -> Action:
    """A computer's move, which is always the same for the same history and seed."""
    return choose(view, level, luck_for(view, seed), effort=effort)


def after(hand: Hand, action: Action) -> Hand:
    moved = apply(hand, action)
    assert isinstance(moved, Hand)
    return moved


def margin_of(hand: Hand) -> int:
    return hand.points[SEAT] - hand.points[1 - SEAT]


def quick_margin(deal: Deal, level: Level, seed: str) -> int:
    """The margin of that level against the expert, with the expert's search left out for speed."""
    hand = Hand.start(deal)
    while hand.turn is not None:
        mover = level if hand.turn == SEAT else Level.EXPERT
        hand = after(hand, move(view_of(hand, hand.turn), mover, seed, 0))
    return margin_of(hand)


def positions(hand: Hand) -> Iterator[Hand]:
    """The hand as dealt, and after each of its moves."""
    return accumulate((move.action for move in hand.moves), after, initial=Hand.start(hand.deal))


def written_deal(deal: Deal) -> str:
    return json.dumps(to_record(Hand.start(deal)), separators=(",", ":"))


@lru_cache(maxsize=1024)  # each screen of a table reads its deal again
def read_deal(record: str) -> Deal:
    return replay(json.loads(record)).deal


def written_actions(hand: Hand) -> str:
    return " ".join(str(move.action) for move in hand.moves)


def replayed(deal: Deal, actions: str) -> Hand:
    return replay(to_record(Hand.start(deal)) | {"actions": actions.split()})
