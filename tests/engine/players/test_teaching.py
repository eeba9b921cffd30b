import pickle
from random import Random

import pytest

from engine.cards import parse_card
from engine.hand import apply, legal_actions
from engine.modes import Mode
from engine.players import Level, choose
from engine.players.teaching import SlipKind, Why, chances, costliest, costs, hint
from engine.view import view_of
from tests.engine.players.games import staged
from tests.engine.players.test_endgame import level_endings, wins_by_force
from tests.engine.players.test_sampler import HANDS


def test_a_hint_is_the_experts_move():
    view = view_of(staged(Mode.CLASSIC, HANDS, "12b"), 0)
    advice = hint(view, Random(1), effort=0.1)
    assert advice.action == choose(view, Level.EXPERT, Random(1), effort=0.1)
    assert pickle.loads(pickle.dumps(advice)) == advice


@pytest.mark.slow
def test_the_review_finds_a_song_thrown_away_and_skips_a_matter_of_taste():
    opening, singing = (staged(Mode.CLASSIC, HANDS, "12b", actions) for actions in ("1o", "1o 2o 5o 10o"))
    decisions = [(view_of(opening, 1), parse_card("4o")), (view_of(singing, 0), parse_card("11c"))]
    (slip,) = costliest(decisions, effort=0.2)
    assert (slip.trick, str(slip.played), str(slip.better)) == (1, "11c", "20c")
    assert (slip.move, slip.kind, slip.reason) == (4, SlipKind.SONG, Why.SONG_SCORES)
    assert 0 <= slip.chance_played < slip.chance_better - 0.05 < 1
    assert pickle.loads(pickle.dumps(slip)) == slip


def test_the_review_of_an_open_ending_is_exact():
    for hand in level_endings(36, (8,)):
        truth = {action: wins_by_force(apply(hand, action), hand.turn) for action in legal_actions(hand)}
        slips = costliest([(view_of(hand, hand.turn), action) for action in truth])
        assert {slip.played for slip in slips} == {a for a in truth if any(truth.values()) and not truth[a]}
        if slips:
            assert (slips[0].chance_played, slips[0].chance_better) == (0, 1)
            return
    pytest.fail("no ending had a losing choice")


def test_the_review_refuses_an_action_that_was_not_legal():
    with pytest.raises(ValueError, match="1c was not legal"):
        costliest([(view_of(staged(Mode.CLASSIC, HANDS, "12b"), 0), parse_card("1c"))])


def test_the_chances_of_an_open_ending_are_exact_in_turn_or_not():
    seen = set()
    for hand in level_endings(8, (5, 6)):
        truth = tuple(wins_by_force(hand, seat) for seat in (0, 1))
        assert chances([view_of(hand, seat) for seat in (0, 1)]) == truth
        seen.add(truth)
    assert len(seen) == 2


def test_the_chances_favour_the_side_with_the_cards():
    hand = staged(Mode.CABRON, HANDS, "12b")
    poor, rich = chances([view_of(hand, 1), view_of(hand, 3)], effort=0.1)
    assert poor < 0.3 < 0.7 < rich


@pytest.mark.slow
def test_a_hand_gets_the_same_figures_each_time_whatever_else_is_asked():
    opening, singing = (
        view_of(staged(Mode.CLASSIC, HANDS, "12b", moves), 0) for moves in ("", "1o 2o 5o 10o")
    )
    assert chances([opening, singing], effort=0.1)[1:] == chances([singing], effort=0.1)
    decisions = [(singing, parse_card("11c"))]
    assert costliest(decisions, effort=0.1) == costliest(decisions, effort=0.1) != ()


@pytest.mark.slow
def test_a_cost_is_what_the_other_action_would_have_added():
    view = view_of(staged(Mode.CLASSIC, HANDS, "12b", "1o 2o 5o 10o"), 0)
    song, card = view.legal[0], parse_card("11c")
    lost, gained, same = costs([(view, card, song), (view, song, card), (view, card, card)], effort=0.2)
    assert lost == -gained > 0.05
    assert same == 0
