"""Positions drawn in text, small enough to read at a glance.

mode     habanero
trumps   o            oros unless it says so; with a stock, the suit of its last card
tute     off
taken    1: 1c 3c     an earlier trick: its taker and the cards that count. The last taker leads.
seat 0   12o 11o 4c
seat 1   1b 5e 6e
stock    2c 7o        in drawing order; the last lies face up
"""

from engine.actions import parse_action
from engine.cards import parse_card
from engine.hand import apply, legal_actions
from engine.modes import Mode
from engine.refusals import Refusal
from engine.state import Deal, Hand
from engine.tricks import Trick


def cards(names):
    return tuple(map(parse_card, names.split()))


def position(drawing):
    said, held, tricks = {"trumps": "o", "tute": "on", "stock": "", "leader": "0", "mode": ""}, [], []
    for line in drawing.strip().splitlines():
        key, rest = line.split(maxsplit=1)
        if key == "seat":
            assert int(rest[0]) == len(held)
            held.append(cards(rest[1:]))
        elif key == "taken":
            taker, _, names = rest.partition(":")
            tricks.append(Trick(int(taker), cards(names), int(taker)))
        else:
            assert key in said, key
            said[key] = rest.strip()
    mode, stock, first = Mode(said["mode"]), cards(said["stock"]), int(said["leader"])
    everything = sum((*held, *(trick.cards for trick in tricks)), stock)
    assert len(set(everything)) == len(everything), "a card is drawn twice"
    assert len(held) in mode.player_counts and len(set(map(len, held))) == 1
    turned = stock[-1] if stock else parse_card("5" + said["trumps"])
    deal = Deal(mode, said["tute"] == "on", first, turned, tuple(held), stock)
    return Hand(deal, deal.hands, stock, tricks[-1].winner if tricks else first, tricks=tuple(tricks))


def play(hand, actions):
    for word in actions.split():
        hand = apply(hand, parse_action(word, hand.trumps))
        assert not isinstance(hand, Refusal), f"{word}: {hand.reason.value}"
    return hand


def legal(hand):
    """In the order drawn, with calls first."""
    return " ".join(map(str, legal_actions(hand)))


def refusal(hand, word):
    refused = apply(hand, parse_action(word, hand.trumps))
    assert isinstance(refused, Refusal), f"{word} was allowed"
    return refused


def held(hand, seat):
    return " ".join(map(str, hand.held[seat]))
