"""The positions that illustrate the rules. Tests play each of them on the engine, in every game."""

from typing import NamedTuple

from engine.auction import Auction
from engine.cards import Card, Suit, parse_card


def cards(names: str) -> tuple[Card, ...]:
    return tuple(map(parse_card, names.split()))


TRUMPS = Suit.OROS  # in every example, so that a reader has one thing less to keep in mind

DEALT = cards("1o 12c 5b 7o 4c 3e 11c 10b 4o 6e 7e 6b")  # a hand is the first so many
FACE_UP = parse_card("12o")

# A trick is the first so many.
BY_SUIT = cards("10c 1e 3c 5c")
BY_TRUMP = cards("1b 4o 12b 7b")


class Duty(NamedTuple):
    trick: tuple[Card, ...]
    held: tuple[Card, ...]


MUST_BEAT = Duty(cards("11c"), cards("7o 1c 12c 10c 5c"))
MUST_TRUMP = Duty(cards("3c"), cards("10o 4o 1e 6e 12b"))
MUST_OVERTRUMP = Duty(cards("3c 7o"), cards("10o 4o 1e 6e 12b"))
BEHIND_PARTNER = Duty(cards("12c 6c"), cards("7o 1c 5c 3e 4b"))

AUCTION = Auction(0, (70, None, 85))
SCORED_BIDS = ((AUCTION, True), (Auction(0, (None, None, 120)), False))  # and whether each was made

CARD_POINTS = {2: (68, 52), 3: (64, 41, 15), 4: (54, 35, 21, 10)}  # by the number of sides
SHORT_OF_101 = (82, 48)
