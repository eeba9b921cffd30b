import pickle
from random import Random

import pytest

from engine.actions import Call, Song
from engine.cards import Card, parse_card
from engine.hand import apply, legal_actions
from engine.modes import Mode
from engine.players import Level, choose
from engine.players.reasons import why
from engine.players.teaching import Why, costliest, hint
from engine.result import result
from engine.songs import song_cards
from engine.tricks import winning_card
from engine.view import view_of
from tests.engine.players.games import TABLES, staged, turns
from tests.engine.players.test_ending import level_endings, wins_by_force
from tests.engine.players.test_sampler import HANDS


def takers(hand, trick):
    """Everyone who can end up with that trick, given the true cards."""
    if len(hand.tricks) > trick:
        return {hand.tricks[trick].winner}
    cards = [action for action in legal_actions(hand) if isinstance(action, Card)]
    return set().union(*(takers(apply(hand, card), trick) for card in cards))


def is_true(reason, hand, action):
    seat, side, legal, after = hand.turn, hand.mode.side, legal_actions(hand), apply(hand, action)
    cards = [other for other in legal if isinstance(other, Card)]
    unsung = {card.suit for card in hand.held[seat]} - {sung.song.suit for sung in hand.songs}
    songs = [set(song_cards(suit)) for suit in unsung if set(song_cards(suit)) <= set(hand.held[seat])]
    songs = [] if seat in after.songs_lost else [song for song in songs if action not in song]

    def ends_with():
        return takers(after, len(hand.tricks))

    return {
        Why.ONLY_CARD: lambda: legal == (action,),
        Why.TUTE_WINS: lambda: seat in result(after).winners,
        Why.SONG_SCORES: lambda: after.points[side(seat)] >= hand.points[side(seat)] + 20,
        Why.EXCHANGE_GAINS: lambda: (
            action is Call.SWAP and after.stock[-1].strength < hand.stock[-1].strength
        ),
        Why.FORCED_WIN: lambda: len(hand.tricks) < 17 or wins_by_force(after, seat),
        Why.LOADS_PARTNER: lambda: action.points and ends_with() == {(seat + 2) % 4} and hand.mode.in_pairs,
        Why.WINS_TO_SING: lambda: songs and ends_with() == {seat},
        Why.DRAWS_TRUMPS: lambda: not hand.trick and action.suit is hand.trumps and ends_with() == {seat},
        Why.SURE_WINNER: lambda: ends_with() == {seat},
        Why.TAKES_LEAD: lambda: hand.trick and winning_card((*hand.trick, action), hand.trumps) == action,
        Why.KEEPS_SONG: lambda: any(song & set(cards) for song in songs),
        Why.CHEAPEST_LOSS: lambda: (
            side(seat) not in map(side, ends_with()) and action.points == min(card.points for card in cards)
        ),
        Why.CHEAP_LEAD: lambda: not hand.trick and not action.points and action.suit is not hand.trumps,
        Why.STAYS_LOW: lambda: seat not in ends_with() and hand.points[seat] == min(hand.points),
        Why.STAYS_HIGH: lambda: ends_with() == {seat} and hand.points[seat] == max(hand.points),
        Why.KEEPS_QUIET: lambda: any(isinstance(other, Song) for other in legal) and seat in after.songs_lost,
        Why.BEST_TRIED: lambda: len(legal) > 1,
    }[reason]()


def test_every_reason_is_true_of_the_real_cards():
    given = set()
    for mode, players in TABLES:
        for number, hand in enumerate(turns(mode, players, 8)):
            view = view_of(hand, hand.turn)
            if number % 3 and isinstance(view.legal[0], Card):
                continue
            for action in view.legal[:1] + view.legal[1:][-2:]:
                given.add(reason := why(view, action))
                assert is_true(reason, hand, action), (reason, action, view)
    assert given == set(Why)


def test_a_hint_is_the_experts_move():
    view = view_of(staged(Mode.CLASSIC, HANDS, "12b"), 0)
    advice = hint(view, Random(1), effort=0.1)
    assert advice.action == choose(view, Level.EXPERT, Random(1), effort=0.1)
    assert pickle.loads(pickle.dumps(advice)) == advice


def test_the_review_finds_a_song_thrown_away_and_skips_a_matter_of_taste():
    opening, singing = (staged(Mode.CLASSIC, HANDS, "12b", actions) for actions in ("1o", "1o 2o 5o 10o"))
    decisions = [(view_of(opening, 1), parse_card("4o")), (view_of(singing, 0), parse_card("11c"))]
    (slip,) = costliest(decisions, Random(0), effort=0.2)
    assert (slip.trick, str(slip.played), str(slip.better)) == (1, "11c", "20c")
    assert 0 <= slip.chance_played < slip.chance_better - 0.05 < 1
    assert pickle.loads(pickle.dumps(slip)) == slip


def test_the_review_of_an_open_ending_is_exact():
    for hand in level_endings(36, (8,)):
        truth = {action: wins_by_force(apply(hand, action), hand.turn) for action in legal_actions(hand)}
        slips = costliest([(view_of(hand, hand.turn), action) for action in truth], Random(0), most=9)
        assert {slip.played for slip in slips} == {a for a in truth if any(truth.values()) and not truth[a]}
        if slips:
            assert (slips[0].chance_played, slips[0].chance_better) == (0, 1)
            return
    pytest.fail("no ending had a losing choice")


def test_the_review_refuses_an_action_that_was_not_legal():
    with pytest.raises(ValueError, match="1c was not legal"):
        costliest([(view_of(staged(Mode.CLASSIC, HANDS, "12b"), 0), parse_card("1c"))], Random(0))
