"""Many hands of one game at once, all at the same card of the same trick. It serves search and trainer."""

from copy import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.players import bits
from engine.players.bits import CABALLOS, ONE_SUIT, REYES
from engine.rules import GAME_POINTS, Rules

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

TRUMPS = ONE_SUIT  # the suits are turned round so that trumps come first
ALL_CARDS = (1 << 40) - 1

# By card number, which is the place of its bit.
BIT = 1 << np.arange(40, dtype=np.int64)
POINTS = np.array([bits.POINTS[card] for card in BIT.tolist()])
_SUIT = np.array([bits.SUIT_OF[card] for card in BIT.tolist()])
_BEATERS = np.array([bits.beaters(card, TRUMPS) for card in BIT.tolist()])


def turned_round(cards: Any, trumps: Any) -> Any:
    """Masks as a batch has them, where `trumps` is the number of that suit's lowest card."""
    return cards >> trumps | (cards & (1 << trumps) - 1) << 40 - trumps


def lowest(cards: Ints) -> Ints:
    """The number of the lowest card of each mask."""
    return np.bitwise_count((cards & -cards) - 1).astype(np.int64)


class Batch:
    """Every array's last axis is the hand. Nothing is checked: take only what `options` offers.

    What goes by seat is in the order of the trick, so the mover is always at `place`. A hand that is `over`
    early keeps playing cards, for no points. Calls make themselves, but for a song where the middle loses.
    """

    BY_PLACE = ("seat", "side", "held", "shown", "lacks", "played", "silent", "points", "taken", "last_taken")

    def __init__(self, rules: Rules, size: int) -> None:
        """Before the first card, with seat 0 to lead and no cards dealt."""
        self.rules, self.players = rules, rules.players
        self.place, self.tricks, self.stock = 0, 0, rules.stock_size
        self.singing = False  # whether the choice is about a song, and not a card

        def zeros(*shape: int) -> Ints:
            return np.zeros((*shape, size), np.int64)

        self.seat, self.side = zeros(self.players), zeros(self.players)
        self.seat += np.arange(self.players)[:, None]
        self.side += np.array([[rules.side(seat)] for seat in range(self.players)])  # a soloist's is 0
        self.held, self.played = zeros(self.players), zeros(self.players)
        self.shown, self.lacks = zeros(self.players), zeros(self.players)  # as the whole table knows
        self.silent = zeros(self.players)  # 1 for a seat that may sing no more
        # The side's: its points, how many tricks it has, and the number of its latest.
        self.points, self.taken, self.last_taken = (zeros(self.players) for _ in range(3))

        self.pile, self.face_up = zeros(max(self.stock - 1, 0)), zeros()  # the pile is drawn from the end
        self.led, self.beating, self.pot, self.taker = zeros(), zeros(), zeros(), zeros()
        self.unsung = zeros() + CABALLOS * rules.has_songs
        self.bid, self.tute_side = zeros(), zeros() - 1
        self.vueltas, self.over, self.may_call, self.song_open = (np.zeros(size, bool) for _ in range(4))

    def __len__(self) -> int:
        return len(self.pot)

    def rows(self, which: Ints) -> "Batch":
        """A copy with these hands, which may repeat."""
        new = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(new, name, value.take(which, axis=-1))
        return new

    @property
    def cards_left(self) -> int:
        return len(self.rules.pack) - self.tricks * self.players - self.place

    def options(self) -> Ints:
        """The mover's legal cards. While `singing`: a song's lower card to sing it, its rey to keep quiet."""
        if self.singing:
            song = self._song()
            return np.where(song, song * 3, 1)
        held: Ints = self.held[self.place]
        if not self.place or not self.rules.duties:
            return held
        if self.stock:
            return _if_any(held, self.led & TRUMPS) if self.rules.follow_trumps else held
        return _if_any(_if_any(held, self.led), self._to_beat())

    def take(self, numbers: Ints) -> None:
        """One of the `options` in each hand, and then the next mover's calls."""
        if self.singing:
            self._sing(self._song() & BIT[numbers])
            self.singing = False
        else:
            self.play(numbers)
            self.make_calls()

    def make_calls(self) -> None:
        """What the mover does before a card: exchange, call Tute, and sing."""
        rules = self.rules
        if not (self.tricks and self.cards_left and self._took_last_trick()):
            return
        if self.stock:
            for _ in rules.exchange_ranks:
                self._exchange(self.place)
        if rules.tute:
            held = self.held[self.place]
            four = (held & REYES == REYES) | (held & CABALLOS == CABALLOS)
            calls = four & self._may_sing() & (self.unsung == CABALLOS)
            self.tute_side = np.where(calls, self.side[self.place], self.tute_side)
            self.over = self.over | calls
        if rules.has_songs and (song := self._song()).any():
            if rules.middle_loses:
                self.singing = True
            else:
                self._sing(song)

    def play(self, numbers: Ints) -> None:
        place, card = self.place, BIT[numbers]
        self.held[place] ^= card
        self.played[place] |= card
        self.pot = self.pot + POINTS[numbers]
        if not self.stock and self.rules.use_it_or_lose_it:
            self.silent[place] |= self.may_call
        if not place:
            self.led, self.beating = _SUIT[numbers], _BEATERS[numbers]
        else:
            if self.rules.duties and not self.stock:
                self.lacks[place] |= self._given_away(card)
            takes = card & self.beating != 0
            self.beating = np.where(takes, _BEATERS[numbers], self.beating)
            self.taker = np.where(takes, place, self.taker)
        self.place += 1
        if self.place == self.players:
            self._gather()
        self.may_call = self.song_open & self._took_last_trick()

    def _took_last_trick(self) -> bool:
        return not self.place or (self.place == 2 and self.rules.in_pairs)

    def _to_beat(self) -> Ints:
        """The cards that the duties ask for, of those that would take the trick over."""
        if self.rules.partner_relief and self.rules.in_pairs:
            return np.where(self.taker == self.place - 2, 0, self.beating)
        return self.beating

    def _given_away(self, card: Ints) -> Ints:
        """The cards that would have made `card` illegal."""
        to_beat = self._to_beat()
        better = np.where(card & to_beat, 0, to_beat)
        return np.where(card & self.led, self.led & better, self.led | better)

    def _may_sing(self) -> Flags:
        may: Flags = self.may_call & ~self.over & (self.silent[self.place] == 0)
        return may

    def _song(self) -> Ints:
        """The lower card of the mover's first song, which is the 40 if it is held."""
        held = self.held[self.place]
        songs: Ints = (held & held >> 1 & self.unsung) * self._may_sing()
        return songs & -songs

    def _sing(self, song: Ints) -> None:
        sings = song != 0
        self.unsung = self.unsung ^ song
        self.shown[self.place] |= song * 3
        self.may_call = self.may_call & ~sings
        if not self.rules.both_sing:
            self.song_open = self.song_open & ~sings
        self._score(self.side == self.side[self.place], np.where(song & TRUMPS, 40, 20) * sings)

    def _exchange(self, place: int) -> None:
        takes = bits.exchanges(self.rules)
        given = np.array([takes[card] for card in BIT[:10].tolist()])[lowest(self.face_up)]
        given &= self.held[place]
        taken = np.where(given, self.face_up, 0)
        self.held[place] ^= given | taken
        self.shown[place] = (self.shown[place] | taken) & ~given
        self.face_up = self.face_up ^ taken | given

    def _score(self, scorers: Flags, points: Ints) -> None:
        self.points += scorers * (points * ~self.over)
        if self.rules.to_101:
            self.over = self.over | self.vueltas & (self.points.max(axis=0) >= GAME_POINTS)

    def _gather(self) -> None:
        size, players = len(self), self.players
        order = (self.taker + np.arange(players)[:, None]) % players * size + np.arange(size)
        for name in self.BY_PLACE:
            setattr(self, name, getattr(self, name).take(order))
        self.place, self.tricks = 0, self.tricks + 1
        takers = (self.side == self.side[0]) & ~self.over
        self.taken += takers
        self.last_taken = np.where(takers, self.tricks, self.last_taken)
        self._score(takers, self.pot + (0 if self.cards_left else self.rules.last_trick_points))
        self.led, self.beating, self.pot, self.taker = np.zeros((4, size), np.int64)
        self.song_open = np.ones(size, bool)
        if self.stock:
            self._draw()

    def _draw(self) -> None:
        if self.stock == self.players and self.rules.last_chance:
            for place in (0, 2) if self.rules.in_pairs else (0,):
                self._exchange(place)
        for place in range(self.players):
            self.stock -= 1
            self.held[place] |= self.pile[self.stock - 1] if self.stock else self.face_up
        if not self.stock:
            self.shown[-1] |= self.face_up
            self.face_up = np.zeros_like(self.face_up)


def _if_any(cards: Ints, wanted: Ints) -> Ints:
    some = cards & wanted
    return np.where(some, some, cards)
