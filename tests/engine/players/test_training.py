from random import Random

import numpy as np
import pytest

from engine.modes import Mode
from engine.players.bits import mask
from engine.players.learnt import brain, network, outcome
from engine.players.learnt.brain import Brain, brain_for, one_thread
from engine.players.learnt.sight import Seen
from engine.players.training import selfplay
from engine.players.training.contest import edges
from engine.players.training.deals import deal
from engine.players.training.descent import gradient, untrained
from engine.players.training.revival import revive
from tests.engine.family import any_house, every_game


@pytest.fixture(autouse=True)
def _one_thread():
    with one_thread():
        yield


def test_the_gradient_is_that_of_the_network():
    rng = np.random.default_rng(0)
    sight = Seen(deal(Mode.HABANERO.rules(), 5, rng)).open()
    weights = {
        name: array + rng.normal(0, 0.05, array.shape) for name, array in untrained(sight, 12, rng).items()
    }
    loss = rng.normal(size=(4, 12, 5))
    slopes = gradient(weights, sight, network.layers(weights, sight), loss)
    assert slopes.keys() == weights.keys()
    for name, array in weights.items():
        nudge = rng.normal(0, 1e-8, array.shape)
        change = network.outputs({**weights, name: array + nudge}, sight) - network.outputs(weights, sight)
        assert (change * loss).sum() == pytest.approx((slopes[name] * nudge).sum(), rel=1e-3)


@every_game
def test_every_game_is_dealt_whole_and_learnt_from(mode, players, monkeypatch):
    monkeypatch.setattr(selfplay, "HANDS_A_ROUND", 8)
    rules, rng = mode.rules(players, house=any_house(mode, Random(1))), np.random.default_rng(0)
    batch = deal(rules, 20, rng)
    assert (batch.held.sum(axis=0) + batch.pile.sum(axis=0) + batch.face_up == mask(rules.pack)).all()
    assert (np.bitwise_count(batch.held) == rules.hand_size).all()
    learner = selfplay.Learner(rules, rng)
    before = learner.policy["cards"].copy()
    learner.round(rules, 0)
    assert 0 < abs(learner.policy["cards"] - before).max() < 1


@pytest.mark.slow
def test_a_little_self_play_beats_the_untrained_network(monkeypatch):
    monkeypatch.setattr(selfplay, "HANDS_A_ROUND", 64)
    rules, rng = Mode.HABANERO.rules(), np.random.default_rng(0)
    learner = selfplay.Learner(rules, rng, selfplay.BOLD._replace(choices_a_step=256))
    novice = selfplay.Learner(rules, rng)
    for done in range(8):
        learner.round(rules, 0.1 + done / 10)
    batch = deal(rules, 200, rng)
    while batch.cards_left:
        ours, theirs = (Brain(one.policy, one.critic).leanings(batch) for one in (learner, novice))
        batch.take(np.where(batch.seat[batch.place] == 0, ours.argmax(axis=0), theirs.argmax(axis=0)))
    assert outcome.by_seat(batch, outcome.chances(batch))[0].mean() > 0.7


def test_extra_units_start_dead_and_are_revived_with_little_change_to_the_play():
    rules, rng = Mode.CLASSIC.rules(), np.random.default_rng(0)
    known, wider = brain_for(Mode.CLASSIC, rules), selfplay.Learner(rules, rng, units=160)
    wider.start_from(known)
    sight = Seen(deal(rules, 300, rng)).fair()
    before = network.layers(wider.policy, sight)
    assert not before.whole[:, 128:].any()
    assert before.outputs == pytest.approx(network.outputs(known.policy, sight), abs=1e-3)
    revive(wider.policy, sight, rng)
    after = network.layers(wider.policy, sight)
    assert after.whole[:, 128:].any(axis=0).all()
    assert after.informed.any(axis=(0, 1)).mean() > 0.9
    favourites = [network.by_card(seen.outputs).argmax(axis=0) for seen in (before, after)]
    assert np.mean(favourites[0] == favourites[1]) > 0.8


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "players"), [(Mode.HABANERO, 2), (Mode.CLASSIC, 4), (Mode.SUBASTADO, 3)])
def test_a_policy_has_no_edge_over_itself_and_a_clear_one_over_an_untrained_one(mode, players):
    rules, rng = mode.rules(players), np.random.default_rng(0)
    shipped, novice = brain_for(mode, rules), selfplay.Learner(rules, rng)
    assert not edges(shipped, shipped, rules, 5, rng).any()
    assert edges(shipped, Brain(novice.policy, novice.critic), rules, 60, rng).mean() > 0.05


def test_weights_learnt_for_a_house_rule_serve_just_those_tables(monkeypatch, tmp_path):
    usual, to_101 = Mode.CLASSIC.rules(), Mode.CLASSIC.rules(house=["to_101"])
    shipped, other = brain_for(Mode.CLASSIC, usual), brain_for(Mode.CABRON, Mode.CABRON.rules(4))
    assert brain_for(Mode.CLASSIC, to_101) is shipped
    shipped.save(tmp_path / "classic-4.npz")
    other.save(tmp_path / "classic-4-to_101.npz")
    monkeypatch.setattr(brain, "WEIGHTS", tmp_path)
    for rules, expected in ((usual, shipped), (to_101, other)):
        found = brain_for.__wrapped__(Mode.CLASSIC, rules)
        assert np.array_equal(found.policy["cards"], expected.policy["cards"])
