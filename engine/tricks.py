"""Who takes a trick, and the four duties."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import RANKS, Card, Suit
from engine.refusals import Reason, Refusal

LAST_TRICK_POINTS = 10


class Trick(NamedTuple):
    """A finished trick, with its cards in the order played."""

    leader: int
    cards: tuple[Card, ...]
    winner: int

    @property
    def points(self) -> int:
        """In Tute. `Rules.points_in(trick.cards)` answers for any game."""
        return sum(card.points for card in self.cards)


def beats(card: Card, best: Card, trumps: Suit | None, ranks: tuple[int, ...] = RANKS) -> bool:
    """Whether `card` takes over from the card that is winning a trick."""
    if card.suit is best.suit:
        return ranks.index(card.rank) < ranks.index(best.rank)
    return card.suit is trumps


def winning_card(trick: Sequence[Card], trumps: Suit | None, ranks: tuple[int, ...] = RANKS) -> Card:
    best = trick[0]
    for card in trick[1:]:
        if beats(card, best, trumps, ranks):
            best = card
    return best


def duty(
    held: Sequence[Card], trick: Sequence[Card], trumps: Suit | None, ranks: tuple[int, ...] = RANKS
) -> tuple[tuple[Card, ...], Refusal | None]:
    """The cards that obey the first duty that can be obeyed, and the refusal for any other."""
    if not trick:
        return tuple(held), None
    led, best = trick[0].suit, winning_card(trick, trumps, ranks)
    following = tuple(card for card in held if card.suit is led)
    winning = tuple(card for card in following or held if beats(card, best, trumps, ranks))
    if following and winning:
        return winning, Refusal(Reason.MUST_BEAT, led, best)
    if following:
        return following, Refusal(Reason.MUST_FOLLOW, led)
    if winning:
        return winning, Refusal(
            Reason.MUST_OVERTRUMP if best.suit is trumps else Reason.MUST_TRUMP, led, best
        )
    return tuple(held), None
