"""A match: hands played until a side has won (in Cabrero, lost) the agreed number."""

from dataclasses import dataclass, replace
from random import Random

from engine.modes import Mode
from engine.result import result
from engine.state import Hand, shuffle_and_deal

HANDS_TO_WIN = (1, 2, 3)


@dataclass(frozen=True, slots=True)
class Match:
    hands_to_win: int
    hands: tuple[Hand, ...]  # the last is the one on the table

    @classmethod
    def start(
        cls, mode: Mode, players: int, rng: Random, *, hands_to_win: int = 1, tute: bool = True
    ) -> "Match":
        if hands_to_win not in HANDS_TO_WIN:
            raise ValueError("a match goes to 1, 2 or 3 hands")
        deal = shuffle_and_deal(mode, players, rng.randrange(players), rng, tute=tute)
        return cls(hands_to_win, (Hand.start(deal),))

    @property
    def hand(self) -> Hand:
        return self.hands[-1]

    @property
    def tally(self) -> tuple[int, ...]:
        """By seat: hands won, or in Cabrero hands lost."""
        results = [ended for hand in self.hands if (ended := result(hand))]
        counts_losses = self.hand.rules.middle_loses
        return tuple(
            sum((seat in ended.winners) != counts_losses for ended in results)
            for seat in range(self.hand.players)
        )

    @property
    def winners(self) -> tuple[int, ...] | None:
        """Seats, rising; None until the match is over."""
        tally = self.tally
        if max(tally) < self.hands_to_win:
            return None
        best = min(tally) if self.hand.rules.middle_loses else max(tally)
        return tuple(seat for seat, count in enumerate(tally) if count == best)

    def with_hand(self, hand: Hand) -> "Match":
        """The match once the hand on the table has moved on to `hand`."""
        return replace(self, hands=(*self.hands[:-1], hand))

    def deal_next(self, rng: Random) -> "Match":
        last = self.hand
        if not last.over or self.winners is not None:
            raise ValueError("there is no next hand to deal")
        deal = shuffle_and_deal(last.mode, last.players, _next_leader(last), rng, tute=last.deal.tute)
        return replace(self, hands=(*self.hands, Hand.start(deal)))


def _next_leader(hand: Hand) -> int:
    if hand.rules.middle_loses:
        return (hand.deal.leader + 1) % hand.players
    if hand.tute_caller is not None:
        return hand.tute_caller
    ended = result(hand)
    assert ended is not None
    return next(trick.winner for trick in reversed(hand.tricks) if trick.winner in ended.winners)
