"""Oros are trumps unless a position says otherwise."""

from engine.hand import card_loses_songs
from engine.refusals import Reason
from engine.view import view_of
from tests.rigs.positions import held, legal, play, position, refusal


def test_rey_and_caballo_of_trumps_sing_forty_and_stay_in_hand():
    hand = position("""
        mode    habanero
        taken   0:
        seat 0  12o 11o
        seat 1  4c 5c
    """)
    hand = play(hand, "40")
    assert (hand.points, held(hand, 0), hand.turn) == ((40, 0), "12o 11o", 0)


def test_rey_and_caballo_of_another_suit_sing_twenty_and_the_suit_is_announced():
    hand = position("""
        mode    habanero
        taken   0:
        seat 0  12e 11e
        seat 1  4c 5c
    """)
    hand = play(hand, "20e")
    assert hand.points == (20, 0)
    assert [str(sung.song) for sung in view_of(hand).songs] == ["20e"]


def test_a_song_takes_both_cards_of_one_suit():
    hand = position("""
        mode    habanero
        taken   0:
        seat 0  12e 11c 10e
        seat 1  4c 5c 6c
    """)
    assert refusal(hand, "20e").reason is Reason.NO_SUCH_SONG


def test_trumps_cannot_be_sung_as_a_twenty():
    hand = position("""
        mode    habanero
        taken   0:
        seat 0  12o 11o
        seat 1  4c 5c
    """)
    assert refusal(hand, "20o").reason is Reason.NO_SUCH_SONG


def test_each_suit_is_sung_once_a_hand():
    hand = position("""
        mode    habanero
        taken   0:
        seat 0  12e 11e 1c
        seat 1  4c 5c 6c
    """)
    assert refusal(play(hand, "20e 1c 4c"), "20e").reason is Reason.ALREADY_SUNG


def test_nobody_sings_in_the_first_trick():
    hand = position("""
        mode    habanero
        seat 0  12o 11o 1c
        seat 1  4c 5c 6c
    """)
    assert refusal(hand, "40").reason is Reason.TRICK_NOT_WON
    assert legal(play(hand, "1c 4c")) == "40 12o 11o"


def test_only_the_side_that_took_the_trick_before_may_sing():
    hand = position("""
        mode    habanero
        taken   1:
        taken   0:
        seat 0  4c 5c
        seat 1  12o 11o
    """)
    assert refusal(play(hand, "4c"), "40").reason is Reason.TRICK_NOT_WON


def test_the_partner_sings_when_the_turn_reaches_them():
    hand = position("""
        mode    classic
        taken   0:
        seat 0  1c 4b
        seat 1  4c 5b
        seat 2  12e 11e
        seat 3  5c 6b
    """)
    assert legal(hand) == "1c 4b"
    assert play(hand, "1c 4c 20e").points == (20, 0)


def test_without_pairs_the_player_opposite_is_no_partner():
    hand = position("""
        mode    cabron
        taken   0:
        seat 0  1c 4b
        seat 1  4c 5b
        seat 2  12e 11e
        seat 3  5c 6b
    """)
    assert refusal(play(hand, "1c 4c"), "20e").reason is Reason.TRICK_NOT_WON


def test_in_habanero_a_song_comes_after_the_draw():
    hand = position("""
        mode    habanero
        seat 0  1c 12e
        seat 1  4c 5c
        stock   11e 4b 5b 6o
    """)
    assert legal(play(hand, "1c 4c")) == "20e 12e 11e"


def test_one_song_a_trick_and_the_next_waits_for_a_later_one():
    hand = position("""
        mode    habanero
        taken   0:
        seat 0  12e 11e 12b 11b 1c
        seat 1  2c 4c 5c 6c 7c
    """)
    hand = play(hand, "20e")
    assert refusal(hand, "20b").reason is Reason.ONE_SONG_A_TRICK
    assert play(hand, "1c 4c 20b").points == (51, 0)


def test_one_song_a_trick_holds_for_partners_too_and_being_held_back_loses_nothing():
    hand = position("""
        mode    classic
        taken   0:
        seat 0  12b 11b 1c
        seat 1  4c 4e 4b
        seat 2  12e 11e 5c
        seat 3  6c 5e 5b
    """)
    hand = play(hand, "20b 1c 4c")
    assert refusal(hand, "20e").reason is Reason.ONE_SONG_A_TRICK
    assert legal(play(hand, "5c 6c 12b 4b")) == "20e 12e 11e"


