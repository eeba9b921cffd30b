"""What a seat that forgets nothing knows for certain."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.actions import Call, Move, Song
from engine.cards import Card
from engine.players.bits import CABALLOS, COURTS, POINTS, SUIT_MASK, SUIT_OF, beaters, bits_for, mask
from engine.view import View


class Circumstance(NamedTuple):
    """A move, and how the table stood just before it."""

    move: Move
    stock: int  # the final draw counts as made even while it waits
    place: int  # cards already in the trick
    led: int  # the suit's mask; 0 for the leader
    best: int
    taker: int  # the seat winning the trick so far
    pot: int  # points in the trick
    may_sing: bool  # or, in a game without songs, exchange


def moments(view: View) -> Iterator[Circumstance]:
    rules, players, soloist = view.rules, view.players, view.soloist
    trumps, bit = SUIT_MASK[view.trumps] if view.trumps else 0, bits_for(rules.ranks)
    stock, in_pairs = rules.stock_size, rules.in_pairs
    place = led = best = pot = beating = 0
    taker, song_open, singer = view.first_leader, False, None
    for move in view.moves:
        took_last = place == 0 or (in_pairs and place == 2)
        may_sing = song_open and took_last and move.seat != singer and soloist in (None, move.seat)
        yield Circumstance(move, stock, place, led, best, taker, pot, may_sing)
        if isinstance(move.action, Song):
            song_open, singer = rules.both_sing, move.seat
        elif isinstance(move.action, Card):
            card = bit[move.action]
            if not place or card & beating:
                best, taker, beating = card, move.seat, beaters(card, trumps)
            place, led, pot = place + 1, led or SUIT_OF[card], pot + POINTS[card]
            if place == players:
                place = led = best = pot = 0
                stock, song_open, singer = max(stock - players, 0), True, None


@dataclass(frozen=True, slots=True)
class Memory:
    """Sets of cards are masks; tuples go by seat."""

    seat: int
    bit: Mapping[Card, int]
    trumps: int  # 0 during an auction
    unsung: int  # the lower card of each song that is still open
    mine: int
    out: int  # in other hands or in the stock, the face-up card included
    holds: tuple[int, ...]  # for certain
    may_hold: tuple[int, ...]  # `holds` included
    shown: tuple[int, ...]  # what the whole table saw go into a hand, whether or not it is still there
    lacks: tuple[int, ...]  # what the duties have shown the whole table
    silent: frozenset[int]  # let a chance to sing go by with no stock left, so they have no song to come
    not_all: tuple[int, ...]  # cards that can't be held together: a 20 was sung while the 40 was open


def recall(view: View) -> Memory:
    if view.seat is None:
        raise ValueError("a spectator holds no cards")
    rules, seats = view.rules, range(view.players)
    trumps, bit = SUIT_MASK[view.trumps] if view.trumps else 0, bits_for(rules.ranks)
    shown, lacks, played = [0] * view.players, [0] * view.players, 0
    silent, not_all, unsung = set(), [0] * view.players, CABALLOS if rules.has_songs else 0
    face_up, gets_face_up = bit[view.turned] if view.turned else 0, view.dealer
    for (seat, action, cards), stock, place, led, best, taker, _, may_sing in moments(view):
        if isinstance(action, Song):
            shown[seat] |= SUIT_MASK[action.suit] & COURTS
            unsung &= ~SUIT_MASK[action.suit]
            if unsung & trumps and stock == view.stock:
                not_all[seat] = trumps & COURTS
        elif action is Call.SWAP:
            shown[seat] = (shown[seat] | face_up) & ~bit[cards[1]]
            face_up, not_all[seat] = bit[cards[1]], 0
        elif isinstance(action, Card):
            card, beating = bit[action], beaters(best, trumps) if place else 0
            played |= card
            not_all[seat] &= ~card
            if may_sing and not stock and rules.use_it_or_lose_it:
                silent.add(seat)
            if place and not stock and rules.duties:
                relieved = rules.partner_relief and rules.side(taker) == rules.side(seat)
                lacks[seat] |= _given_away(card, led, 0 if relieved else beating)
            if stock == view.players:
                gets_face_up = ((seat if card & beating else taker) - 1) % view.players
    if not view.stock:
        shown[gets_face_up] |= face_up

    mine = mask(view.cards, bit)
    out = mask(rules.pack) & ~played & ~mine
    holds = [mine if seat == view.seat else shown[seat] & out for seat in seats]
    hidden = out & ~sum(holds) & ~(face_up if view.stock else 0)
    may_hold = [holds[seat] | (0 if seat == view.seat else hidden & ~lacks[seat]) for seat in seats]
    if not view.stock:
        _eliminate(holds, may_hold, view.counts)
    return Memory(
        view.seat,
        bit,
        trumps,
        unsung,
        mine,
        out,
        tuple(holds),
        tuple(may_hold),
        tuple(shown),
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
