"""What the seat in turn knows for certain, in the terms in which players talk about a card."""

from collections.abc import Iterable
from functools import cached_property

from engine.actions import Call, Song
from engine.cards import Card, Suit
from engine.players.bits import ABOVE, SUIT_MASK, beaters, exchanges
from engine.players.memory import Memory
from engine.view import View

BIG = 10  # points: an as or a 3


class Situation:
    """For the seat in turn, once trumps are set."""

    def __init__(self, view: View, memory: Memory) -> None:
        self.view, self.memory, self.rules, self.seat = view, memory, view.rules, memory.seat
        self.points, self.strength = self.rules.points, self.rules.strength
        self.cards = [action for action in view.legal if isinstance(action, Card)]
        self.allies = set(view.allies(self.seat))
        self.partners = self.allies - {self.seat}
        self.opponents = set(range(view.players)) - self.allies
        self.behind = {(self.seat + step) % view.players for step in range(1, view.players - len(view.trick))}
        self.leading = not view.trick
        self.duties = self.rules.duties and not view.stock
        self.pot = self.rules.points_in(view.trick)
        self.partner_ahead = not self.leading and self.ahead() in self.allies
        self.opponent_ahead = not self.leading and not self.partner_ahead

    def is_trump(self, card: Card) -> bool:
        return card.suit is self.view.trumps

    def is_big(self, card: Card) -> bool:
        return self.points(card) >= BIG

    def is_master(self, card: Card) -> bool:
        """Whether every higher card of its suit has been played, or is in the seat's own hand."""
        return not ABOVE[self.memory.bit[card]] & self.memory.out

    def held(self, suit: Suit | None) -> list[Card]:
        """The seat's cards of a suit, strongest first."""
        return [card for card in self.view.cards if card.suit is suit]

    def is_out(self, card: Card) -> bool:
        """Whether the card is in another hand or in the stock."""
        return bool(self.memory.bit[card] & self.memory.out)

    def may_hold(self, seats: Iterable[int], cards: int) -> bool:
        return any(self.memory.may_hold[seat] & cards for seat in seats)

    def may_trump(self, seats: Iterable[int], suit: Suit) -> bool:
        """Whether one of `seats` is known to lack a plain suit, and not known to lack trumps."""
        return any(
            not self.may_hold([seat], SUIT_MASK[suit]) and self.may_hold([seat], self.memory.trumps)
            for seat in seats
        )

    def ahead(self, *after: Card) -> int:
        """The seat with the best card in the trick, as it stands or `after` one more."""
        trick = (*self.view.trick, *after)
        best = self.rules.winning_card(trick, self.view.trumps)
        return (self.view.leader + trick.index(best)) % self.view.players

    def beats(self, card: Card) -> bool:
        """Whether the card takes over from the best one on the table."""
        return not self.leading and self.ahead(card) == self.seat

    def takers(self, card: Card) -> set[int]:
        """The seats that could, for all the seat knows, end up with the trick after `card`."""
        view, rules, memory, trick = self.view, self.rules, self.memory, (*self.view.trick, card)
        led = SUIT_MASK[trick[0].suit]
        beating = beaters(memory.bit[rules.winning_card(trick, view.trumps)], memory.trumps)
        takers = {self.ahead(card)}
        for seat in self.behind:
            cards = memory.may_hold[seat]
            if view.face_up and view.tricks and rules.side(seat) == rules.side(view.leader):
                face_up = memory.bit[view.face_up]
                cards |= face_up if cards & exchanges(rules)[face_up] else 0
            elif self.duties and memory.holds[seat] & led:
                cards &= led
            if cards & beating:
                takers.add(seat)
        return takers

    def wins(self, card: Card) -> bool:
        """Whether the card is sure to take the trick."""
        return self.takers(card) == {self.seat}

    @cached_property
    def songs(self) -> list[tuple[Card, Card]]:
        """The songs in hand that could still be sung after a card is played now."""
        view, memory = self.view, self.memory
        may_call = any(isinstance(action, Song) or action is Call.TUTE for action in view.legal)
        passing = may_call and not view.stock and self.rules.use_it_or_lose_it
        if view.songs_lost or passing or view.soloist not in (None, self.seat):
            return []
        held = memory.mine & memory.mine >> 1 & memory.unsung
        return [self.rules.song_cards(suit) for suit in Suit if held & SUIT_MASK[suit]]

    def breaks_song(self, card: Card) -> bool:
        """Whether the card is half of a song for which there is still time: it needs a trick first."""
        in_time = bool(self.view.stock) or len(self.view.cards) > 3
        return in_time and any(card in song for song in self.songs)

    def risks_three(self, card: Card) -> bool:
        """Whether it is a 3 that would hold the trick, with its as perhaps in an opponent's hand behind."""
        if card.rank != 3 or not (self.leading or self.beats(card)):
            return False
        in_reach = self.leading or card.suit is self.view.trick[0].suit or not self.duties
        return in_reach and self.may_hold(self.behind & self.opponents, ABOVE[self.memory.bit[card]])

    def forces_trump(self, card: Card) -> bool:
        """Whether it is a cheap plain lead, in a suit that an opponent lacks and may have to trump."""
        cheap = not self.is_trump(card) and not self.is_big(card)
        return self.leading and self.duties and cheap and self.may_trump(self.opponents, card.suit)

    def draws_trumps(self, card: Card) -> bool:
        """Whether it is a trump lead that an opponent may have to follow."""
        drags = self.leading and self.duties and self.is_trump(card)
        return drags and self.may_hold(self.opponents, self.memory.trumps)

    def clears_trumps(self, card: Card) -> bool:
        """Whether it draws trumps while the seat holds a plain master, with points, that they could take."""
        masters = (other for other in self.cards if not self.is_trump(other) and self.is_master(other))
        return self.draws_trumps(card) and any(map(self.points, masters))

    def long_in_trumps(self, card: Card) -> bool:
        """Whether it draws trumps from more of them than the others hold on average."""
        theirs = (self.memory.out & self.memory.trumps).bit_count() / (self.view.players - 1)
        return self.draws_trumps(card) and len(self.held(card.suit)) > theirs