def test_the_forty_comes_before_a_twenty():
    hand = position("""
        mode    habanero
        taken   0:
        seat 0  12o 11o 12e 11e 1c
        seat 1  2c 4c 5c 6c 7c
    """)
    assert refusal(hand, "20e").reason is Reason.FORTY_FIRST
    assert play(hand, "40 1c 4c 20e").points == (71, 0)


def test_use_it_or_lose_it_takes_every_song():
    hand = position("""
        mode    habanero
        taken   0:
        seat 0  12o 11o 12e 11e 1c
        seat 1  2c 4c 5c 6c 7c
    """)
    assert card_loses_songs(hand)
    hand = play(hand, "1c 4c")
    assert [refusal(hand, song).reason for song in ("40", "20e")] == [Reason.SONGS_LOST] * 2


def test_passing_over_a_tute_loses_it():
    hand = position("""
        mode    habanero
        taken   0:
        seat 0  12o 12c 12e 12b 1c
        seat 1  2c 4c 5c 6c 7c
    """)
    assert refusal(play(hand, "1c 4c"), "tute").reason is Reason.SONGS_LOST


def test_the_loss_is_that_players_alone():
    hand = position("""
        mode    classic
        taken   0:
        seat 0  12b 11b 1c
        seat 1  4c 4e 4b
        seat 2  12e 11e 5c
        seat 3  6c 5e 5b
    """)
    assert legal(play(hand, "1c 4c")) == "20e 5c"


def test_the_loss_is_private():
    hand = position("""
        mode    classic
        taken   0:
        seat 0  12b 11b 1c
        seat 1  4c 4e 4b
        seat 2  12e 11e 5c
        seat 3  6c 5e 5b
    """)
    hand = play(hand, "1c")
    assert [view_of(hand, seat).songs_lost for seat in (0, 1, 2, 3, None)] == [True] + [False] * 4


def test_nothing_is_lost_while_the_stock_has_cards():
    hand = position("""
        mode    habanero
        taken   0:
        seat 0  12e 11e 1c
        seat 1  4c 5c 6c
        stock   4b 6o
    """)
    assert not card_loses_songs(hand)
    assert legal(play(hand, "1c 4c")) == "20e 12e 11e 4b"


def test_four_reyes_or_four_caballos_are_a_tute_and_four_sotas_are_not():
    hand = position("""
        mode    cabron
        taken   0:
        seat 0  12o 12c 12e 12b
        seat 1  11o 11c 11e 11b
        seat 2  10o 10c 10e 10b
    """)
    assert legal(hand).startswith("tute")
    hand = position("""
        mode    cabron
        taken   1:
        seat 0  12o 12c 12e 12b
        seat 1  11o 11c 11e 11b
        seat 2  10o 10c 10e 10b
    """)
    assert legal(hand).startswith("tute")
    hand = position("""
        mode    cabron
        taken   2:
        seat 0  12o 12c 12e 12b
        seat 1  11o 11c 11e 11b
        seat 2  10o 10c 10e 10b
    """)
    assert refusal(hand, "tute").reason is Reason.NO_TUTE


def test_tute_is_called_only_when_a_song_could_be():
    hand = position("""
        mode    habanero
        seat 0  12o 12c 12e 12b
        seat 1  4c 5c 6c 7c
    """)
    assert refusal(hand, "tute").reason is Reason.TRICK_NOT_WON


def test_a_table_can_switch_the_tute_off_and_then_nothing_is_passed_over():
    hand = position("""
        mode    habanero
        tute    off
        taken   0:
        seat 0  12o 12c 12e 12b
        seat 1  4c 5c 6c 7c
    """)
    assert refusal(hand, "tute").reason is Reason.TUTE_OFF
    assert not card_loses_songs(hand)


def test_after_anyones_song_there_is_no_tute():
    hand = position("""
        mode    habanero
        taken   0:
        seat 0  12o 12c 12e 12b 11e 1c
        seat 1  2c 4c 5c 6c 7c 4b
    """)
    assert refusal(play(hand, "20e 1c 4c"), "tute").reason is Reason.TUTE_AFTER_SONG
