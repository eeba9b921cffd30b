"""Bidding by the usual count: what a hand should take if it names trumps."""

from functools import cache
from math import exp

from engine.actions import Action, Bid, Call, Trumps
from engine.auction import BIDS, Auction, stake
from engine.cards import Suit
from engine.players.bits import ACES, CABALLOS, SUIT_MASK, THREES, mask
from engine.view import View

MARGIN = 5  # by which the count must pass an opening bid
_SOFTNESS = 8  # a hand makes a bid this far under its count about three times in four


def worth_with(held: int, suit: Suit) -> int:
    """The points to expect from `held`, songs included, with `suit` as trumps."""
    trumps, songs = SUIT_MASK[suit], held & held >> 1 & CABALLOS
    cards = 8 * (held & trumps).bit_count() + 14 * (held & ACES).bit_count() + 7 * (held & THREES).bit_count()
    tops = 3 * (held & trumps & (ACES | THREES)).bit_count()
    return cards + tops + 18 * songs.bit_count() + 22 * bool(songs & trumps) - 14


def best_trumps(held: int) -> Suit:
    return max(Suit, key=lambda suit: worth_with(held, suit))


def worth(held: int) -> int:
    return max(worth_with(held, suit) for suit in SUIT_MASK)


@cache
def usual_bid(count: int, highest: int) -> Action:
    """The bid that should score most for a hand worth `count`, or a pass if none is likely to be made.

    Overbidding needs no margin, since a defender usually pays.
    """
    sound = [bid for bid in BIDS if highest < bid.points <= count - (0 if highest else MARGIN)]
    return max(sound, key=lambda bid: _gain(count, bid.points)) if sound else Call.PASS


def _gain(count: int, bid: int) -> float:
    return stake(bid) * (2 / (1 + exp((bid - count) / _SOFTNESS)) - 1)


def choose(auction: Auction, held: int) -> Action:
    if auction.speaker is None:
        return Trumps(best_trumps(held))
    return usual_bid(worth(held), auction.highest)


def likely_bids(view: View, most: int = 4) -> tuple[Bid, ...]:
    """A few legal bids, rising: the lowest, and those from safe to bold for the seat's own cards."""
    legal = [action for action in view.legal if isinstance(action, Bid)]
    if not legal or not view.auction:
        return ()
    usual = choose(view.auction, mask(view.cards))
    start = legal.index(usual) if isinstance(usual, Bid) else 0
    around = legal[start::2][:3] if start else []
    return tuple(
        sorted([*dict.fromkeys((legal[0], *around, *legal[start:], *legal))][:most], key=legal.index)
    )
