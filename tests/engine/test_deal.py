from random import Random

import pytest

from engine.cards import DECK, Suit, in_order
from engine.modes import Mode
from engine.state import Hand, shuffle_and_deal
from engine.view import view_of
from tests.rigs.positions import cards


def test_the_deck_is_four_suits_of_one_to_seven_and_three_courts():
    assert sorted(DECK) == sorted((rank, suit) for rank in (1, 2, 3, 4, 5, 6, 7, 10, 11, 12) for suit in Suit)


def test_the_as_and_the_three_rank_above_the_courts():
    strongest_first = cards("1c 3c 12c 11c 10c 7c 6c 5c 4c 2c")
    assert in_order(sorted(strongest_first)) == strongest_first
    assert [card.strength for card in strongest_first] == list(range(9, -1, -1))


def test_five_cards_of_a_suit_carry_points():
    assert [card.points for card in cards("1c 3c 12c 11c 10c 7c 6c 5c 4c 2c")] == [11, 10, 4, 3, 2] + [0] * 5


@pytest.mark.parametrize(
    ("mode", "players", "each", "stock"),
    [
        (Mode.HABANERO, 2, 8, 24),
        (Mode.CLASSIC, 4, 10, 0),
        (Mode.CABRON, 3, 12, 0),
        (Mode.CABRON, 4, 10, 0),
        (Mode.CABRERO, 3, 12, 0),
        (Mode.CABRERO, 4, 10, 0),
    ],
)
def test_each_mode_deals_its_own_number_of_cards(mode, players, each, stock):
    deal = shuffle_and_deal(mode, players, 0, Random(1))
    assert ([len(held) for held in deal.hands], len(deal.stock)) == ([each] * players, stock)


@pytest.mark.parametrize(("mode", "players"), [(Mode.HABANERO, 3), (Mode.CLASSIC, 2), (Mode.CABRON, 2)])
def test_a_mode_takes_no_other_number_of_players(mode, players):
    with pytest.raises(ValueError, match=f"not played by {players}"):
        shuffle_and_deal(mode, players, 0, Random(1))


def test_three_players_leave_out_the_twos():
    deal = shuffle_and_deal(Mode.CABRON, 3, 0, Random(1))
    assert set(DECK) - set(sum(deal.hands, ())) == set(cards("2o 2c 2e 2b"))


def test_the_last_card_of_the_stock_lies_face_up_and_sets_trumps():
    hand = Hand.start(shuffle_and_deal(Mode.HABANERO, 2, 0, Random(1)))
    assert view_of(hand).face_up == hand.stock[-1]
    assert hand.trumps is hand.stock[-1].suit


@pytest.mark.parametrize(("leader", "dealer"), [(0, 3), (1, 0), (2, 1), (3, 2)])
def test_without_a_stock_the_dealer_keeps_the_turned_card_and_everyone_knows_it(leader, dealer):
    hand = Hand.start(shuffle_and_deal(Mode.CLASSIC, 4, leader, Random(1)))
    spectator = view_of(hand)
    assert spectator.dealer == dealer
    assert spectator.turned in hand.held[dealer]
    assert spectator.turned.suit is hand.trumps
