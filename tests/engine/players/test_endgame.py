from dataclasses import replace
from random import Random

import pytest

from engine.actions import Song
from engine.cards import Suit
from engine.hand import apply, legal_actions
from engine.modes import Mode
from engine.players import Level, choose
from engine.players.endgame import Endgame
from engine.result import result
from engine.state import Sung
from engine.view import view_of
from tests.engine.players.games import position_of, random_hand


def wins_by_force(hand, seat):
    """Plain minimax over the engine."""
    if hand.over:
        return seat in result(hand).winners
    outcomes = (wins_by_force(apply(hand, action), seat) for action in legal_actions(hand))
    return any(outcomes) if hand.turn == seat else all(outcomes)


def level_endings(seeds, cards):
    """Endings with so many cards left, the gap in points closed so that the play decides them."""
    for seed in range(seeds):
        for hand in random_hand(Mode.HABANERO, 2, seed)[:-1]:
            if not hand.stock and sum(map(len, hand.held)) in cards:
                gap = hand.points[0] - hand.points[1] + seed % 21 - 10
                handicap = Sung(int(gap > 0), Song(Suit.OROS, abs(gap)), 0)
                yield replace(hand, songs=(handicap, *hand.songs))


@pytest.mark.slow
def test_the_solver_agrees_with_minimax_and_the_expert_never_lets_a_win_go():
    mattered = 0
    for hand in level_endings(36, (7, 8)):
        truth = {action: wins_by_force(apply(hand, action), hand.turn) for action in legal_actions(hand)}
        ending = Endgame(position_of(hand), hand.turn)
        assert {action: ending.wins(action) for action in truth} == truth
        assert truth[choose(view_of(hand, hand.turn), Level.EXPERT, Random(0))] == any(truth.values())
        mattered += len(set(truth.values())) == 2
    assert mattered >= 5


@pytest.mark.slow
def test_a_forced_win_holds_from_the_first_trick_without_stock():
    """Whatever the defence, with all eight tricks and their songs still to come."""
    rng, forced = Random(0), 0
    for seed in range(16):
        for hand in random_hand(Mode.HABANERO, 2, seed)[:-1]:
            if hand.stock or len(hand.tricks) > 12:
                continue
            ending = Endgame(position_of(hand), hand.turn)
            winner = hand.turn if any(map(ending.wins, legal_actions(hand))) else 1 - hand.turn
            while not hand.over:
                level = Level.EXPERT if hand.turn == winner else Level.NORMAL
                hand = apply(hand, choose(view_of(hand, hand.turn), level, rng))
            assert result(hand).winners == (winner,)
            forced += 1
            break
    assert forced >= 10


def before_the_last_draw(seeds):
    """The second card of that trick, with the points levelled, and the same with each unseen card hidden."""
    for seed in range(0, seeds, 2):
        hand = next((h for h in random_hand(Mode.HABANERO, 2, seed) if len(h.stock) == 2 and h.trick), None)
        if hand:
            gap = hand.points[0] - hand.points[1]
            hand = replace(hand, songs=(Sung(int(gap > 0), Song(Suit.OROS, abs(gap)), 0), *hand.songs))
            unseen, held = {*hand.held[hand.leader], hand.stock[0]}, list(hand.held)
            deals = []
            for hidden in unseen:
                held[hand.leader] = tuple(unseen - {hidden})
                deals.append(replace(hand, held=tuple(held), stock=(hidden, hand.stock[1])))
            yield hand, deals


@pytest.mark.slow
def test_before_the_last_draw_the_expert_finds_a_card_that_wins_wherever_the_hidden_one_is():
    mattered = 0
    for hand, deals in before_the_last_draw(16):
        endings = [Endgame(position_of(deal), hand.turn) for deal in deals]
        sure = {card: all(ending.wins(card) for ending in endings) for card in legal_actions(hand)}
        if len(set(sure.values())) == 2:
            assert sure[choose(view_of(hand, hand.turn), Level.EXPERT, Random(0))]
            mattered += 1
    assert mattered
