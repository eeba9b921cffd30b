"""One hand, small and mutable: what the rules of thumb read, the sampler deals and the solvers search."""

from collections.abc import Sequence
from math import exp

from engine.actions import Action, Call, Song
from engine.cards import Card, Suit
from engine.players.bits import (
    ABOVE,
    CABALLOS,
    POINTS,
    REYES,
    SUIT_MASK,
    SUIT_OF,
    beaters,
    each,
    exchanges,
    playable,
)
from engine.players.memory import Memory
from engine.result import cabrero_losers
from engine.rules import GAME_POINTS
from engine.state import Awaited
from engine.view import View

VUELTAS_SOFTNESS = 30  # a lead of this many points going into vueltas wins them about three times in four


class Position:
    """Cards are bits, and a song is named by its lower card. Nothing is checked: play only what is legal.

    After an auction there are two sides: the soloist is side 0, and the defenders pool their points.
    """

    __slots__ = (
        "asked",
        "beating",
        "best",
        "bid",
        "bit",
        "exchanges",
        "face_up",
        "free",
        "hands",
        "last_taken",
        "led",
        "live",
        "may_call",
        "middle_loses",
        "pairs",
        "pile",
        "place",
        "players",
        "points",
        "pot",
        "rules",
        "shown",
        "side",
        "silent",
        "song_open",
        "stock",
        "taken",
        "taker",
        "tricks",
        "trumps",
        "turn",
        "tute",
        "tute_caller",
        "unsung",
        "vueltas",
    )

    def __init__(self, view: View, memory: Memory) -> None:
        """The public part of `view`, with only certain cards in the hands until it is `dealt`."""
        self.rules = rules = view.rules
        self.bit, self.exchanges = memory.bit, exchanges(rules)
        self.players, self.pairs, self.middle_loses = view.players, rules.in_pairs, rules.middle_loses
        self.side = [rules.side(seat) for seat in range(view.players)]
        self.trumps, self.bid, self.vueltas = memory.trumps, 0, view.vueltas
        self.hands = list(memory.holds)
        self.live = memory.mine | memory.out  # not yet played; nothing once the hand is over
        self.shown = memory.shown
        self.stock = view.stock
        self.free = bool(view.stock) or not rules.duties
        self.pile: Sequence[int] = ()  # the hidden stock, drawn from the end
        self.face_up = self.bit[view.face_up] if view.face_up else 0
        self.asked = view.awaited is Awaited.LAST_CHANCE
        self.points = list(view.points)
        self.silent = sum(1 << seat for seat in memory.silent)
        if view.auction and view.soloist is not None and view.trumps:
            self.play_for(view.soloist, view.auction.highest, view.trumps)
        self.tricks = len(view.tricks)
        self.last_taken = [0] * len(self.points)  # by side: the number of its latest trick
        self.taken = [0] * len(self.points)  # by side: how many tricks
        for number, trick in enumerate(view.tricks, start=1):
            self.last_taken[self.side[trick.winner]] = number
            self.taken[self.side[trick.winner]] += 1
        self.unsung = memory.unsung
        self.tute = view.tute and not view.songs
        self.tute_caller = -1
        self.place = len(view.trick)
        self.turn = view.leader if view.turn is None else view.turn
        singers = [sung.seat for sung in view.songs if sung.trick == self.tricks]
        self.song_open = bool(view.tricks) and (rules.both_sing or not singers)
        took_last = rules.side(self.turn) == rules.side(view.leader)
        self.may_call = (self.song_open and took_last and self.turn not in singers) or self.asked
        self.led = self.best = self.beating = self.pot = 0
        self.taker = view.leader
        if view.trick:
            best = rules.winning_card(view.trick, view.trumps)
            self.led, self.best = SUIT_MASK[view.trick[0].suit], self.bit[best]
            self.beating = beaters(self.best, self.trumps)
            self.taker = (view.leader + view.trick.index(best)) % view.players
            self.pot = rules.points_in(view.trick)

    def play_for(self, soloist: int, bid: int, trumps: Suit) -> None:
        """Close the auction."""
        self.side = [int(seat != soloist) for seat in range(self.players)]
        self.points = [self.points[soloist], sum(self.points) - self.points[soloist]]
        self.silent |= sum(side << seat for seat, side in enumerate(self.side))
        self.last_taken, self.taken = [0, 0], [0, 0]
        self.turn, self.bid, self.trumps = soloist, bid, SUIT_MASK[trumps]

    def dealt(self, hands: Sequence[int], pile: Sequence[int]) -> "Position":
        """A copy with these hands and this hidden stock."""
        new = Position.__new__(Position)
        new.hands, new.pile, new.taken = list(hands), pile, self.taken[:]
        new.shown, new.points, new.last_taken = self.shown, self.points[:], self.last_taken[:]
        new.rules, new.bit, new.exchanges, new.pairs = self.rules, self.bit, self.exchanges, self.pairs
        new.players, new.side, new.middle_loses = self.players, self.side, self.middle_loses
        new.bid, new.vueltas, new.free, new.asked = self.bid, self.vueltas, self.free, self.asked
        new.trumps, new.live, new.stock, new.face_up = self.trumps, self.live, self.stock, self.face_up
        new.unsung, new.tute, new.tute_caller = self.unsung, self.tute, self.tute_caller
        new.silent, new.song_open, new.may_call = self.silent, self.song_open, self.may_call
        new.tricks, new.place, new.turn, new.taker = self.tricks, self.place, self.turn, self.taker
        new.led, new.best, new.beating, new.pot = self.led, self.best, self.beating, self.pot
        return new

    def copy(self) -> "Position":
        return self.dealt(self.hands, self.pile)

    def cards(self) -> int:
        """What the seat in turn may play, unless it is `asked` for the last chance."""
        held = self.hands[self.turn]
        if not self.place:
            return held
        if self.free:
            return held & self.led or held if self.rules.follow_trumps and self.led == self.trumps else held
        return playable(held, self.led, self._to_beat())

    def prudent_cards(self) -> int:
        """`cards`; but last to a trick in vueltas, those that win the game, or else don't lose it."""
        legal = self.cards()
        if not self.vueltas or self.place < self.players - 1:
            return legal
        side, winning, losing = self.side[self.turn], 0, 0
        for card in each(legal):
            taker = side if card & self.beating else self.side[self.taker]
            if self.points[taker] + self.pot + POINTS[card] >= GAME_POINTS:
                winning, losing = (winning | card, losing) if taker == side else (winning, losing | card)
        return winning or legal & ~losing or legal

    def _to_beat(self) -> int:
        """The cards that the duties ask for, of those that would take the trick over."""
        relieved = self.rules.partner_relief and self.side[self.taker] == self.side[self.turn]
        return 0 if relieved else self.beating

    def songs(self) -> int:
        """What the seat in turn may sing."""
        if not self.may_call or self.asked or self.silent >> self.turn & 1:
            return 0
        held = self.hands[self.turn]
        songs = held & held >> 1 & self.unsung
        return songs & self.trumps or songs

    def has_tute(self) -> bool:
        held = self.hands[self.turn]
        if held & REYES != REYES and held & CABALLOS != CABALLOS:
            return False
        return self.tute and self.may_call and not self.asked and not self.silent >> self.turn & 1

    def exchange_card(self) -> int:
        """The trump that takes the face-up card, if there is one."""
        return self.exchanges[self.face_up] if self.stock else 0

    def may_exchange(self) -> bool:
        took_last = self.tricks and (not self.place or (self.pairs and self.place == 2))
        return bool(took_last and self.hands[self.turn] & self.exchange_card())

    def exchange(self) -> None:
        given = self.exchange_card()
        self.hands[self.turn] ^= given | self.face_up
        self._show(self.turn, self.face_up)
        self.face_up = given
        if self.asked:
            self._draw()

    def pass_last_chance(self) -> None:
        if self.pairs and self.turn == self.taker:
            self.turn = (self.turn + 2) % self.players
        else:
            self._draw()

    def sing(self, song: int) -> None:
        side = self.side[self.turn]
        self.points[side] += 40 if song & self.trumps else 20
        self.unsung ^= song
        self._show(self.turn, song * 3)
        self.tute = self.may_call = False
        self.song_open = self.rules.both_sing
        if self.vueltas and self.points[side] >= GAME_POINTS:
            self.live = 0

    def call_tute(self) -> None:
        self.tute_caller, self.live = self.turn, 0

    def play(self, card: int) -> None:
        seat = self.turn
        self.hands[seat] ^= card
        self.live ^= card
        self.pot += POINTS[card]
        if self.may_call and not self.stock and self.rules.use_it_or_lose_it:
            self.silent |= 1 << seat
        if not self.place:
            self.led = SUIT_OF[card]
        if not self.place or card & self.beating:
            self.best, self.taker = card, seat
            self.beating = ABOVE[card] if card & self.trumps else ABOVE[card] | self.trumps
        self.place += 1
        if self.place < self.players:
            self.turn = (seat + 1) % self.players
            self.may_call = self.place == 2 and self.song_open and self.pairs
        else:
            self._gather()

    def _gather(self) -> None:
        self.turn = self.taker
        side = self.side[self.taker]
        self.tricks += 1
        self.last_taken[side] = self.tricks
        self.taken[side] += 1
        self.points[side] += self.pot if self.live else self.pot + self.rules.last_trick_points
        self.place = self.pot = self.beating = 0
        self.song_open = self.may_call = True
        if self.vueltas and self.points[side] >= GAME_POINTS:
            self.live = 0
        elif self.stock == self.players and self.rules.last_chance and self.exchange_card() & self.live:
            self.asked = True
        elif self.stock:
            self._draw()

    def _draw(self) -> None:
        self.turn, self.asked = self.taker, False
        for place in range(self.players):
            self.stock -= 1
            card = self.pile[self.stock - 1] if self.stock else self.face_up
            self.hands[(self.taker + place) % self.players] |= card
        if not self.stock:
            self.free = not self.rules.duties
            self._show((self.taker - 1) % self.players, self.face_up)

    def _show(self, seat: int, cards: int) -> None:
        self.shown = (*self.shown[:seat], self.shown[seat] | cards, *self.shown[seat + 1 :])

    def take(self, action: Action) -> None:
        """Apply one of the engine's actions, once trumps are set."""
        if isinstance(action, Card):
            self.play(self.bit[action])
        elif isinstance(action, Song):
            self.sing(SUIT_MASK[action.suit] & CABALLOS)
        elif action is Call.SWAP:
            self.exchange()
        elif action is Call.PASS:
            self.pass_last_chance()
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
        if self.bid:
            return (points[0] >= self.bid) == (side == 0)
        if self.rules.to_101:
            tied = points[1 - side] >= GAME_POINTS
            return points[side] >= GAME_POINTS and (not tied or self.last_taken[side] == self.tricks)
        taken = self.taken if self.rules.tricks_break_ties else points
        places = list(zip(points, taken, self.last_taken, strict=True))
        return places[side] == max(places)

    def vueltas_follow(self) -> bool:
        """Once the hand is over."""
        return self.rules.to_101 and self.tute_caller < 0 and max(self.points) < GAME_POINTS

    def chance(self, seat: int) -> float:
        """Once the hand is over: 1 if won and 0 if lost, or a guess at the vueltas."""
        if self.vueltas_follow():
            return 1 / (1 + exp(-self.margin(seat) / VUELTAS_SOFTNESS))
        return self.won(seat)

    def margin(self, seat: int) -> int:
        """The seat's side's points over those of the best other side, or over what the bid leaves them."""
        side = self.side[seat]
        if self.bid:  # doubled, since a point that changes sides moves a margin by two
            return (2 * (self.points[0] - self.bid) + 1) * (-1 if side else 1)
        return self.points[side] - max(self.points[:side] + self.points[side + 1 :])
