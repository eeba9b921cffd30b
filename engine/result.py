"""Who wins a hand."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from engine.auction import Auction
from engine.rules import GAME_POINTS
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
    MOST_TRICKS = auto()  # among sides with equal points
    REACHED_101 = auto()
    BOTH_REACHED_101 = auto()  # so the last trick decides
    VUELTAS_FOLLOW = auto()  # nobody has 101, and nobody wins
    BID_MADE = auto()
    BID_FAILED = auto()
    ALL_PASSED = auto()  # nobody wins


@dataclass(frozen=True, slots=True)
class Result:
    winners: tuple[int, ...]  # seats, rising; there may be none
    verdict: Verdict
    score: tuple[int, ...] = ()  # by seat, in a game with an auction


def result(hand: Hand) -> Result | None:
    """None until the hand is over."""
    if not hand.over:
        return None
    rules, seats = hand.rules, range(hand.players)
    if hand.auction:
        return _of_the_bid(hand, hand.auction)
    best: int | None
    if hand.tute_caller is not None:
        best, verdict = rules.side(hand.tute_caller), Verdict.TUTE
    elif rules.middle_loses:
        takers = {trick.winner for trick in hand.tricks}
        losers, verdict = cabrero_losers(hand.points, takers, sang=bool(hand.songs))
        return Result(tuple(seat for seat in seats if seat not in losers), verdict)
    else:
        best, verdict = _to_101(hand) if rules.to_101 else _most_points(hand)
    return Result(tuple(seat for seat in seats if rules.side(seat) == best), verdict)


def _most_points(hand: Hand) -> tuple[int, Verdict]:
    points, takers = hand.points, [hand.rules.side(trick.winner) for trick in hand.tricks]
    tied = [side for side, score in enumerate(points) if score == max(points)]
    if len(tied) == 1:
        return tied[0], Verdict.MOST_POINTS
    if hand.rules.tricks_break_ties:
        tied = [side for side in tied if takers.count(side) == max(map(takers.count, tied))]
        if len(tied) == 1:
            return tied[0], Verdict.MOST_TRICKS
    return next(side for side in reversed(takers) if side in tied), Verdict.TIE_BROKEN


def _to_101(hand: Hand) -> tuple[int | None, Verdict]:
    match [side for side, points in enumerate(hand.points) if points >= GAME_POINTS]:
        case []:
            return None, Verdict.VUELTAS_FOLLOW
        case [side]:
            return side, Verdict.REACHED_101
    return hand.rules.side(hand.tricks[-1].winner), Verdict.BOTH_REACHED_101


def _of_the_bid(hand: Hand, auction: Auction) -> Result:
    soloist = auction.soloist
    if soloist is None:
        return Result((), Verdict.ALL_PASSED, (0,) * hand.players)
    made = hand.points[soloist] >= auction.highest
    winners = tuple(seat for seat in range(hand.players) if (seat == soloist) == made)
    return Result(winners, Verdict.BID_MADE if made else Verdict.BID_FAILED, auction.score(made=made))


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
