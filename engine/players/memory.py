"""What a seat that forgets nothing knows for certain."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.actions import Call, Move, Song
from engine.cards import Card
from engine.modes import pack
from engine.players.bits import BIT, COURTS, POINTS, SUIT_MASK, SUIT_OF, beaters, mask
from engine.view import View


class Moment(NamedTuple):
    """A move, and how the table stood just before it."""

    move: Move
    stock: int
    place: int  # cards already in the trick
    led: int  # the suit's mask; 0 for the leader
    best: int
    taker: int  # the seat winning the trick so far
    pot: int  # points in the trick
    may_sing: bool


def moments(view: View) -> Iterator[Moment]:
    trumps, players, in_pairs = SUIT_MASK[view.trumps], view.players, view.rules.in_pairs
    stock = len(pack(players)) - players * view.rules.hand_size
    place = led = best = pot = beating = 0
    taker, song_open = view.first_leader, False
    for move in view.moves:
        may_sing = song_open and (place == 0 or (in_pairs and place == 2))
        yield Moment(move, stock, place, led, best, taker, pot, may_sing)
        if isinstance(move.action, Song):
            song_open = False
        elif isinstance(move.action, Card):
            card = BIT[move.action]
            if not place or card & beating:
                best, taker, beating = card, move.seat, beaters(card, trumps)
            place, led, pot = place + 1, led or SUIT_OF[card], pot + POINTS[card]
            if place == players:
                place = led = best = pot = 0
                stock, song_open = max(stock - players, 0), True


@dataclass(frozen=True, slots=True)
class Memory:
    """Sets of cards are masks; tuples go by seat."""

    seat: int
    mine: int
    out: int  # in other hands or in the stock, the face-up card included
    holds: tuple[int, ...]  # for certain
    may_hold: tuple[int, ...]  # `holds` included
    lacks: tuple[int, ...]  # what the duties have shown the whole table
    silent: frozenset[int]  # let a chance to sing go by with no stock left, so they have no song to come
    not_all: tuple[int, ...]  # cards that can't be held together: a 20 was sung while the 40 was open


def recall(view: View) -> Memory:
    if view.seat is None:
        raise ValueError("a spectator holds no cards")
    trumps, seats = SUIT_MASK[view.trumps], range(view.players)
    shown, lacks, played = [0] * view.players, [0] * view.players, 0
    silent, not_all, forty_sung = set(), [0] * view.players, False
    face_up = BIT[view.turned]
    if not view.rules.has_stock:
        shown[view.dealer] = face_up
    for (seat, action, cards), stock, place, led, best, taker, _, may_sing in moments(view):
        if isinstance(action, Song):
            shown[seat] |= SUIT_MASK[action.suit] & COURTS
            forty_sung |= action.suit is view.trumps
            if not forty_sung and stock == view.stock:
                not_all[seat] = trumps & COURTS
        elif action is Call.SWAP:
            shown[seat] = (shown[seat] | face_up) & ~BIT[cards[1]]
            face_up, not_all[seat] = BIT[cards[1]], 0
        elif isinstance(action, Card):
            card = BIT[action]
            played |= card
            not_all[seat] &= ~card
            if may_sing and not stock:
                silent.add(seat)
            if place and not stock:
                lacks[seat] |= _given_away(card, led, beaters(best, trumps))
            if place and stock == view.players:
                shown[taker if card & beaters(best, trumps) else seat] |= face_up

    mine = mask(view.cards)
    out = mask(pack(view.players)) & ~played & ~mine
    holds = [mine if seat == view.seat else shown[seat] & out for seat in seats]
    hidden = out & ~sum(holds) & ~(face_up if view.stock else 0)
    may_hold = [holds[seat] | (0 if seat == view.seat else hidden & ~lacks[seat]) for seat in seats]
    if not view.stock:
        _eliminate(holds, may_hold, view.counts)
    return Memory(
        view.seat,
        mine,
        out,
        tuple(holds),
        tuple(may_hold),
        tuple(lacks),
        frozenset(silent),
        tuple(not_all),
    )


def _given_away(card: int, led: int, beating: int) -> int:
    """The cards that would have made `card` illegal."""
    if card & led:
        return 0 if card & beating else led & beating
    return led if card & beating else led | beating


def _eliminate(holds: list[int], may_hold: list[int], counts: tuple[int, ...]) -> None:
    """A card that fits one hand only is there, and a hand whose cards are all known has no other."""
    before = None
    while before != may_hold:
        before = may_hold.copy()
        for seat, count in enumerate(counts):
            elsewhere = 0
            for other, cards in enumerate(may_hold):
                if other != seat:
                    elsewhere |= cards
            holds[seat] |= (
                may_hold[seat] if may_hold[seat].bit_count() == count else may_hold[seat] & ~elsewhere
            )
            if holds[seat].bit_count() == count:
                may_hold[seat] = holds[seat]
            for other in range(len(counts)):
                if other != seat:
                    may_hold[other] &= ~holds[seat]
