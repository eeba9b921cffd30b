"""What the levels know of Brisca, Guiñote, Subastado and games to 101."""

from dataclasses import replace
from random import Random

import pytest

from engine.actions import Bid, Call, Trumps
from engine.cards import Card, Suit
from engine.hand import apply, legal_actions
from engine.modes import Mode
from engine.players import Level, choose
from engine.players.bidding import likely_bids
from engine.players.short_endgame import ShortEndgame
from engine.players.teaching import Why, costliest, hint
from engine.result import result
from engine.state import Awaited, Deal, Hand
from engine.view import view_of
from tests.engine.players.games import position_of, random_hand, turns
from tests.engine.players.test_endgame import wins_by_force
from tests.rigs.positions import cards, play

STRONG = "1e 3e 12e 11e 7e 6e 1o 3o 1c 4c 4b 5b"
WEAK = "10e 5e 4e 4o 5o 6o 5c 6c 7c 6b 7b 10b"
good_levels = pytest.mark.parametrize("level", [Level.NORMAL, Level.EXPERT])


def dealt(mode, players, *hands, turned="4o", carried=()):
    """Seat 0 leads. The cards that are not given fill the other hands, and then the stock."""
    rules, given = mode.rules(players), [cards(hand) for hand in hands]
    last = () if rules.auction else cards(turned)
    rest = [card for card in reversed(rules.pack) if card not in sum(given, last)]
    while len(given) < players:
        given.append(tuple(rest.pop(0) for _ in range(rules.hand_size)))
    face_up = last[0] if last else None
    return Hand.start(Deal(mode, False, 0, face_up, tuple(given), (*rest, *last), carried=carried))


def move(hand, actions, level):
    hand = play(hand, actions)
    return choose(view_of(hand, hand.turn), level, Random(0), effort=0.15)


@pytest.mark.parametrize("level", Level)
def test_a_strong_hand_bids_and_names_its_suit_and_a_weak_one_passes(level):
    hand = dealt(Mode.SUBASTADO, 3, STRONG, WEAK)
    assert (60 if level is Level.EASY else 110) <= move(hand, "", level).points <= 150
    assert move(hand, "pass", level) is Call.PASS
    assert move(hand, "bid120 pass pass", level) == Trumps(Suit.ESPADAS)
    assert move(dealt(Mode.SUBASTADO, 3, WEAK, STRONG), "bid200", level) is Call.PASS


def test_the_likely_bids_are_few_and_legal_and_hold_the_lowest_and_the_usual():
    for hand in turns(Mode.SUBASTADO, 3, 8):
        if hand.awaited is Awaited.BID:
            view = view_of(hand, hand.turn)
            likely = likely_bids(view)
            assert list(likely) == [bid for bid in view.legal if bid in likely]
            assert (len(likely), likely[:1]) == (min(4, len(view.legal) - 1), view.legal[1:2])
            assert choose(view, Level.NORMAL, Random(0)) in (Call.PASS, *likely)
    strong = dealt(Mode.SUBASTADO, 3, STRONG)
    assert [bid.points for bid in likely_bids(view_of(strong, 0))] == [60, 120, 130, 140]
    assert likely_bids(view_of(strong, 1)) == ()


@good_levels
def test_in_brisca_a_partners_sure_trick_is_loaded_and_an_opponents_is_not(level):
    hand = dealt(Mode.BRISCA, 4, "5c 6c 7c", "1o 5e 6e", "4e 4b 3b", "3e 2b 7o")
    assert move(hand, "5c 1o", level).points == 0
    assert str(move(hand, "5c 1o 4e", level)) == "3e"


@good_levels
def test_in_brisca_a_small_trump_takes_an_as_but_not_an_empty_trick(level):
    hand = dealt(Mode.BRISCA, 2, "1c 5c 6c", "5o 4e 12b")
    assert str(move(hand, "1c", level)) == "5o"
    assert str(move(hand, "5c", Level.NORMAL)) == "4e"


