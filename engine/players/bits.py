"""Cards as bits of an integer: ten bits a suit, the weakest card lowest.

A bit stands for a place in the ranking, so in Guiñote the sota has the bit that is named after the caballo.
"""

from collections.abc import Iterable, Mapping
from functools import cache

from engine.cards import CABALLO, DECK, RANKS, REY, Card, Suit
from engine.rules import Rules

SUITS = tuple(Suit)
SHIFTS = (0, 10, 20, 30)
ONE_SUIT = 0x3FF


@cache
def bits_for(ranks: tuple[int, ...]) -> Mapping[Card, int]:
    return {card: 1 << (10 * SUITS.index(card.suit) + 9 - ranks.index(card.rank)) for card in DECK}


BIT = bits_for(RANKS)
CARD = {bit: card for card, bit in BIT.items()}


def mask(cards: Iterable[Card], bit: Mapping[Card, int] = BIT) -> int:
    return sum(map(bit.__getitem__, cards))


def each(cards: int) -> list[int]:
    """The single bits, lowest first."""
    found = []
    while cards:
        found.append(cards & -cards)
        cards &= cards - 1
    return found


SUIT_MASK = {suit: ONE_SUIT << shift for suit, shift in zip(SUITS, SHIFTS, strict=True)}
REYES = mask(Card(REY, suit) for suit in Suit)
CABALLOS = mask(Card(CABALLO, suit) for suit in Suit)
COURTS = REYES | CABALLOS
ACES, THREES = REYES << 2, REYES << 1

# By card. A caballo is the bit below its rey, so `held & held >> 1 & CABALLOS` finds the songs in a hand.
POINTS = {bit: card.points for bit, card in CARD.items()}
STRENGTH = {bit: card.strength for bit, card in CARD.items()}
SUIT_OF = {bit: SUIT_MASK[card.suit] for bit, card in CARD.items()}
ABOVE = {bit: SUIT_OF[bit] & -(bit << 1) for bit in CARD}


@cache
def exchanges(rules: Rules) -> Mapping[int, int]:
    """By face-up card: the trump that takes it, or 0."""
    bit = bits_for(rules.ranks)
    return {bit[card]: bit[given] if (given := rules.exchange_card(card)) else 0 for card in DECK}


def beaters(best: int, trumps: int) -> int:
    """Every card that takes a trick over from `best`."""
    return ABOVE[best] if best & trumps else ABOVE[best] | trumps


def playable(held: int, led: int, beating: int) -> int:
    """The four duties: `led` is the suit's mask, and `beating` the cards that would take the trick over."""
    allowed = held & led or held
    return allowed & beating or allowed
