import os
import subprocess
import sys
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from engine.actions import Song
from engine.cards import parse_card
from engine.modes import Mode
from engine.players import Level, choose
from engine.players.sampler import Sampler
from engine.view import view_of
from tests.engine.family import every_game
from tests.engine.players.games import cards_in, staged, turns
from tests.engine.players.test_sampler import HANDS
from tests.rigs.duels import at_level, duplicate


def move(hand, level, effort=0.02):
    return choose(view_of(hand, hand.turn), level, Random(3), effort=effort)


@every_game
def test_every_level_acts_legally_even_with_no_effort(mode, players):
    for hand in turns(mode, players, 2, every=3):
        for level in Level:
            assert move(hand, level, effort=0) in view_of(hand, hand.turn).legal


@every_game
def test_moving_unseen_cards_never_changes_the_move(mode, players):
    moved = 0
    for hand in turns(mode, players, 2, every=17):
        deal = Sampler(view_of(hand, hand.turn)).deal(Random(0))
        held = tuple(cards_in(deal, cards) for cards in deal.hands)
        other = replace(
            hand, held=held, stock=(*(cards_in(deal, card)[0] for card in deal.pile), *hand.stock[-1:])
        )
        moved += list(map(set, held)) != list(map(set, hand.held))
        assert move(other, Level.EXPERT, 0.05) == move(hand, Level.EXPERT, 0.05)
        assert move(other, Level.NORMAL) == move(hand, Level.NORMAL)
    assert moved


@pytest.mark.slow
def test_a_move_does_not_depend_on_the_hash_seed():
    script = """
from random import Random
from engine.modes import Mode
from engine.players import Level, choose
from engine.hand import apply
from engine.state import Hand, shuffle_and_deal
from engine.view import view_of
rng = Random(5)
hand = Hand.start(shuffle_and_deal(Mode.CLASSIC, 4, 0, rng))
while not hand.over:
    hand = apply(hand, choose(view_of(hand, hand.turn), list(Level)[hand.turn], rng, effort=0.03))
print(hand.moves, rng.random())
"""
    runs = {
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(runs) == 1


def test_nobody_chooses_out_of_turn():
    with pytest.raises(ValueError, match="turn"):
        choose(view_of(staged(Mode.CLASSIC, HANDS, "12b"), 1), Level.NORMAL, Random(0))


@pytest.mark.parametrize("level", [Level.NORMAL, Level.EXPERT])
def test_good_habits(level):
    def plays(actions):
        return str(move(staged(Mode.CLASSIC, HANDS, "12b", actions), level, effort=0))

    assert plays("1o 2o 5o") == "10o"  # keeps the rey and caballo together
    assert plays("1o 2o 5o 10o") == "20c"
    assert plays("2c 1c 5c 12b 1b 2b 5b") == "7b"  # the cheapest, under an opponent's as


def test_normal_loads_its_partners_trick_and_not_an_opponents():
    assert move(staged(Mode.CLASSIC, HANDS, "12b", "2e 6e 7b 11e 5c 12b 2c"), Level.NORMAL).points >= 10
    assert move(staged(Mode.CABRON, HANDS, "12b", "2e 6e 7b 11e 5c 12b 2c"), Level.NORMAL) == parse_card("4c")


@pytest.mark.parametrize("level", [Level.NORMAL, Level.EXPERT])
def test_in_cabrero_a_song_is_sometimes_sung_and_sometimes_passed_over(level):
    chances = [h for h in turns(Mode.CABRERO, 3, 24) if isinstance(view_of(h, h.turn).legal[0], Song)]
    assert {isinstance(move(hand, level, 0.03), Song) for hand in chances} == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("level", [Level.NORMAL, Level.EXPERT])
def test_the_higher_levels_beat_the_beginner(level):
    ours, theirs = (at_level(name, effort=0) for name in (level, Level.EASY))
    assert fmean(duplicate(Mode.HABANERO, 2, ours, theirs, str(seed)) for seed in range(10)) > 0.6


@pytest.mark.slow
def test_numpy_is_left_alone_until_the_expert_thinks():
    script = "import sys, engine.players.teaching; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
