"""A deal, and the whole truth of a hand in progress."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from random import Random
from typing import NamedTuple

from engine.actions import Call, Move, Song
from engine.auction import Auction
from engine.cards import Card, Suit
from engine.modes import Mode
from engine.rules import GAME_POINTS, HouseRule, Rules
from engine.tricks import Trick


@dataclass(frozen=True)
class Deal:
    mode: Mode
    tute: bool
    leader: int  # with an auction, the first to speak
    turned: Card | None  # None with an auction
    hands: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]  # in drawing order, ending with `turned`
    house: frozenset[HouseRule] = frozenset()
    carried: tuple[int, ...] = ()  # in vueltas: the first hand's points, by side

    @cached_property
    def rules(self) -> Rules:
        return self.mode.rules(len(self.hands), tute=self.tute, house=self.house)


def shuffle_and_deal(
    mode: Mode,
    players: int,
    leader: int,
    rng: Random,
    *,
    tute: bool | None = None,
    house: Iterable[str] = frozenset(),
    carried: tuple[int, ...] = (),
) -> Deal:
    rules = mode.rules(players, tute=tute, house=house)
    cards = list(rules.pack)
    rng.shuffle(cards)
    size = rules.hand_size
    # The leader is served first and the dealer last, so without a stock the last card is the dealer's.
    starts = ((seat - leader) % players * size for seat in range(players))
    hands = tuple(tuple(cards[start : start + size]) for start in starts)
    turned = None if rules.auction else cards[-1]
    return Deal(mode, rules.tute, leader, turned, hands, tuple(cards[players * size :]), rules.house, carried)


class Sung(NamedTuple):
    seat: int
    song: Song
    trick: int  # how many tricks had been finished


class Awaited(Enum):
    """What the table is waiting for. It never depends on a hidden card."""

    BID = auto()
    TRUMPS = auto()
    LAST_CHANCE = auto()
    CARD = auto()


@dataclass(frozen=True)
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
    auction: Auction | None = None
    last_chance: int | None = None  # the seat that the final draw waits for

    @classmethod
    def start(cls, deal: Deal) -> "Hand":
        auction = Auction(deal.leader) if deal.rules.auction else None
        return cls(deal, deal.hands, deal.stock, deal.leader, auction=auction)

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
    def trumps(self) -> Suit | None:
        """None until an auction's soloist has named them."""
        if self.auction:
            return self.auction.trumps
        return self.deal.turned.suit if self.deal.turned else None

    @property
    def soloist(self) -> int | None:
        return self.auction.soloist if self.auction else None

    @property
    def vueltas(self) -> bool:
        return bool(self.deal.carried)

    @property
    def tute_caller(self) -> int | None:
        return self.moves[-1].seat if self.moves and self.moves[-1].action is Call.TUTE else None

    @cached_property
    def over(self) -> bool:
        if self.tute_caller is not None or not any(self.held):
            return True
        if self.auction:
            return self.auction.all_passed
        return self.vueltas and max(self.points) >= GAME_POINTS

    @property
    def awaited(self) -> Awaited | None:
        """None once the hand is over."""
        if self.over:
            return None
        if self.auction and not self.auction.trumps:
            return Awaited.TRUMPS if self.auction.speaker is None else Awaited.BID
        return Awaited.CARD if self.last_chance is None else Awaited.LAST_CHANCE

    @cached_property
    def turn(self) -> int | None:
        if self.over:
            return None
        asked = self.auction.speaker if self.auction else self.last_chance
        return (self.leader + len(self.trick)) % self.players if asked is None else asked

    @cached_property
    def points(self) -> tuple[int, ...]:
        """By side, with songs, the last trick's bonus, and in vueltas what was carried."""
        rules = self.rules
        points = list(self.deal.carried) or [0] * rules.sides
        for trick in self.tricks:
            points[rules.side(trick.winner)] += rules.points_in(trick.cards)
        for sung in self.songs:
            points[rules.side(sung.seat)] += sung.song.points
        if not any(self.held):
            points[rules.side(self.tricks[-1].winner)] += rules.last_trick_points
        return tuple(points)
