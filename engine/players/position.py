"""A hand with every card placed, small and mutable, for playing out thousands of times a move."""

from collections.abc import Sequence

from engine.actions import Action, Call, Song
from engine.cards import Card
from engine.players.bits import (
    ABOVE,
    BIT,
    CABALLOS,
    POINTS,
    REYES,
    SUIT_MASK,
    SUIT_OF,
    beaters,
    playable,
)
from engine.players.memory import Memory
from engine.result import cabrero_losers
from engine.songs import exchange_card
from engine.tricks import LAST_TRICK_POINTS, winning_card
from engine.view import View

_EXCHANGE = {bit: BIT[given] if (given := exchange_card(card)) else 0 for card, bit in BIT.items()}


class Position:
    """Cards are bits, and a song is named by its caballo. Nothing is checked: play only what is legal."""

    __slots__ = (
        "beating",
        "best",
        "face_up",
        "hands",
        "lacks",
        "last_taken",
        "led",
        "live",
        "may_call",
        "middle_loses",
        "pile",
        "place",
        "players",
        "points",
        "pot",
        "side",
        "silent",
        "song_open",
        "stock",
        "taker",
        "tricks",
        "trumps",
        "turn",
        "tute",
        "tute_caller",
        "unsung",
    )

    def __init__(self, view: View, memory: Memory) -> None:
        """The public part of `view`, with only certain cards in the hands until it is `dealt`."""
        self.players = view.players
        self.side = [view.rules.side(seat) for seat in range(view.players)]
        self.middle_loses = view.rules.middle_loses
        self.trumps = SUIT_MASK[view.trumps]
        self.hands = list(memory.holds)
        self.live = memory.mine | memory.out  # not yet played; nothing once the hand is over
        self.lacks = list(memory.lacks)
        self.stock = view.stock
        self.pile: Sequence[int] = ()  # the hidden stock, drawn from the end
        self.face_up = BIT[view.face_up] if view.face_up else 0
        self.points = list(view.points)
        self.tricks = len(view.tricks)
        self.last_taken = [0] * len(view.points)  # by side: the number of its latest trick
        for number, trick in enumerate(view.tricks, start=1):
            self.last_taken[self.side[trick.winner]] = number
        self.unsung = CABALLOS & ~sum(SUIT_MASK[sung.song.suit] for sung in view.songs)
        self.tute = view.tute and not view.songs
        self.tute_caller = -1
        self.silent = sum(1 << seat for seat in memory.silent)
        self.song_open = bool(view.tricks) and all(sung.trick < self.tricks for sung in view.songs)
        self.place = len(view.trick)
        self.turn = (view.leader + self.place) % view.players
        self.may_call = self.song_open and self.side[self.turn] == self.side[view.leader]
        self.led = self.best = self.beating = self.pot = 0
        self.taker = view.leader
        if view.trick:
            best = winning_card(view.trick, view.trumps)
            self.led, self.best = SUIT_MASK[view.trick[0].suit], BIT[best]
            self.beating = beaters(self.best, self.trumps)
            self.taker = (view.leader + view.trick.index(best)) % view.players
            self.pot = sum(card.points for card in view.trick)

    def dealt(self, hands: Sequence[int], pile: Sequence[int]) -> "Position":
        """A copy with these hands and this hidden stock."""
        new = Position.__new__(Position)
        new.hands, new.pile = list(hands), pile
        new.lacks, new.points, new.last_taken = self.lacks[:], self.points[:], self.last_taken[:]
        new.players, new.side, new.middle_loses = self.players, self.side, self.middle_loses
        new.trumps, new.live, new.stock, new.face_up = self.trumps, self.live, self.stock, self.face_up
        new.unsung, new.tute, new.tute_caller = self.unsung, self.tute, self.tute_caller
        new.silent, new.song_open, new.may_call = self.silent, self.song_open, self.may_call
        new.tricks, new.place, new.turn, new.taker = self.tricks, self.place, self.turn, self.taker
        new.led, new.best, new.beating, new.pot = self.led, self.best, self.beating, self.pot
        return new

    def copy(self) -> "Position":
        return self.dealt(self.hands, self.pile)

    def cards(self) -> int:
        """What the seat in turn may play."""
        held = self.hands[self.turn]
        return playable(held, self.led, self.beating) if self.place and not self.stock else held

    def songs(self) -> int:
        """What the seat in turn may sing."""
        if not self.may_call or self.silent >> self.turn & 1:
            return 0
        held = self.hands[self.turn]
        songs = held & held >> 1 & self.unsung
        return songs & self.trumps or songs

    def has_tute(self) -> bool:
        held = self.hands[self.turn]
        if held & REYES != REYES and held & CABALLOS != CABALLOS:
            return False
        return self.tute and self.may_call and not self.silent >> self.turn & 1

    def exchange_card(self) -> int:
        """The trump that takes the face-up card, if there is one."""
        return _EXCHANGE[self.face_up] if self.stock else 0

    def may_exchange(self) -> bool:
        return bool(self.tricks and not self.place and self.hands[self.turn] & self.exchange_card())

    def exchange(self) -> None:
        given = self.exchange_card()
        self.hands[self.turn] ^= given | self.face_up
        self.face_up = given

    def sing(self, song: int) -> None:
        self.points[self.side[self.turn]] += 40 if song & self.trumps else 20
        self.unsung ^= song
        self.tute = self.song_open = self.may_call = False

    def call_tute(self) -> None:
        self.tute_caller, self.live = self.turn, 0

    def play(self, card: int) -> None:
        seat = self.turn
        self.hands[seat] ^= card
        self.live ^= card
        self.pot += POINTS[card]
        if self.may_call and not self.stock:
            self.silent |= 1 << seat
        if not self.place:
            self.led = SUIT_OF[card]
        elif not card & self.led and not self.stock:
            self.lacks[seat] |= self.led if card & self.beating else self.led | self.beating
        if not self.place or card & self.beating:
            self.best, self.taker = card, seat
            self.beating = ABOVE[card] if card & self.trumps else ABOVE[card] | self.trumps
        self.place += 1
        if self.place < self.players:
            self.turn = (seat + 1) % self.players
            # Only in pairs is the third to play on the leader's side.
            self.may_call = self.place == 2 and self.song_open and not self.side[2]
        else:
            self._gather()

    def _gather(self) -> None:
        self.turn = taker = self.taker
        self.tricks += 1
        self.last_taken[self.side[taker]] = self.tricks
        self.points[self.side[taker]] += self.pot if self.live else self.pot + LAST_TRICK_POINTS
        self.place = self.pot = self.beating = 0
        self.song_open = self.may_call = True
        if self.stock:
            self.stock -= 2
            self.hands[taker] |= self.pile[self.stock]
            self.hands[1 - taker] |= self.pile[self.stock - 1] if self.stock else self.face_up

    def take(self, action: Action) -> None:
        """Apply one of the engine's actions."""
        if isinstance(action, Card):
            self.play(BIT[action])
        elif isinstance(action, Song):
            self.sing(SUIT_MASK[action.suit] & CABALLOS)
        elif action is Call.SWAP:
            self.exchange()
        else:
            self.call_tute()

    def won(self, seat: int) -> bool:
        """Once the hand is over."""
        side, points = self.side[seat], self.points
        if self.tute_caller >= 0:
            return self.side[self.tute_caller] == side
        if self.middle_loses:
            takers = [taker for taker, trick in enumerate(self.last_taken) if trick]
            return seat not in cabrero_losers(points, takers, sang=self.unsung != CABALLOS)[0]
        return (points[side], self.last_taken[side]) == max(zip(points, self.last_taken, strict=True))

    def margin(self, seat: int) -> int:
        """The seat's side's points over those of the best other side."""
        side = self.side[seat]
        return self.points[side] - max(self.points[:side] + self.points[side + 1 :])


def pile_of(stock: Sequence[Card]) -> list[int]:
    """The hidden part of an engine stock, in the order that a `Position` keeps it."""
    return [BIT[card] for card in reversed(stock[:-1])]