@good_levels
@pytest.mark.parametrize("players", [2, 4])
def test_in_guinote_the_rey_stays_with_its_sota(level, players):
    hand = dealt(Mode.GUINOTE, players, "1o 4c 5c 6c 7c 2c", "12e 10e 11e 1b 3b 3c")
    assert str(move(hand, "1o", level)) == "11e"


@good_levels
def test_in_vueltas_the_trick_that_makes_101_is_taken_at_any_price(level):
    hands = "4c 5c 6c 7c 2c 2e", "1o 4e 5e 6e 4b 5b"
    assert str(move(dealt(Mode.GUINOTE, 2, *hands, carried=(95, 90)), "4c", level)) == "1o"
    assert str(move(dealt(Mode.GUINOTE, 2, *hands), "4c", level)) != "1o"


@pytest.mark.parametrize("mode", [Mode.GUINOTE, Mode.BRISCA, Mode.HABANERO])
def test_the_short_solver_agrees_with_minimax(mode):
    seen = set()
    for seed in range(9):
        for hand in random_hand(mode, 2, seed, True)[:-1]:
            if not hand.stock and sum(map(len, hand.held)) in (5, 6):
                solver = ShortEndgame(position_of(hand), hand.turn)
                for action in legal_actions(hand):
                    seen.add(wins := wins_by_force(apply(hand, action), hand.turn))
                    assert (solver.chance(action) == 1) == wins
    assert seen == {True, False}


def margin_by_force(hand, seat):
    if hand.over:
        return seat in result(hand).winners, hand.points[seat] - hand.points[1 - seat]
    outcomes = [margin_by_force(apply(hand, action), seat) for action in legal_actions(hand)]
    return max(outcomes) if hand.turn == seat else min(outcomes)


@pytest.mark.slow
@pytest.mark.parametrize("mode", [Mode.HABANERO, Mode.BRISCA])
def test_in_a_solved_ending_the_expert_plays_the_cheapest_of_equal_cards(mode):
    spared = 0
    for seed in range(0, 40, 2):
        for hand in random_hand(mode, 2, seed)[-7:-3]:
            legal = legal_actions(hand)
            if hand.stock or not all(isinstance(action, Card) for action in legal):
                continue
            values = {card: margin_by_force(apply(hand, card), hand.turn) for card in legal}
            best = [card.points for card in legal if values[card] == max(values.values())]
            assert move(hand, "", Level.EXPERT).points == min(best)
            spared += min(best) == 0 and max(best) >= 10
    assert spared >= 3


def test_the_review_finds_a_reckless_bid_and_the_wrong_trumps():
    hand = dealt(Mode.SUBASTADO, 3, STRONG, WEAK)
    for actions, played in (("", Bid(220)), ("bid120 pass pass", Trumps(Suit.BASTOS))):
        (slip,) = costliest([(view_of(play(hand, actions), 0), played)], effort=0.05)
        assert (slip.trick, slip.played, type(slip.better)) == (0, played, type(played))
        assert slip.chance_played < 0.2 < 0.6 < slip.chance_better


def holding_the_seven(hand):
    """The seat in turn trades its newest card for the 7 of trumps, wherever that is."""
    seven, newest = Card(7, hand.trumps), hand.held[hand.turn][-1]

    def traded(held):
        return tuple({seven: newest, newest: seven}.get(card, card) for card in held)

    return replace(hand, held=tuple(map(traded, hand.held)), stock=traded(hand.stock))


@pytest.mark.slow
def test_the_last_chance_has_hints_and_a_review():
    asked = [hand for hand in turns(Mode.GUINOTE, 4, 8) if hand.awaited is Awaited.LAST_CHANCE]
    views = [view_of(hand, hand.turn) for hand in (*asked, *map(holding_the_seven, asked))]
    advice = {(told.action, told.reason) for told in (hint(view, Random(0)) for view in views)}
    assert advice == {(Call.SWAP, Why.EXCHANGE_GAINS), (Call.PASS, Why.ONLY_PASS)}
    slips = costliest([(view, Call.PASS) for view in views], effort=0.2)
    assert {slip.better for slip in slips} == {Call.SWAP}
