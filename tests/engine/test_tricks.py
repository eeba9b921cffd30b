"""Oros are trumps unless a position says otherwise."""

from engine.cards import Suit, parse_card
from engine.refusals import Reason, Refusal
from tests.rigs.positions import held, legal, play, position, refusal


def test_the_leader_plays_any_card_held():
    hand = position("""
        mode    habanero
        seat 0  1o 4c 12e
        seat 1  3o 5c 6b
    """)
    assert legal(hand) == "1o 4c 12e"
    assert refusal(hand, "3o").reason is Reason.NOT_HELD


def test_play_runs_by_rising_seat_number():
    hand = position("""
        mode    cabron
        leader  1
        seat 0  4c
        seat 1  5c
        seat 2  6c
    """)
    assert [hand.turn, play(hand, "5c").turn, play(hand, "5c 6c").turn] == [1, 2, 0]


def test_follow_and_beat():
    hand = position("""
        mode    habanero
        seat 0  12c 4b 5b 6b
        seat 1  1c 3c 11c 1o
    """)
    hand = play(hand, "12c")
    assert legal(hand) == "1c 3c"
    assert refusal(hand, "11c") == Refusal(Reason.MUST_BEAT, Suit.COPAS, parse_card("12c"))


def test_the_card_to_beat_is_the_best_played_and_not_the_lead():
    hand = position("""
        mode    cabron
        seat 0  4c 4b
        seat 1  3c 5b
        seat 2  1c 12c
    """)
    assert legal(play(hand, "4c 3c")) == "1c"


def test_once_the_trick_is_trumped_any_card_of_the_led_suit_will_do():
    hand = position("""
        mode    cabron
        seat 0  12c 4b 5b
        seat 1  4o 6b 7b
        seat 2  1c 4c 1o
    """)
    assert legal(play(hand, "12c 4o")) == "1c 4c"


def test_when_trumps_are_led_they_must_be_beaten():
    hand = position("""
        mode    habanero
        seat 0  10o 4b 5b
        seat 1  12o 7o 1c
    """)
    assert legal(play(hand, "10o")) == "12o"


def test_follow_when_you_cannot_beat():
    hand = position("""
        mode    habanero
        seat 0  1c 4b 5b
        seat 1  3c 4c 1o
    """)
    hand = play(hand, "1c")
    assert legal(hand) == "3c 4c"
    assert refusal(hand, "1o") == Refusal(Reason.MUST_FOLLOW, Suit.COPAS)


def test_trump_when_you_cannot_follow():
    hand = position("""
        mode    habanero
        seat 0  1c 4b 5b
        seat 1  3o 2o 6e
    """)
    hand = play(hand, "1c")
    assert legal(hand) == "3o 2o"
    assert refusal(hand, "6e").reason is Reason.MUST_TRUMP


def test_trump_above_every_trump_in_the_trick():
    hand = position("""
        mode    cabron
        seat 0  1c 4b 5b
        seat 1  10o 6b 7b
        seat 2  12o 4o 6e
    """)
    hand = play(hand, "1c 10o")
    assert legal(hand) == "12o"
    assert refusal(hand, "4o") == Refusal(Reason.MUST_OVERTRUMP, Suit.COPAS, parse_card("10o"))


def test_nobody_has_to_play_a_trump_that_would_not_win():
    hand = position("""
        mode    cabron
        seat 0  1c 4b 5b
        seat 1  10o 6b 7b
        seat 2  4o 1e 6e
    """)
    assert legal(play(hand, "1c 10o")) == "4o 1e 6e"


def test_with_neither_the_suit_nor_a_trump_any_card_will_do():
    hand = position("""
        mode    habanero
        seat 0  1c 4b
        seat 1  1e 6b
    """)
    assert legal(play(hand, "1c")) == "1e 6b"


def test_the_duties_hold_even_when_the_partner_is_winning():
    hand = position("""
        mode    classic
        seat 0  3c 1e
        seat 1  4c 4e
        seat 2  1c 5c
        seat 3  6c 5e
    """)
    assert legal(play(hand, "3c 4c")) == "1c"
    hand = position("""
        mode    classic
        seat 0  3c 1e
        seat 1  4c 4e
        seat 2  2o 1b
        seat 3  6c 5e
    """)
    assert legal(play(hand, "3c 4c")) == "2o"


def test_there_are_no_duties_while_the_stock_has_cards():
    hand = position("""
        mode    habanero
        seat 0  12c 4b 5b
        seat 1  1c 4c 1o
        stock   6e 7o
    """)
    assert legal(play(hand, "12c")) == "1c 4c 1o"


def test_the_duties_begin_with_the_trick_after_the_last_draw():
    hand = position("""
        mode    habanero
        seat 0  1b 12c 5b
        seat 1  1c 4c 4b
        stock   6e 7o
    """)
    assert legal(play(hand, "1b 4b 12c")) == "1c"


def test_the_highest_trump_takes_the_trick():
    hand = position("""
        mode    classic
        seat 0  1c
        seat 1  2o
        seat 2  4o
        seat 3  3c
    """)
    assert play(hand, "1c 2o 4o 3c").tricks[0].winner == 2


def test_without_a_trump_the_highest_of_the_led_suit_takes_it_and_leads_next():
    hand = position("""
        mode    cabron
        seat 0  12c 4b
        seat 1  3c 5b
        seat 2  1e 6b
    """)
    hand = play(hand, "12c 3c 1e")
    assert (hand.turn, hand.points) == (1, (0, 25, 0))


def test_the_winner_draws_first_so_the_loser_gets_the_face_up_card():
    hand = position("""
        mode    habanero
        seat 0  4c 4b
        seat 1  1c 5b
        stock   6e 1o
    """)
    hand = play(hand, "4c 1c")
    assert (held(hand, 0), held(hand, 1), hand.stock) == ("4b 1o", "5b 6e", ())


def test_the_last_trick_is_worth_ten_more():
    hand = position("""
        mode    habanero
        seat 0  1c 4b
        seat 1  4c 5b
    """)
    assert play(hand, "1c 4c").points == (11, 0)
    assert play(hand, "1c 4c 4b 5b").points == (11, 10)


def test_partners_pool_their_points():
    hand = position("""
        mode    classic
        taken   0: 1c
        taken   1: 12c
        taken   2: 3c
        taken   3: 11c
        seat 0  4b
        seat 1  5b
        seat 2  6b
        seat 3  7b
    """)
    assert hand.points == (21, 7)


def test_nothing_is_legal_once_the_hand_is_over():
    hand = position("""
        mode    habanero
        seat 0  1c
        seat 1  4c
    """)
    hand = play(hand, "1c 4c")
    assert (hand.turn, legal(hand), refusal(hand, "1c").reason) == (None, "", Reason.HAND_OVER)
