"""The Spanish deck."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

AS, SOTA, CABALLO, REY = 1, 10, 11, 12
RANKS = (AS, 3, REY, CABALLO, SOTA, 7, 6, 5, 4, 2)  # strongest first

_POINTS = {AS: 11, 3: 10, REY: 4, CABALLO: 3, SOTA: 2}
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
        return _POINTS.get(self.rank, 0)

    @property
    def strength(self) -> int:
        """From 0 for the 2 to 9 for the as."""
        return _STRENGTH[self.rank]

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"


DECK = tuple(Card(rank, suit) for suit in Suit for rank in RANKS)

_BY_NAME = {str(card): card for card in DECK}
_PLACE = {card: place for place, card in enumerate(DECK)}


def parse_card(text: str) -> Card:
    """Read a card such as ``12c``, or raise ValueError."""
    try:
        return _BY_NAME[text.strip().lower()]
    except KeyError:
        raise ValueError(f"{text[:20]!r} is not a card") from None


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Sort by suit, strongest first, as a player holds them."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))
