"""From a view to a batch: deals of the unseen cards that agree with what the seat has seen."""

from collections.abc import Sequence

import numpy as np

from engine.actions import Action, Call, Song
from engine.cards import Card
from engine.players.bits import COURTS, SUIT_MASK
from engine.players.learnt.batch import Batch, Ints, turned_round
from engine.players.memory import Memory
from engine.players.position import Position
from engine.view import View


def batch_of(view: View, memory: Memory, deals: Sequence[Position]) -> Batch:
    """`deals` have every card placed and trumps set. They may be a call past the view, but not a card."""
    first, players = deals[0], view.players
    batch = Batch(first.rules, len(deals))
    batch.place, batch.tricks, batch.stock = first.place, first.tricks, first.stock
    # By deal and place. In an auction that is not settled, the deals differ in who leads and in trumps.
    seats = (np.array([deal.turn for deal in deals])[:, None] - first.place + np.arange(players)) % players
    batch.seat, each_deal = seats.T.copy(), np.arange(len(deals))
    trumps = np.array([_trumps_shift(deal) for deal in deals])

    def by_place(by_seat: object) -> Ints:
        """From a row for each deal, or one for them all."""
        table = np.array(by_seat, np.int64)
        placed: Ints = table[each_deal, batch.seat] if table.ndim == 2 else table[batch.seat]
        return placed

    def cards(masks: object) -> Ints:
        turned: Ints = turned_round(np.array(masks, np.int64), trumps)
        return turned

    played = [0] * players
    for move in view.moves:
        if isinstance(move.action, Card):
            played[move.seat] |= memory.bit[move.action]
    batch.side = by_place([deal.side for deal in deals])
    batch.held, batch.played = cards(by_place([deal.hands for deal in deals])), cards(by_place(played))
    batch.shown, batch.lacks = cards(by_place([deal.shown for deal in deals])), cards(by_place(memory.lacks))
    batch.silent = np.array([deal.silent for deal in deals]) >> batch.seat & 1
    batch.points, batch.taken, batch.last_taken = (
        np.array([getattr(deal, name) for deal in deals])[each_deal, batch.side]
        for name in ("points", "taken", "last_taken")
    )
    batch.pile = cards(np.array([deal.pile for deal in deals]).T)
    batch.face_up = cards([deal.face_up if deal.stock else 0 for deal in deals])
    batch.unsung, batch.bid = cards(first.unsung), np.array([deal.bid for deal in deals])
    if first.place:
        batch.led, batch.beating = cards(first.led), cards(first.beating)
        batch.pot += first.pot
        batch.taker += (first.taker - view.leader) % players
    batch.tute_side += 0 if first.tute_caller < 0 else 1 + first.side[first.tute_caller]
    batch.vueltas[:], batch.over[:] = first.vueltas, not first.live
    batch.may_call[:], batch.song_open[:] = first.may_call, first.song_open
    return batch


def number_of(action: Card | Song, position: Position) -> int:
    """As a batch knows the card, or the song's lower card."""
    cards = position.bit[action] if isinstance(action, Card) else SUIT_MASK[action.suit] & COURTS
    return ((cards & -cards).bit_length() - 1 - _trumps_shift(position)) % 40


def bit_of(number: int, position: Position) -> int:
    return 1 << (number + _trumps_shift(position)) % 40


def after_call(deal: Position, call: Action | None) -> Position:
    """A copy, past any last chance to exchange, which a batch can't stop at."""
    deal = deal.copy()
    if call:
        deal.take(call)
    while deal.asked:
        deal.take(Call.SWAP if deal.may_exchange() else Call.PASS)
    return deal


def _trumps_shift(position: Position) -> int:
    return position.trumps.bit_length() - 10
