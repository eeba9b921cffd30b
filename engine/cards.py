"""The Spanish deck."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

AS, SOTA, CABALLO, REY = 1, 10, 11, 12
RANKS = (AS, 3, REY, CABALLO, SOTA, 7, 6, 5, 4, 2)  # strongest first
POINTS_BY_PLACE = (11, 10, 4, 3, 2, 0, 0, 0, 0, 0)

_POINTS = dict(zip(RANKS, POINTS_BY_PLACE, strict=True))
_STRENGTH = {rank: len(RANKS) - 1 - place for place, rank in enumerate(RANKS)}


class Suit(StrEnum):
    OROS = "o"
    COPAS = "c"
    ESPADAS = "e"
    BASTOS = "b"


class Card(NamedTuple):
    rank: int
    suit: Suit

    @property
    def points(self) -> int:
        """In Tute. `Rules.points` answers for any game."""
        return _POINTS[self.rank]

    @property
    def strength(self) -> int:
        """In Tute, from 0 for the 2 to 9 for the as. `Rules.strength` answers for any game."""
        return _STRENGTH[self.rank]

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"


DECK = tuple(Card(rank, suit) for suit in Suit for rank in RANKS)

_BY_NAME = {str(card): card for card in DECK}
_SUIT_PLACE = {suit: place for place, suit in enumerate(Suit)}


def parse_card(text: str) -> Card:
    """Read a card such as ``12c``, or raise ValueError."""
    try:
        return _BY_NAME[text.strip().lower()]
    except KeyError:
        raise ValueError(f"{text[:20]!r} is not a card") from None


def in_order(cards: Iterable[Card], ranks: tuple[int, ...] = RANKS) -> tuple[Card, ...]:
    """Sort by suit, strongest first, as a player holds them."""
    return tuple(sorted(cards, key=lambda card: (_SUIT_PLACE[card.suit], ranks.index(card.rank))))
