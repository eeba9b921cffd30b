"""A match: hands played until the agreed number is reached. `Rules.counted` says a number of what."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from engine.auction import MOST_PASSED_DEALS
from engine.modes import Mode
from engine.result import Verdict, result
from engine.rules import HANDS_TO_WIN, Rules
from engine.state import Deal, Hand, shuffle_and_deal


@dataclass(frozen=True)
class Match:
    hands_to_win: int
    hands: tuple[Hand, ...]  # every deal; the last is the one on the table

    @classmethod
    def start(
        cls,
        mode: Mode,
        players: int,
        rng: Random,
        *,
        hands_to_win: int | None = None,
        tute: bool | None = None,
        house: Iterable[str] = frozenset(),
    ) -> "Match":
        """What is not given is as usual in the mode."""
        deal = shuffle_and_deal(mode, players, rng.randrange(players), rng, tute=tute, house=house)
        return cls.from_deal(deal, hands_to_win=hands_to_win)

    @classmethod
    def from_deal(cls, deal: Deal, *, hands_to_win: int | None = None) -> "Match":
        hands_to_win = deal.mode.usual_hands if hands_to_win is None else hands_to_win
        if hands_to_win not in HANDS_TO_WIN:
            raise ValueError("a match goes to a number from 1 to 6")
        return cls(hands_to_win, (Hand.start(deal),))

    @property
    def hand(self) -> Hand:
        return self.hands[-1]

    @property
    def rules(self) -> Rules:
        return self.hand.rules

    @cached_property
    def tally(self) -> tuple[int, ...]:
        """The match's score by seat: hands or games won, in Cabrero hands lost, in Subastado the total.

        With two cotos it is the score of the coto that the hand on the table belongs to.
        """
        rules = self.rules
        if rules.two_cotos:
            return self.coto_scores[-1]
        results = [ended for hand in self.hands if (ended := result(hand))]
        if rules.auction:
            return tuple(sum(ended.score[seat] for ended in results) for seat in range(rules.players))
        return tuple(
            sum((seat in ended.winners) != rules.middle_loses for ended in results)
            for seat in range(rules.players)
        )

    @property
    def coto_scores(self) -> tuple[tuple[int, ...], ...]:
        """The games won in each coto that has begun, by seat. There are none unless the match is to two."""
        scores: list[tuple[int, ...]] = []
        for hand in self.hands if self.rules.two_cotos else ():
            if not scores or max(scores[-1]) == self.hands_to_win:
                scores.append((0,) * hand.players)
            if ended := result(hand):
                scores[-1] = tuple(games + (seat in ended.winners) for seat, games in enumerate(scores[-1]))
        return tuple(scores)

    @property
    def cotos(self) -> tuple[int, ...]:
        """The cotos won, by seat. It is empty unless the match is to two."""
        return tuple(games.count(self.hands_to_win) for games in zip(*self.coto_scores, strict=True))

    @property
    def standing(self) -> tuple[int, ...]:
        """By seat, the key to the final places: in every game, more is better."""
        if self.rules.middle_loses:
            return tuple(-count for count in self.tally)
        return self.cotos or self.tally

    @cached_property
    def played(self) -> int:
        """Finished hands that count: not one that vueltas follow, nor one that is dealt again."""
        played = passed = 0
        for ended in filter(None, map(result, self.hands)):
            passed = passed + 1 if ended.verdict is Verdict.ALL_PASSED else 0
            played += passed % MOST_PASSED_DEALS == 0 and ended.verdict is not Verdict.VUELTAS_FOLLOW
        return played

    @property
    def length(self) -> int | None:
        """How many hands are `played` in all, where that is fixed beforehand."""
        return self.hands_to_win * self.rules.players if self.rules.auction else None

    @property
    def deals_again(self) -> bool:
        """Whether all passed in the hand on the table, and it does not count."""
        auction = self.hand.auction
        if not auction or not auction.all_passed:
            return False
        return self.played == replace(self, hands=self.hands[:-1]).played

    @property
    def winners(self) -> tuple[int, ...] | None:
        """Seats, rising; None until the match is over."""
        if not self._over:
            return None
        standing = self.standing
        return tuple(seat for seat, key in enumerate(standing) if key == max(standing))

    @property
    def _over(self) -> bool:
        if self.length:
            return self.played >= self.length
        return max(self.cotos) >= 2 if self.rules.two_cotos else max(self.tally) >= self.hands_to_win

    def with_hand(self, hand: Hand) -> "Match":
        """The match once the hand on the table has moved on to `hand`."""
        return replace(self, hands=(*self.hands[:-1], hand))

    def deal_next(self, rng: Random) -> "Match":
        last, ended = self.hand, result(self.hand)
        if ended is None or self.winners is not None:
            raise ValueError("there is no next hand to deal")
        deal = shuffle_and_deal(
            last.mode,
            last.players,
            last.deal.leader if self.deals_again else _next_leader(last, ended.winners),
            rng,
            tute=last.deal.tute,
            house=last.deal.house,
            carried=last.points if ended.verdict is Verdict.VUELTAS_FOLLOW else (),
        )
        return replace(self, hands=(*self.hands, Hand.start(deal)))


def _next_leader(hand: Hand, winners: tuple[int, ...]) -> int:
    if hand.rules.rotate_deal:
        return (hand.deal.leader + 1) % hand.players
    if hand.rules.last_taker_deals:
        return (hand.tricks[-1].winner + 1) % hand.players
    if hand.tute_caller is not None:
        return hand.tute_caller
    if not winners:  # vueltas follow
        return hand.tricks[-1].winner
    return next(trick.winner for trick in reversed(hand.tricks) if trick.winner in winners)
