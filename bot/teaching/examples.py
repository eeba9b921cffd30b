"""The positions that illustrate the rules. Tests hold each of them to the engine."""

from typing import NamedTuple

from engine.cards import Card, Suit, parse_card


def cards(names: str) -> tuple[Card, ...]:
    return tuple(map(parse_card, names.split()))


TRUMPS = Suit.OROS  # in every example, so that a reader has one thing less to keep in mind


class Taken(NamedTuple):
    trick: tuple[Card, ...]
    winner: Card


class Duty(NamedTuple):
    trick: tuple[Card, ...]
    held: tuple[Card, ...]
    legal: tuple[Card, ...]


class Exchange(NamedTuple):
    given: Card
    takes: tuple[Card, ...]


# By the number of players.
BY_SUIT = {
    2: Taken(cards("10c 1e"), parse_card("10c")),
    3: Taken(cards("10c 3c 1e"), parse_card("3c")),
    4: Taken(cards("10c 3c 1e 5c"), parse_card("3c")),
}
BY_TRUMP = {
    2: Taken(cards("1b 4o"), parse_card("4o")),
    3: Taken(cards("1b 4o 12b"), parse_card("4o")),
    4: Taken(cards("1b 7b 4o 12b"), parse_card("4o")),
}

MUST_BEAT = Duty(cards("11c"), cards("7o 1c 12c 5c 3e"), cards("1c 12c"))
MUST_TRUMP = Duty(cards("3c"), cards("10o 4o 1e 6e 12b"), cards("10o 4o"))
MUST_OVERTRUMP = Duty(cards("3c 7o"), cards("10o 4o 1e 6e 12b"), cards("10o"))

FORTY, TWENTY = cards("12o 11o"), cards("12e 11e")
TUTE = cards("12o 12c 12e 12b")

EXCHANGES = (
    Exchange(parse_card("7o"), cards("1o 3o 12o 11o 10o")),
    Exchange(parse_card("2o"), cards("7o 6o 5o 4o")),
)

CABRERO_SCORES, CABRERO_LOSER = (74, 41, 15), 1

DEALT = {
    8: cards("1o 7o 12c 11c 4c 3e 10b 5b"),
    10: cards("1o 7o 4o 12c 11c 4c 3e 6e 10b 5b"),
}
