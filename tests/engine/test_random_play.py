"""One checker for every mode: whole matches of random play, with the invariants checked at each step."""

import json
from dataclasses import replace
from random import Random

import pytest

from engine.actions import Call, Song
from engine.cards import DECK, Card, Suit
from engine.hand import apply, legal_actions
from engine.match import Match
from engine.modes import Mode
from engine.record import replay, to_record
from engine.refusals import Refusal
from engine.result import result
from engine.rules import pack
from engine.view import view_of

TABLES = [(mode, players) for mode in list(Mode)[:4] for players in mode.player_counts]
EVERY_ACTION = (*DECK, *Call, *(Song(suit, points) for suit in Suit for points in (20, 40)))
MATCHES = 6


def redealt(hand, seat, rng):
    """The same hand to `seat`: all that it can't see has changed places, and others' secrets are reversed."""
    others = [other for other in range(hand.players) if other != seat]
    unseen = [card for other in others for card in hand.held[other]] + list(hand.stock[:-1])
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))

    def moved(cards):
        return tuple(swap.get(card, card) for card in cards)

    return replace(
        hand,
        deal=replace(hand.deal, hands=tuple(map(moved, hand.deal.hands)), stock=moved(hand.deal.stock)),
        held=tuple(map(moved, hand.held)),
        stock=moved(hand.stock),
        songs_lost=hand.songs_lost ^ set(others),
    )


def check_position(hand, rng):
    taken = [card for trick in hand.tricks for card in trick.cards]
    assert sorted([*sum(hand.held, ()), *hand.stock, *hand.trick, *taken]) == sorted(pack(hand.players))

    played_out = not any(hand.held)
    songs = sum(sung.song.points for sung in hand.songs)
    assert sum(hand.points) == (130 if played_out else sum(card.points for card in taken)) + songs

    legal = legal_actions(hand)
    assert any(isinstance(action, Card) for action in legal) != hand.over
    assert (result(hand) is not None) == hand.over
    assert {action for action in EVERY_ACTION if not isinstance(apply(hand, action), Refusal)} == set(legal)

    for seat in (None, rng.randrange(hand.players)):
        assert view_of(redealt(hand, seat, rng), seat) == view_of(hand, seat)


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_random_matches_keep_every_invariant(mode, players):
    seen = set()
    for seed in range(MATCHES):
        rng = Random(seed)
        match = Match.start(mode, players, rng, hands_to_win=seed % 3 + 1, tute=seed % 2 == 0)
        while match.winners is None:
            assert len(match.hands) <= players * (match.hands_to_win - 1) + 1
            hand = match.deal_next(rng).hand if match.hand.over else match.hand
            earlier = match.hands if match.hand.over else ()
            while not hand.over:
                assert len(hand.moves) < len(DECK) + len(Suit) + 2  # every card, every song, two exchanges
                legal = legal_actions(hand)
                # Calls come first. Left to chance they would be rare.
                action = legal[0] if rng.random() < 0.5 else rng.choice(legal)
                seen.add(type(action))
                hand = apply(hand, action)
                check_position(hand, rng)
            assert replay(json.loads(json.dumps(to_record(hand)))) == hand
            match = replace(match, hands=(*earlier, hand))
        assert match.winners
    assert seen >= ({Card, Song, Call} if mode.rules().has_stock else {Card, Song})
