"""The random-play checker for the whole family: every game, with house rules drawn at random."""

import json
from random import Random

from engine.actions import Bid, Call, Trumps
from engine.auction import BIDS
from engine.cards import Card, Suit
from engine.hand import apply, legal_actions
from engine.match import Match
from engine.record import replay, to_record
from engine.refusals import Refusal
from engine.result import result
from engine.state import Awaited
from engine.view import view_of
from tests.engine.family import any_house, every_game
from tests.engine.test_random_play import EVERY_ACTION, redealt

ACTIONS = (*EVERY_ACTION, *BIDS, Bid(55), Bid(62), Bid(235), *map(Trumps, Suit))


def check_position(hand, rng):
    rules = hand.rules
    taken = [card for trick in hand.tricks for card in trick.cards]
    assert sorted([*sum(hand.held, ()), *hand.stock, *hand.trick, *taken]) == sorted(rules.pack)

    known = sum(sung.song.points for sung in hand.songs) + sum(hand.deal.carried)
    in_tricks = rules.points_in(taken) if any(hand.held) else 120 + rules.last_trick_points
    assert sum(hand.points) == in_tricks + known
    hidden = rules.hidden_points and not hand.over
    assert sum(view_of(hand).shown_points) == (known if hidden else in_tricks + known)

    legal = legal_actions(hand)
    assert bool(legal) != hand.over == (result(hand) is not None)
    assert any(isinstance(action, Card) for action in legal) == (hand.awaited is Awaited.CARD)
    tried = {*rng.sample(ACTIONS, 10), *(() if hand.over else hand.held[hand.turn]), *Call, *legal[:3]}
    assert {a for a in tried if not isinstance(apply(hand, a), Refusal)} == tried & set(legal)

    seat = rng.choice((None, *range(hand.players)))
    assert view_of(redealt(hand, seat, rng), seat) == view_of(hand, seat)


@every_game
def test_random_matches_keep_every_invariant(mode, players):
    for seed in range(3):
        rng = Random(f"{mode} {players} {seed}")
        house = any_house(mode, rng)
        match = Match.start(mode, players, rng, hands_to_win=1, tute=seed != 1, house=house)
        while match.winners is None:
            assert len(match.hands) < 9
            match = match.deal_next(rng) if match.hand.over else match
            hand = match.hand
            assert hand.rules.house == house
            while not hand.over:
                legal = legal_actions(hand)
                hand = apply(hand, legal[0] if rng.random() < 0.5 else rng.choice(legal))
                check_position(hand, rng)
            match = match.with_hand(hand)
        assert match.winners
        assert Match(1, tuple(replay(json.loads(json.dumps(to_record(h)))) for h in match.hands)) == match
