"""The rules that the trainer and the search play by are held equal to the engine."""

from random import Random

import numpy as np
import pytest

from engine.actions import Call, Song
from engine.cards import Card, Suit
from engine.hand import apply, legal_actions
from engine.players.learnt import outcome
from engine.players.learnt.batch import BIT
from engine.players.learnt.sampled import after_call, batch_of, number_of
from engine.players.learnt.sight import Seen
from engine.players.memory import recall
from engine.players.sampler import Sampler
from engine.result import result
from engine.view import view_of
from tests.engine.family import every_game
from tests.engine.players.games import position_of, random_hand, turns


def batch_from(hand):
    view = view_of(hand, hand.turn)
    return batch_of(view, recall(view), [after_call(position_of(hand), None)])


def with_calls_made(hand):
    """As a batch makes them: an exchange, a Tute, and the first song from trumps on."""
    while calls := [action for action in legal_actions(hand) if not isinstance(action, Card)]:
        suits = [*Suit, *Suit][list(Suit).index(hand.trumps) :]
        songs = [Song.of(suit, hand.trumps) for suit in suits]
        call = next(call for call in (Call.SWAP, Call.TUTE, Call.PASS, *songs) if call in calls)
        if isinstance(call, Song) and hand.rules.middle_loses:
            return hand, call
        hand = apply(hand, call)
    return hand, None


@every_game
def test_a_batch_follows_the_engine_from_any_point_to_the_end(mode, players):
    rng, called = Random(0), set()
    for seed in range(12):
        hands = [hand for hand in random_hand(mode, players, seed, varied=seed < 7)[:-1] if hand.trumps]
        if not hands:
            continue
        hand = hands[0 if seed % 2 else rng.randrange(len(hands))]
        batch, position, start = batch_from(hand), position_of(hand), len(hand.moves)
        batch.make_calls()
        while True:
            hand, song = with_calls_made(hand)
            assert batch.singing == bool(song)
            if song:
                sings = rng.random() < 0.6
                batch.take(np.array([number_of(song, position) + (not sings)]))
                hand = apply(hand, song) if sings else hand
            if hand.over:
                break
            cards = [action for action in legal_actions(hand) if isinstance(action, Card)]
            assert batch.options() == BIT[[number_of(card, position) for card in cards]].sum()
            assert batch.seat[batch.place] == hand.turn and not batch.over
            if rng.random() < 0.15:  # the trainer's networks see what they will see at a real table
                ours, real = Seen(batch), Seen(batch_from(hand))
                for a, b in zip((*ours.fair(), *ours.open()), (*real.fair(), *real.open()), strict=True):
                    assert np.array_equal(a, b)
            card = rng.choice([card for card in cards if card.rank not in hand.rules.song_ranks] or cards)
            hand = apply(hand, card)
            batch.take(np.array([number_of(card, position)]))
        called |= {type(move.action) for move in hand.moves[start:]}
        while batch.cards_left:  # as it would among longer hands
            batch.take(np.array([int(batch.options()[0]).bit_length() - 1]))
        chances, winners = outcome.by_seat(batch, outcome.chances(batch))[:, 0], result(hand).winners
        assert tuple(np.flatnonzero(chances == 1)) == winners
        assert chances.sum() == pytest.approx(len(winners) or players / 2)
        points = outcome.by_seat(batch, batch.points)[:, 0]
        for seat in range(players):
            sides = {hand.rules.side(ally) for ally in view_of(hand).allies(seat)}
            assert points[seat] == sum(hand.points[side] for side in sides)
    assert (Song in called) == mode.rules().has_songs


@every_game
def test_the_policy_sees_nothing_of_the_other_hands(mode, players):
    differed = False
    for hand in turns(mode, players, 3, every=11):
        if hand.trumps and hand.last_chance is None:
            sampler = Sampler(view_of(hand, hand.turn))
            deals = [position_of(hand), *(sampler.deal(Random(seed)) for seed in range(3))]
            seen = Seen(batch_of(sampler.view, sampler.memory, deals))
            assert all((part == part[0]).all() for part in seen.fair())
            differed |= (seen.open().cards != seen.open().cards[0]).any()
    assert differed
