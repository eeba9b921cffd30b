"""Who wins a hand. Oros are trumps."""

from engine.result import Result, Verdict, result
from tests.rigs.positions import play, position


def test_there_is_no_result_until_the_hand_is_over():
    hand = position("""
        mode    habanero
        seat 0  1c
        seat 1  4c
    """)
    assert result(play(hand, "1c")) is None


def test_most_points_win():
    hand = position("""
        mode    cabron
        taken   1: 1c 3c
        taken   0: 12c
        seat 0  7b
        seat 1  4b
        seat 2  5b
    """)
    assert result(play(hand, "7b 4b 5b")) == Result((1,), Verdict.MOST_POINTS)


def test_a_pair_wins_together():
    hand = position("""
        mode    classic
        taken   1: 1c
        taken   3: 3c
        taken   0: 3e
        seat 0  7b
        seat 1  4b
        seat 2  5b
        seat 3  6b
    """)
    assert result(play(hand, "7b 4b 5b 6b")) == Result((1, 3), Verdict.MOST_POINTS)


def test_a_tie_goes_to_the_side_that_took_the_last_trick():
    hand = position("""
        mode    habanero
        taken   0: 3c
        seat 0  4b
        seat 1  5b
    """)
    assert result(play(hand, "4b 5b")) == Result((1,), Verdict.TIE_BROKEN)


def test_a_tie_goes_to_the_tied_side_that_took_a_trick_most_recently():
    hand = position("""
        mode    cabron
        taken   0: 1c
        taken   1: 1e
        taken   2:
        seat 0  4b
        seat 1  5b
        seat 2  7b
    """)
    assert result(play(hand, "7b 4b 5b")) == Result((1,), Verdict.TIE_BROKEN)


def test_tute_wins_the_hand_at_once_and_adds_no_points():
    hand = position("""
        mode    habanero
        taken   1: 1c 3c
        taken   0:
        seat 0  12o 12c 12e 12b
        seat 1  4c 5c 6c 7c
    """)
    hand = play(hand, "tute")
    assert (result(hand), hand.points, hand.turn) == (Result((0,), Verdict.TUTE), (0, 21), None)


def test_in_cabrero_a_tute_makes_all_the_others_lose():
    hand = position("""
        mode    cabrero
        taken   1: 1c
        taken   0:
        seat 0  12o 12c 12e 12b
        seat 1  4c 5c 6c 7c
        seat 2  4e 5e 6e 7e
    """)
    assert result(play(hand, "tute")) == Result((0,), Verdict.TUTE)


def test_in_cabrero_taking_every_trick_makes_all_the_others_lose():
    hand = position("""
        mode    cabrero
        taken   0: 1c
        seat 0  7b
        seat 1  4b
        seat 2  5b
    """)
    assert result(play(hand, "7b 4b 5b")) == Result((0,), Verdict.EVERY_TRICK)


def test_in_cabrero_whoever_takes_every_trick_and_sang_loses_alone():
    hand = position("""
        mode    cabrero
        taken   0: 1c
        seat 0  12b 11b
        seat 1  4b 5b
        seat 2  6b 7b
    """)
    assert result(play(hand, "20b 12b 4b 6b 11b 5b 7b")) == Result((1, 2), Verdict.EVERY_TRICK_BUT_SANG)


def test_in_cabrero_the_middle_score_loses():
    hand = position("""
        mode    cabrero
        taken   1: 1c 3c
        taken   2: 10c
        taken   0:
        seat 0  7b
        seat 1  4b
        seat 2  5b
    """)
    assert result(play(hand, "7b 4b 5b")) == Result((1, 2), Verdict.MIDDLE)


def test_in_cabrero_both_middle_scores_of_four_lose():
    hand = position("""
        mode    cabrero
        taken   1: 1c 3c
        taken   2: 10c
        taken   3: 12c
        taken   0:
        seat 0  7b
        seat 1  4b
        seat 2  5b
        seat 3  6b
    """)
    assert result(play(hand, "7b 4b 5b 6b")) == Result((1, 2), Verdict.MIDDLE)


def test_in_cabrero_a_trick_with_no_points_still_counts_as_the_lowest():
    hand = position("""
        mode    cabrero
        taken   1: 1c 3c
        taken   2: 4c 5c 6c
        taken   0:
        seat 0  7b
        seat 1  4b
        seat 2  5b
    """)
    assert result(play(hand, "7b 4b 5b")) == Result((1, 2), Verdict.MIDDLE)


def test_in_cabrero_the_middle_loses_before_a_shared_score_does():
    hand = position("""
        mode    cabrero
        taken   1: 1c
        taken   2: 1e
        taken   3: 12c
        taken   0:
        seat 0  7b
        seat 1  4b
        seat 2  5b
        seat 3  6b
    """)
    assert result(play(hand, "7b 4b 5b 6b")) == Result((1, 2, 3), Verdict.MIDDLE)


def test_in_cabrero_with_nobody_in_between_those_who_share_a_score_lose():
    hand = position("""
        mode    cabrero
        taken   1: 1c
        taken   2: 1e
        taken   0:
        seat 0  7b
        seat 1  4b
        seat 2  5b
    """)
    assert result(play(hand, "7b 4b 5b")) == Result((0,), Verdict.SHARED_SCORE)


def test_in_cabrero_when_all_share_a_score_nobody_wins():
    hand = position("""
        mode    cabrero
        taken   1: 3c
        taken   2: 3e
        taken   0:
        seat 0  7b
        seat 1  4b
        seat 2  5b
    """)
    assert result(play(hand, "7b 4b 5b")) == Result((), Verdict.SHARED_SCORE)


def test_in_cabrero_the_lower_of_two_loses_and_whoever_took_no_trick_is_safe():
    hand = position("""
        mode    cabrero
        taken   1: 1c 3c
        taken   0:
        seat 0  7b
        seat 1  4b
        seat 2  5b
    """)
    assert result(play(hand, "7b 4b 5b")) == Result((1, 2), Verdict.LOWER_OF_TWO)
