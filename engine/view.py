"""What one seat, or a spectator, may know of a hand."""

from dataclasses import dataclass
from functools import cached_property

from engine.actions import Action, Move
from engine.auction import Auction
from engine.cards import Card, Suit
from engine.hand import legal_actions
from engine.modes import Mode
from engine.refusals import Refusal
from engine.result import Result, result
from engine.rules import HouseRule, Rules
from engine.state import Awaited as Awaited  # for those who may not import a whole hand
from engine.state import Hand, Sung
from engine.tricks import Trick


@dataclass(frozen=True)
class View:
    mode: Mode
    tute: bool
    first_leader: int
    turned: Card | None  # as dealt; without a stock it began in the dealer's hand; None with an auction
    face_up: Card | None  # under the stock now
    stock: int  # cards left to draw, the face-up one included
    counts: tuple[int, ...]  # cards held, by seat
    leader: int
    turn: int | None
    trick: tuple[Card, ...]
    tricks: tuple[Trick, ...]
    songs: tuple[Sung, ...]
    moves: tuple[Move, ...]
    points: tuple[int, ...]  # by side, as anyone could count them; a screen takes `shown_points`
    result: Result | None
    # These four belong to the seat, and are empty for a spectator.
    seat: int | None = None
    cards: tuple[Card, ...] = ()  # by suit and strength
    legal: tuple[Action, ...] = ()  # empty out of turn
    songs_lost: bool = False

    house: frozenset[HouseRule] = frozenset()
    carried: tuple[int, ...] = ()  # in vueltas, by side
    auction: Auction | None = None
    awaited: Awaited | None = Awaited.CARD  # None once the hand is over

    @cached_property
    def rules(self) -> Rules:
        return self.mode.rules(self.players, tute=self.tute, house=self.house)

    @property
    def players(self) -> int:
        return len(self.counts)

    @property
    def trumps(self) -> Suit | None:
        """None until an auction's soloist has named them."""
        if self.auction:
            return self.auction.trumps
        return self.turned.suit if self.turned else None

    @property
    def soloist(self) -> int | None:
        return self.auction.soloist if self.auction else None

    def allies(self, seat: int) -> tuple[int, ...]:
        """The seats that win or lose this hand with `seat`, itself included."""
        seats, soloist, side = range(self.players), self.soloist, self.rules.side
        if soloist is None:
            return tuple(other for other in seats if side(other) == side(seat))
        return tuple(other for other in seats if (other == soloist) == (seat == soloist))

    @property
    def vueltas(self) -> bool:
        return bool(self.carried)

    @property
    def points_hidden(self) -> bool:
        """Whether screens must keep quiet about the points in tricks."""
        return self.rules.hidden_points and self.result is None

    @property
    def shown_points(self) -> tuple[int, ...]:
        """By side: `points`, or while those are hidden only the songs and what was carried."""
        if not self.points_hidden:
            return self.points
        points = list(self.carried) or [0] * self.rules.sides
        for sung in self.songs:
            points[self.rules.side(sung.seat)] += sung.song.points
        return tuple(points)

    @property
    def duty(self) -> Refusal | None:
        """What binds the seat's card now, as the refusal that a wrong one would get."""
        if not self.legal:
            return None
        return self.rules.duty(self.cards, self.trick, self.trumps, drawing=bool(self.stock))[1]

    @property
    def dealer(self) -> int:
        return (self.first_leader - 1) % self.players

    @property
    def slots(self) -> tuple[Card | None, ...]:
        """The seat's cards as laid out. Without a stock, a played card leaves None in its place."""
        drawing = self.rules.has_stock
        if drawing and self.stock:
            return self.cards
        played = [m.action for m in self.moves if m.seat == self.seat and isinstance(m.action, Card)]
        room = self.rules.hand_size - len(self.cards)
        laid = self.rules.in_order((*self.cards, *played[len(played) - room :]))
        return tuple(card if card in self.cards else None for card in laid)


def view_of(hand: Hand, seat: int | None = None) -> View:
    """The only way from a hand to a player. Without a seat it is the spectator's view."""
    turn, rules = hand.turn, hand.rules
    return View(
        mode=hand.mode,
        tute=rules.tute,
        first_leader=hand.deal.leader,
        turned=hand.deal.turned,
        face_up=hand.stock[-1] if hand.stock else None,
        stock=len(hand.stock),
        counts=tuple(map(len, hand.held)),
        leader=hand.leader,
        turn=turn,
        trick=hand.trick,
        tricks=hand.tricks,
        songs=hand.songs,
        moves=hand.moves,
        points=hand.points,
        result=result(hand),
        seat=seat,
        cards=() if seat is None else rules.in_order(hand.held[seat]),
        legal=_sorted(legal_actions(hand), rules) if seat is not None and seat == turn else (),
        songs_lost=seat in hand.songs_lost,
        house=rules.house,
        carried=hand.deal.carried,
        auction=hand.auction,
        awaited=hand.awaited,
    )


def _sorted(actions: tuple[Action, ...], rules: Rules) -> tuple[Action, ...]:
    calls = (action for action in actions if not isinstance(action, Card))
    return (*calls, *rules.in_order(action for action in actions if isinstance(action, Card)))
