"""Oros are trumps."""

from random import Random

import pytest

from engine.match import Match
from engine.modes import Mode
from tests.rigs.positions import play, position


def habanero_won_by(seat):
    hand = position(f"""
        mode    habanero
        taken   {seat}: 1c 3c
        taken   0:
        seat 0  7b
        seat 1  4b
    """)
    return play(hand, "7b 4b")


def cabrero_lost_by(seat, leader=0):
    hand = position(f"""
        mode    cabrero
        leader  {leader}
        taken   {(seat + 1) % 3}: 1c 3c 1e 3e
        taken   {seat}: 1b 3b
        taken   {(seat + 2) % 3}:
        taken   0:
        seat 0  7b
        seat 1  4b
        seat 2  5b
    """)
    return play(hand, "7b 4b 5b")


def next_leader(hand):
    return Match(2, (hand,)).deal_next(Random(1)).hand.turn


def test_the_first_leader_is_drawn_by_lot():
    assert {Match.start(Mode.CLASSIC, 4, Random(seed)).hand.turn for seed in range(30)} == {0, 1, 2, 3}


@pytest.mark.parametrize("hands", [0, 7])
def test_a_match_goes_to_between_one_and_six_hands(hands):
    with pytest.raises(ValueError, match="1 to 6"):
        Match.start(Mode.CLASSIC, 4, Random(1), hands_to_win=hands)


@pytest.mark.parametrize(
    ("hands_to_win", "won_by", "winners"),
    [(1, [1], (1,)), (2, [1, 0], None), (2, [1, 0, 0], (0,)), (3, [1, 1, 0, 0], None), (3, [1, 1, 1], (1,))],
)
def test_the_first_side_to_win_the_agreed_number_of_hands_wins(hands_to_win, won_by, winners):
    assert Match(hands_to_win, tuple(map(habanero_won_by, won_by))).winners == winners


def test_the_winner_of_a_hand_leads_the_next():
    assert [next_leader(habanero_won_by(seat)) for seat in (0, 1)] == [0, 1]


def test_of_a_pair_the_one_who_took_its_last_trick_leads():
    hand = position("""
        mode    classic
        taken   1: 1c 3c
        taken   3:
        taken   0:
        seat 0  7b
        seat 1  4b
        seat 2  5b
        seat 3  6b
    """)
    assert next_leader(play(hand, "7b 4b 5b 6b")) == 3


def test_of_a_pair_the_one_who_called_tute_leads():
    hand = position("""
        mode    classic
        taken   0:
        seat 0  4o 4c 4e 4b
        seat 1  5o 5c 5e 5b
        seat 2  12o 12c 12e 12b
        seat 3  6o 6c 6e 6b
    """)
    assert next_leader(play(hand, "4c 5c tute")) == 2


def test_the_tute_option_holds_for_the_whole_match():
    hand = position("""
        mode    habanero
        tute    off
        seat 0  7b
        seat 1  4b
    """)
    assert not Match(2, (play(hand, "7b 4b"),)).deal_next(Random(1)).hand.deal.tute


def test_no_hand_is_dealt_in_mid_hand_or_after_the_match():
    for match in (Match.start(Mode.CLASSIC, 4, Random(1)), Match(1, (habanero_won_by(0),))):
        with pytest.raises(ValueError, match="no next hand"):
            match.deal_next(Random(1))


def test_in_cabrero_the_lead_moves_on_one_seat():
    assert [next_leader(cabrero_lost_by(1, leader)) for leader in (0, 1, 2)] == [1, 2, 0]


@pytest.mark.parametrize(
    ("hands", "lost_by", "winners"), [(1, [1], (0, 2)), (2, [1, 0, 2], None), (2, [1, 0, 1], (2,))]
)
def test_cabrero_ends_when_someone_has_lost_enough_and_the_fewest_losses_win(hands, lost_by, winners):
    assert Match(hands, tuple(map(cabrero_lost_by, lost_by))).winners == winners
