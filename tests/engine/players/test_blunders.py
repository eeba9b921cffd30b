"""The cards that `easy` and `normal` never play, and the kinds into which a review sorts slips."""

from random import Random

import pytest

from engine.cards import Card, parse_card
from engine.hand import apply
from engine.modes import Mode
from engine.players import Level, choose
from engine.players.memory import recall
from engine.players.position import Position
from engine.players.short_endgame import ShortEndgame
from engine.players.slips import SlipKind, kind_of
from engine.state import Hand, shuffle_and_deal
from engine.view import view_of
from tests.engine.players.games import staged
from tests.engine.players.test_family import dealt
from tests.rigs.positions import play

HANDS = (
    "4e 5c 6c 7b 1o 10o 1b 4o 10b 11e",
    "10e 3e 2e 2o 12o 3o 1c 11b 5e 3b",
    "1e 4b 12c 6e 7e 12b 7c 12e 6o 5o",
    "2c 11c 7o 2b 11o 3c 10c 4c 6b 5b",
)
plain_levels = pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])


def plays(hand, level):
    """Every card that the level may play, careless moments included."""
    return {str(choose(view_of(hand, hand.turn), level, Random(seed))) for seed in range(30)}


@plain_levels
def test_a_3_is_not_risked_under_an_unseen_as(level):
    assert "3e" not in plays(staged(Mode.CLASSIC, HANDS, "5b", "4e"), level)


@plain_levels
def test_a_song_is_not_broken_up(level):
    hand = dealt(Mode.HABANERO, 2, "12e 11e 10c 4c 5b 6b 7b 2c")
    assert not plays(hand, level) & {"12e", "11e"}


@plain_levels
def test_an_as_is_not_left_to_an_opponent_by_the_last_to_play(level):
    assert plays(play(dealt(Mode.BRISCA, 2, "1c 5c 6c", "5o 4e 12b"), "1c"), level) == {"5o"}


@plain_levels
def test_a_partners_sure_trick_is_not_trumped(level):
    hand = dealt(Mode.BRISCA, 4, "5c 6c 7c", "1c 5e 6e", "4e 4b 5b", "2o 2b 7o")
    assert plays(play(hand, "5c 1c 4e"), level) == {"2b"}


@plain_levels
def test_the_as_of_trumps_is_not_spent_on_an_empty_trick(level):
    assert "1o" not in plays(play(dealt(Mode.BRISCA, 2, "4c 5c 6c", "1o 4e 12b"), "4c"), level)


@pytest.mark.parametrize(("level", "foresight"), [(Level.EASY, 2), (Level.NORMAL, 4)])
@pytest.mark.parametrize("mode", [Mode.HABANERO, Mode.GUINOTE, Mode.BRISCA])
def test_a_won_ending_for_two_is_not_thrown_away(mode, level, foresight):
    could_throw = 0
    for seed in range(15):
        rng = Random(seed)
        hand = Hand.start(shuffle_and_deal(mode, 2, 0, rng))
        while hand.turn is not None:
            view = view_of(hand, hand.turn)
            ending = not view.stock and len(view.cards) <= foresight
            action = choose(view, level, rng) if ending else rng.choice(view.legal)
            if ending and isinstance(action, Card):
                solver = ShortEndgame(Position(view, recall(view)), view.seat)
                chances = [solver.chance(card) for card in view.legal if isinstance(card, Card)]
                assert solver.chance(action) == max(chances)
                could_throw += min(chances) < max(chances)
            hand = apply(hand, action)
    assert could_throw or level is Level.EASY


def test_normal_drags_with_a_small_trump_from_four_but_not_from_three():
    longer = (HANDS[0].replace("4e", "4b"), HANDS[1], HANDS[2].replace("4b", "4e"), HANDS[3])
    assert plays(staged(Mode.CLASSIC, longer, "5b", ""), Level.NORMAL) < {"4b", "7b", "10b"}
    assert plays(staged(Mode.CLASSIC, HANDS, "5b", ""), Level.NORMAL) == {"1o"}


@pytest.mark.parametrize(
    ("actions", "played", "better", "kind"),
    [
        ("4e", "3e", "10e", SlipKind.THREE),
        ("", "4o", "1b", SlipKind.DRAWING_TRUMPS),
        ("", "4o", "1o", SlipKind.LEAD),
        ("4e 10e", "12e", "1e", SlipKind.TOO_LOW),
        ("4e 10e", "1e", "12e", SlipKind.TOO_SOON),
        ("1o", "3o", "2o", SlipKind.POINTS),
        ("1b 11b", "4b", "12b", SlipKind.LOADING),
        ("1o 2o", "6o", "5o", SlipKind.DISCARD),
    ],
)
def test_a_slip_is_sorted_by_what_tells_the_two_cards_apart(actions, played, better, kind):
    hand = staged(Mode.CLASSIC, HANDS, "5b", actions)
    view, played, better = view_of(hand, hand.turn), parse_card(played), parse_card(better)
    assert {played, better} <= set(view.legal)
    assert kind_of(view, played, better) is kind
