"""A deal, and the whole truth of a hand in progress."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from engine.actions import Call, Move, Song
from engine.cards import Card, Suit
from engine.modes import Mode
from engine.rules import Rules
from engine.tricks import LAST_TRICK_POINTS, Trick


@dataclass(frozen=True, slots=True)
class Deal:
    mode: Mode
    tute: bool
    leader: int
    turned: Card
    hands: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]  # in drawing order, ending with `turned`

    @property
    def rules(self) -> Rules:
        return self.mode.rules(len(self.hands), tute=self.tute)


def shuffle_and_deal(mode: Mode, players: int, leader: int, rng: Random, *, tute: bool = True) -> Deal:
    rules = mode.rules(players, tute=tute)
    cards = list(rules.pack)
    rng.shuffle(cards)
    size = rules.hand_size
    # The leader is served first and the dealer last, so without a stock the last card is the dealer's.
    starts = ((seat - leader) % players * size for seat in range(players))
    hands = tuple(tuple(cards[start : start + size]) for start in starts)
    return Deal(mode, tute, leader, cards[-1], hands, tuple(cards[players * size :]))


class Sung(NamedTuple):
    seat: int
    song: Song
    trick: int  # how many tricks had been finished


@dataclass(frozen=True, slots=True)
class Hand:
    """One hand, hidden cards and all. Players, pictures and texts get a `View` of it instead."""

    deal: Deal
    held: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]
    leader: int  # of the trick in progress
    trick: tuple[Card, ...] = ()
    tricks: tuple[Trick, ...] = ()
    songs: tuple[Sung, ...] = ()
    songs_lost: frozenset[int] = frozenset()
    moves: tuple[Move, ...] = ()

    @classmethod
    def start(cls, deal: Deal) -> "Hand":
        return cls(deal, deal.hands, deal.stock, deal.leader)

    @property
    def mode(self) -> Mode:
        return self.deal.mode

    @property
    def rules(self) -> Rules:
        return self.deal.rules

    @property
    def players(self) -> int:
        return len(self.held)

    @property
    def trumps(self) -> Suit:
        return self.deal.turned.suit

    @property
    def tute_caller(self) -> int | None:
        return self.moves[-1].seat if self.moves and self.moves[-1].action is Call.TUTE else None

    @property
    def over(self) -> bool:
        return self.tute_caller is not None or not any(self.held)

    @property
    def turn(self) -> int | None:
        return None if self.over else (self.leader + len(self.trick)) % self.players

    @property
    def points(self) -> tuple[int, ...]:
        """By side, with songs and the 10 for the last trick."""
        side = self.rules.side
        points = [0] * self.rules.sides
        for trick in self.tricks:
            points[side(trick.winner)] += trick.points
        for sung in self.songs:
            points[side(sung.seat)] += sung.song.points
        if not any(self.held):
            points[side(self.tricks[-1].winner)] += LAST_TRICK_POINTS
        return tuple(points)
