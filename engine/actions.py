"""What a player can do on their turn, and how a hand record writes it."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engine.cards import Card, Suit, parse_card


@dataclass(frozen=True, slots=True)
class Song:
    suit: Suit
    points: int

    @classmethod
    def of(cls, suit: Suit, trumps: Suit | None) -> "Song":
        return cls(suit, 40 if suit is trumps else 20)

    def __str__(self) -> str:
        return "40" if self.points == 40 else f"20{self.suit}"


class Call(StrEnum):
    TUTE = "tute"
    SWAP = "swap"
    PASS = "pass"  # in an auction, and at the last chance


@dataclass(frozen=True, slots=True)
class Bid:
    points: int

    def __str__(self) -> str:
        return f"bid{self.points}"


@dataclass(frozen=True, slots=True)
class Trumps:
    """The soloist's choice."""

    suit: Suit

    def __str__(self) -> str:
        return f"trumps-{self.suit}"


Action = Card | Song | Call | Bid | Trumps


class Move(NamedTuple):
    """An action as the whole table saw it."""

    seat: int
    action: Action
    shown: tuple[Card, ...] = ()  # an exchange: the card taken, then the one given; a Tute: its four cards


def parse_action(text: str, trumps: Suit | None) -> Action:
    """Read an action as ``str(action)`` writes it, or raise ValueError."""
    word = text.strip().lower()
    if word == "40":
        if trumps is None:
            raise ValueError("'40' can't be sung before trumps are named")
        return Song(trumps, 40)
    if word in tuple(Call):
        return Call(word)
    if word[:2] == "20" and word[2:] in tuple(Suit):
        return Song(Suit(word[2:]), 20)
    if re.fullmatch("bid[1-9][0-9]{0,3}", word):
        return Bid(int(word[3:]))
    if word[:7] == "trumps-" and word[7:] in tuple(Suit):
        return Trumps(Suit(word[7:]))
    try:
        return parse_card(word)
    except ValueError:
        others = "40, 20 and a suit, tute, swap, pass, bid and a number, or trumps- and a suit"
        raise ValueError(f"{text[:20]!r} is not a card, {others}") from None
