"""What a player can do on their turn, and how a hand record writes it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engine.cards import Card, Suit, parse_card


@dataclass(frozen=True, slots=True)
class Song:
    suit: Suit
    points: int

    @classmethod
    def of(cls, suit: Suit, trumps: Suit) -> "Song":
        return cls(suit, 40 if suit is trumps else 20)

    def __str__(self) -> str:
        return "40" if self.points == 40 else f"20{self.suit}"


class Call(StrEnum):
    TUTE = "tute"
    SWAP = "swap"


Action = Card | Song | Call


class Move(NamedTuple):
    """An action as the whole table saw it."""

    seat: int
    action: Action
    shown: tuple[Card, ...] = ()  # an exchange: the card taken, then the one given; a Tute: its four cards


def parse_action(text: str, trumps: Suit) -> Action:
    """Read an action as ``str(action)`` writes it, or raise ValueError."""
    word = text.strip().lower()
    if word == "40":
        return Song(trumps, 40)
    if word in tuple(Call):
        return Call(word)
    if word[:2] == "20" and word[2:] in tuple(Suit):
        return Song(Suit(word[2:]), 20)
    try:
        return parse_card(word)
    except ValueError:
        raise ValueError(f"{text[:20]!r} is not a card, 40, 20 and a suit, tute or swap") from None
