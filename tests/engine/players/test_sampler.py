from collections import Counter
from random import Random

from engine.cards import parse_card
from engine.modes import Mode
from engine.players.bits import BIT, mask
from engine.players.memory import recall
from engine.players.sampler import Sampler
from engine.view import view_of
from tests.engine.family import every_game
from tests.engine.players.games import every_tute_table, history_with, staged, turns

HANDS = (
    "1o 3o 12c 11c 2c 2e 4e 5e 2b 4b",
    "2o 4o 1c 3c 4c 6e 7e 10e 5b 6b",
    "5o 6o 7o 5c 6c 7c 10c 7b 10b 11b",
    "10o 11o 12o 1e 3e 12e 11e 1b 3b 12b",
)


def deals(hand, seat, count):
    sampler, rng = Sampler(view_of(hand, seat)), Random(1)
    return [sampler.deal(rng).hands for _ in range(count)]


@every_tute_table
def test_the_engine_replays_the_history_on_every_sampled_deal(mode, players):
    rng = Random(0)
    for hand in turns(mode, players, 12, every=9, varied=False):
        view = view_of(hand, hand.turn)
        replayed = history_with(view, Sampler(view).deal(rng))
        assert view_of(replayed, hand.turn) == view
        assert view.rules.has_stock or view.turned in replayed.deal.hands[view.dealer]


@every_game
def test_memory_never_rules_out_the_true_deal(mode, players):
    for hand in turns(mode, players, 16, every=4):
        memory = recall(view_of(hand, hand.turn))
        for seat, held in enumerate(mask(cards, memory.bit) for cards in hand.held):
            assert not memory.holds[seat] & ~held
            assert not held & ~memory.may_hold[seat]
            assert not memory.not_all[seat] or memory.not_all[seat] & ~held


def test_whoever_sings_twenty_does_not_hold_the_forty():
    hand = staged(Mode.CABRERO, HANDS, "12b", "1o 2o 5o 10o 20c")
    forty = mask(map(parse_card, ["12b", "11b"]))
    twenty = mask(map(parse_card, ["12c", "11c"]))
    assert all(hands[0] & twenty == twenty for hands in deals(hand, 1, 30))
    hand = staged(Mode.CABRERO, HANDS, "12b", "2e 6e 7b 11e 5o 10o 1o 2o 2b 5b 10b 1b 20o")
    assert not any(hands[3] & forty == forty for hands in deals(hand, 0, 100))


def test_with_nothing_to_go_on_a_card_is_as_likely_in_any_place():
    card = BIT[parse_card("1c")]
    where = Counter(
        next(seat for seat, held in enumerate(hands) if held & card)
        for hands in deals(staged(Mode.CLASSIC, HANDS, "12b"), 0, 1450)
    )
    # The dealer has nine unknown cards, and the others ten.
    assert all(abs(where[seat] - share) < 55 for seat, share in ((1, 500), (2, 500), (3, 450)))


def test_points_thrown_to_an_opponent_suggest_no_lower_card():
    card = BIT[parse_card("6o")]
    hand = staged(Mode.CLASSIC, HANDS, "12b", "1o 2o 5o 12o")
    sampled = deals(hand, 0, 400)
    assert (
        0
        < sum(bool(hands[3] & card) for hands in sampled)
        < sum(bool(hands[1] & card) for hands in sampled) / 2
    )
