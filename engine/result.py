"""Who wins a hand."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from engine.state import Hand


class Verdict(Enum):
    """The rule that decided a hand."""

    MOST_POINTS = auto()
    TIE_BROKEN = auto()
    TUTE = auto()
    EVERY_TRICK = auto()
    EVERY_TRICK_BUT_SANG = auto()
    MIDDLE = auto()
    SHARED_SCORE = auto()
    LOWER_OF_TWO = auto()


@dataclass(frozen=True, slots=True)
class Result:
    winners: tuple[int, ...]  # seats, rising; in Cabrero there may be none
    verdict: Verdict


def result(hand: Hand) -> Result | None:
    """None until the hand is over."""
    if not hand.over:
        return None
    seats, side, points = range(hand.players), hand.rules.side, hand.points
    if hand.tute_caller is not None:
        best, verdict = side(hand.tute_caller), Verdict.TUTE
    elif hand.rules.middle_loses:
        takers = {trick.winner for trick in hand.tricks}
        losers, verdict = cabrero_losers(points, takers, sang=bool(hand.songs))
        return Result(tuple(seat for seat in seats if seat not in losers), verdict)
    else:
        top = max(points)
        best = next(side(t.winner) for t in reversed(hand.tricks) if points[side(t.winner)] == top)
        verdict = Verdict.TIE_BROKEN if points.count(top) > 1 else Verdict.MOST_POINTS
    return Result(tuple(seat for seat in seats if side(seat) == best), verdict)


def cabrero_losers(points: Sequence[int], takers: Collection[int], *, sang: bool) -> tuple[set[int], Verdict]:
    """The losers of a hand played out, given the seats that took a trick and whether anyone sang."""
    if len(takers) == 1:
        if sang:
            return set(takers), Verdict.EVERY_TRICK_BUT_SANG
        return set(range(len(points))) - set(takers), Verdict.EVERY_TRICK
    scores = [points[seat] for seat in takers]
    if middle := {seat for seat in takers if min(scores) < points[seat] < max(scores)}:
        return middle, Verdict.MIDDLE
    if sharing := {seat for seat in takers if scores.count(points[seat]) > 1}:
        return sharing, Verdict.SHARED_SCORE
    return {min(takers, key=points.__getitem__)}, Verdict.LOWER_OF_TWO
