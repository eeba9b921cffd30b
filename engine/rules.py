"""How a game is played. A mode is a preset of these rules, and a house rule changes one of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property

from engine import tricks
from engine.cards import DECK, POINTS_BY_PLACE, RANKS, Card, Suit, in_order
from engine.refusals import Reason, Refusal

HANDS_TO_WIN = (1, 2, 3, 4, 5, 6)  # the lengths of a match
GAME_POINTS = 101  # in a game that goes `to_101`
MALAS = 50  # Guiñote's players call the points up to here malas, and count buenas from there

_WITHOUT_TWOS = tuple(card for card in DECK if card.rank != 2)


def pack(players: int) -> tuple[Card, ...]:
    """The cards in play: three players leave out the twos."""
    return _WITHOUT_TWOS if players == 3 else DECK


class HouseRule(StrEnum):
    """Each is named after the field of `Rules` that it turns on."""

    ROTATE_DEAL = "rotate_deal"
    HIDDEN_POINTS = "hidden_points"
    TO_101 = "to_101"
    FOLLOW_TRUMPS = "follow_trumps"
    BOTH_SING = "both_sing"
    NO_EXCHANGE = "no_exchange"
    TWO_COTOS = "two_cotos"


class Counted(Enum):
    """What a match's "hands to win" counts."""

    HANDS_WON = auto()
    HANDS_LOST = auto()
    GAMES_WON = auto()  # a hand and its vueltas are one game
    ROUNDS = auto()  # of one played hand for each seat


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The defaults are plain Tute, with the whole pack dealt and everyone playing alone."""

    # The deal
    players: int
    dealt: int | None = None  # cards each, if that leaves a stock
    partners: bool = False  # four play in pairs
    auction: bool = False  # no card is turned: the highest bidder names trumps, plays alone and alone sings
    ranks: tuple[int, ...] = RANKS  # strongest first; the points and the songs go by a rank's place

    # A trick
    duties: bool = True  # once there is no stock
    partner_relief: bool = False  # behind a partner who is winning, the only duty is to follow
    follow_trumps: bool = False  # even while there is a stock
    last_trick_points: int = tricks.LAST_TRICK_POINTS

    # Before a card
    has_songs: bool = True
    both_sing: bool = False  # one song a trick for each partner, not for the table
    use_it_or_lose_it: bool = True
    tute: bool = True
    exchange_ranks: tuple[int, ...] = (7, 2)  # the trumps that can take the face-up card
    no_exchange: bool = False
    last_chance: bool = False  # the final draw waits for an exchange

    # Winning, and the next hand
    middle_loses: bool = False
    to_101: bool = False
    tricks_break_ties: bool = False
    rotate_deal: bool = False
    last_taker_deals: bool = False
    hidden_points: bool = False
    two_cotos: bool = False  # the agreed number of games is a coto, and the match takes two

    house: frozenset[HouseRule] = frozenset()  # what this table has changed from its mode's preset

    @property
    def pack(self) -> tuple[Card, ...]:
        return pack(self.players)

    @cached_property
    def hand_size(self) -> int:
        return self.dealt or len(self.pack) // self.players

    @property
    def has_stock(self) -> bool:
        return self.dealt is not None

    @property
    def stock_size(self) -> int:
        """As dealt, with the face-up card."""
        return len(self.pack) - self.players * self.hand_size

    @property
    def has_exchange(self) -> bool:
        return self.has_stock and not self.no_exchange

    @cached_property
    def in_pairs(self) -> bool:
        return self.partners and self.players == 4

    @property
    def sides(self) -> int:
        return 2 if self.in_pairs else self.players

    def side(self, seat: int) -> int:
        """For the whole match. An auction's defenders are allies for one hand, and score apart."""
        return seat % 2 if self.in_pairs else seat

    @property
    def counted(self) -> Counted:
        if self.auction:
            return Counted.ROUNDS
        if self.middle_loses:
            return Counted.HANDS_LOST
        return Counted.GAMES_WON if self.to_101 else Counted.HANDS_WON

    def points(self, card: Card) -> int:
        return POINTS_BY_PLACE[self.ranks.index(card.rank)]

    def points_in(self, cards: Iterable[Card]) -> int:
        return sum(map(self.points, cards))

    def strength(self, card: Card) -> int:
        """From 0 for the 2 to 9 for the as."""
        return len(self.ranks) - 1 - self.ranks.index(card.rank)

    def in_order(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        return in_order(cards, self.ranks)

    def winning_card(self, trick: Sequence[Card], trumps: Suit | None) -> Card:
        return tricks.winning_card(trick, trumps, self.ranks)

    @property
    def song_ranks(self) -> tuple[int, int]:
        """The rey and the rank below it. Four of either are a Tute."""
        return self.ranks[2], self.ranks[3]

    def song_cards(self, suit: Suit) -> tuple[Card, Card]:
        rey, mate = self.song_ranks
        return Card(rey, suit), Card(mate, suit)

    def exchange_card(self, face_up: Card) -> Card | None:
        """The trump that takes the face-up card."""
        given = Card(7 if self.points(face_up) else 2, face_up.suit)
        return given if self.has_exchange and given.rank in self.exchange_ranks and given != face_up else None

    def duty(
        self, held: Sequence[Card], trick: Sequence[Card], trumps: Suit | None, *, drawing: bool
    ) -> tuple[tuple[Card, ...], Refusal | None]:
        """The cards that may be played, and the refusal for any other. `drawing`: there is a stock left."""
        if not trick or not self.duties:
            return tuple(held), None
        led = trick[0].suit
        if drawing:
            must_follow, reason = self.follow_trumps and led is trumps, Reason.MUST_FOLLOW_TRUMPS
        elif self.partner_relief and self._partner_is_winning(trick, trumps):
            must_follow, reason = True, Reason.MUST_FOLLOW
        else:
            return tricks.duty(held, trick, trumps, self.ranks)
        following = tuple(card for card in held if card.suit is led) if must_follow else ()
        return (following, Refusal(reason, led)) if following else (tuple(held), None)

    def _partner_is_winning(self, trick: Sequence[Card], trumps: Suit | None) -> bool:
        return self.in_pairs and trick.index(self.winning_card(trick, trumps)) == len(trick) - 2
