"""What a network is shown of a batch: sets of cards, and a few numbers. It is the same for every game."""

from typing import NamedTuple

import numpy as np

from engine.cards import POINTS_BY_PLACE
from engine.players.bits import ACES, CABALLOS, ONE_SUIT, REYES, SHIFTS
from engine.players.learnt.batch import ALL_CARDS, TRUMPS, Batch, Floats, Ints
from engine.players.learnt.outcome import margins
from engine.rules import GAME_POINTS

_TWOS = ACES >> 9  # the lowest bit of each suit
_SHIFTS = np.array(SHIFTS)[:, None, None]
_SCORING, _WORTHS = ACES >> np.arange(5)[:, None], np.array(POINTS_BY_PLACE[:5])
_AS_INPUTS = (np.arange(ONE_SUIT + 1)[:, None] >> np.arange(10) & 1).astype(np.float32)


class Sight(NamedTuple):
    cards: Ints  # masks, by hand and set
    numbers: Floats  # by hand

    def rows(self, which: Ints | slice) -> "Sight":
        return Sight(self.cards[which], self.numbers[which])

    def by_suit(self) -> Floats:
        """By suit and hand: ten inputs for each set."""
        inputs: Floats = _AS_INPUTS.take(self.cards >> _SHIFTS & ONE_SUIT, axis=0)
        return inputs.reshape(len(SHIFTS), len(self.cards), -1)


class Seen:
    """The table from the mover's seat. The other seats come in the order of play."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._order = (batch.place + np.arange(batch.players)) % batch.players
        self._others = self._order[1:]
        self._mine = mine = batch.held[batch.place]
        pack = ALL_CARDS if len(batch.rules.pack) == 40 else ALL_CARDS ^ _TWOS
        self._live = pack & ~np.bitwise_or.reduce(batch.played)
        self._unseen = unseen = self._live & ~mine & ~batch.face_up
        # One pass for all the sets, since numpy's cost is mostly by the call.
        covered = _at_or_below(np.concatenate(([mine, unseen], unseen & ~batch.lacks[self._others])))
        self._own = [mine, unseen, mine & ~covered[1], batch.beating, batch.face_up, self._marks(covered)]
        self._numbers = self._count()

    def fair(self) -> Sight:
        """Only what the mover may know. This is what plays."""
        batch, others = self._batch, self._others
        shown = batch.shown[others] & self._unseen
        may_hold = self._unseen & ~np.bitwise_or.reduce(shown) & ~batch.lacks[others]
        if not batch.stock:  # a card that fits one hand only is there
            fits_two = np.bitwise_or.reduce(np.bitwise_or.accumulate(may_hold)[:-1] & may_hold[1:])
            shown |= may_hold & ~fits_two
        sets = np.concatenate((self._own, shown, may_hold & ~shown, batch.played[others]))
        return Sight(np.ascontiguousarray(sets.T), self._numbers)

    def open(self) -> Sight:
        """Every hand and the next draw too. This judges a deal, in training or once it has been sampled."""
        batch = self._batch
        sets = [*self._own, *batch.held[self._others], np.bitwise_or.reduce(batch.shown) & self._live]
        if batch.rules.has_stock:
            coming = batch.pile[: max(batch.stock - 1, 0)][::-1][: batch.players]
            sets += [np.bitwise_or.reduce(coming[:1]), np.bitwise_or.reduce(coming[1:])]
        return Sight(np.stack(sets, axis=1), self._numbers)

    def _marks(self, covered: Ints) -> Ints:
        """Ten facts about each suit, packed like a set of cards.

        `covered` is what lies at or below the mover's cards, the unseen ones, and those each other may hold.
        """
        batch, mine, live = self._batch, self._mine, self._live
        songs = live & live >> 1 & batch.unsung
        facts: tuple[Ints | int, ...] = (
            TRUMPS & _TWOS,
            batch.led & _TWOS,
            songs >> 6,
            (songs & mine & mine >> 1) >> 6,
            (songs & ~mine & ~mine >> 1) >> 6,
            *(covered & _TWOS),
        )
        marks: Ints = np.zeros_like(mine)
        for place, fact in enumerate(facts):
            marks |= fact << place
        return marks

    def _count(self) -> Floats:
        batch, order, rules, live = self._batch, self._order, self._batch.rules, self._live
        points, place = batch.points[order].astype(np.float32), batch.place
        to_come = np.float32(rules.last_trick_points + 2) + batch.pot
        to_come += _WORTHS @ np.bitwise_count(live & _SCORING)
        leads, margin = points[0] - points[1:], margins(batch)[place]
        short = (GAME_POINTS - points[:2]) * rules.to_101
        by_hand = [
            *(points / 60 - 0.5),
            *np.tanh(leads / 12),
            *(leads / to_come).clip(-1.5, 1.5),
            *np.tanh(short / 15),
            *(short / to_come).clip(-1.5, 1.5),
            np.tanh(margin / 40),
            ((margin + to_come * rules.auction) / to_come).clip(-1.5, 2.5),
            to_come / 60 - 1,
            batch.pot / 10,
            *((batch.taker == order[1:, None]) & (place > 0)),
            *(batch.side[order[1:]] == batch.side[place]),
            *(batch.silent[order] | batch.may_call * (order == place)[:, None] * (not batch.stock)),
            *(batch.taken[order] > 0),
            *((live & four == four) & (batch.unsung == CABALLOS) & rules.tute for four in (REYES, CABALLOS)),
            batch.song_open,
            batch.vueltas,
        ]
        draws = batch.stock // batch.players
        for_all = [
            *(place == other for other in range(batch.players)),
            *(draws == left for left in range(4)),
            draws / 8,
            batch.cards_left / 20 - 1,
            batch.singing,
            *(rules.to_101, rules.follow_trumps, rules.both_sing, rules.no_exchange),
        ]
        numbers = np.empty((len(by_hand) + len(for_all), len(batch)), np.float32)
        numbers[: len(by_hand)] = by_hand
        numbers[len(by_hand) :] = np.array(for_all)[:, None]
        return numbers.T


def _at_or_below(cards: Ints) -> Ints:
    """In each suit, the highest of `cards` and everything under it."""
    for step in (1, 2, 4, 8):
        cards = cards | cards >> step & _TWOS * (ONE_SUIT >> step)
    return cards
