"""What one seat, or a spectator, may know of a hand."""

from dataclasses import dataclass

from engine.actions import Action, Move
from engine.cards import Card, Suit, in_order
from engine.hand import legal_actions
from engine.modes import Mode
from engine.result import Result, result
from engine.rules import Rules
from engine.state import Hand, Sung
from engine.tricks import Trick


@dataclass(frozen=True, slots=True)
class View:
    mode: Mode
    tute: bool
    first_leader: int
    turned: Card  # as dealt; without a stock it began in the dealer's hand
    face_up: Card | None  # under the stock now
    stock: int  # cards left to draw, the face-up one included
    counts: tuple[int, ...]  # cards held, by seat
    leader: int
    turn: int | None
    trick: tuple[Card, ...]
    tricks: tuple[Trick, ...]
    songs: tuple[Sung, ...]
    moves: tuple[Move, ...]
    points: tuple[int, ...]  # by side
    result: Result | None
    # The rest belongs to the seat, and is empty for a spectator.
    seat: int | None = None
    cards: tuple[Card, ...] = ()  # by suit and strength
    legal: tuple[Action, ...] = ()  # empty out of turn
    songs_lost: bool = False

    @property
    def rules(self) -> Rules:
        return self.mode.rules(self.players, tute=self.tute)

    @property
    def players(self) -> int:
        return len(self.counts)

    @property
    def trumps(self) -> Suit:
        return self.turned.suit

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
        laid = in_order((*self.cards, *played[len(played) - room :]))
        return tuple(card if card in self.cards else None for card in laid)


def view_of(hand: Hand, seat: int | None = None) -> View:
    """The only way from a hand to a player. Without a seat it is the spectator's view."""
    turn = hand.turn
    return View(
        mode=hand.mode,
        tute=hand.deal.tute,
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
        cards=() if seat is None else in_order(hand.held[seat]),
        legal=_sorted(legal_actions(hand)) if seat is not None and seat == turn else (),
        songs_lost=seat in hand.songs_lost,
    )


def _sorted(actions: tuple[Action, ...]) -> tuple[Action, ...]:
    calls = (action for action in actions if not isinstance(action, Card))
    return (*calls, *in_order(action for action in actions if isinstance(action, Card)))
