import pytest

from engine.refusals import Reason
from tests.rigs.positions import held, legal, play, position, refusal


def under_the_stock(face_up, holding):
    return position(f"""
        mode    habanero
        taken   0:
        seat 0  {holding}
        seat 1  4c
        stock   5e {face_up}
    """)


@pytest.mark.parametrize("face_up", ["1o", "3o", "12o", "11o", "10o"])
def test_the_seven_of_trumps_takes_a_card_with_points(face_up):
    hand = play(under_the_stock(face_up, holding="7o"), "swap")
    assert (held(hand, 0), str(hand.stock[-1]), hand.turn) == (face_up, "7o", 0)
    assert refusal(under_the_stock(face_up, holding="2o"), "swap").reason is Reason.NO_EXCHANGE


@pytest.mark.parametrize("face_up", ["7o", "6o", "5o", "4o"])
def test_the_two_of_trumps_takes_a_card_without(face_up):
    hand = play(under_the_stock(face_up, holding="2o"), "swap")
    assert (held(hand, 0), str(hand.stock[-1])) == (face_up, "2o")


@pytest.mark.parametrize(("face_up", "holding"), [("6o", "7o"), ("2o", "7o"), ("1o", "7c"), ("4o", "2c")])
def test_no_other_card_exchanges(face_up, holding):
    assert refusal(under_the_stock(face_up, holding), "swap").reason is Reason.NO_EXCHANGE


def test_only_the_winner_of_the_trick_before_exchanges():
    hand = position("""
        mode    habanero
        seat 0  7o 5c
        seat 1  4c 6c
        stock   5e 1o
    """)
    assert refusal(hand, "swap").reason is Reason.TRICK_NOT_WON
    hand = position("""
        mode    habanero
        taken   1:
        seat 0  7o 5c
        seat 1  4c 6c
        stock   5e 1o
    """)
    assert refusal(play(hand, "4c"), "swap").reason is Reason.TRICK_NOT_WON


def test_there_is_no_exchange_once_the_stock_is_gone():
    hand = position("""
        mode    habanero
        seat 0  7o 1c
        seat 1  4c 6c
        stock   5e 1o
    """)
    assert refusal(play(hand, "1c 4c"), "swap").reason is Reason.NO_STOCK


@pytest.mark.parametrize("turn", ["swap swap 20e", "swap 20e swap", "20e swap swap"])
def test_both_exchanges_and_a_song_fit_in_one_turn_in_any_order(turn):
    hand = position("""
        mode    habanero
        taken   0:
        seat 0  7o 2o 12e 11e
        seat 1  4c 5c 6c 7c
        stock   5e 1o
    """)
    hand = play(hand, turn)
    assert (legal(hand), hand.points) == ("1o 7o 12e 11e", (20, 0))


def test_the_card_taken_can_be_sung_at_once():
    hand = position("""
        mode    habanero
        taken   0:
        seat 0  7o 11o
        seat 1  4c 5c
        stock   5e 12o
    """)
    assert play(hand, "swap 40").points == (40, 0)
