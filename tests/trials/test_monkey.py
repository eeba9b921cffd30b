"""The monkey trial. For a long hunt, with new seeds: MONKEY_RUNS=500 pytest tests/trials/test_monkey.py"""

import importlib
import os
from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from bot.features.live.seats import LiveSeats
from bot.runtime.thinking import Searcher
from bot.tables import lost_chats, viewing
from engine.view import view_of
from tests.rigs.dealing import think_less
from tests.rigs.sketches import Sketcher
from tests.trials.live_monkey import LiveMonkey
from tests.trials.mixed_monkey import MixedMonkey
from tests.trials.monkey import Monkey
from tests.trials.power_monkey import PowerMonkey

HUNT = int(os.environ.get("MONKEY_RUNS", 0))


@pytest.fixture(autouse=True)
def hasty_experts(monkeypatch):
    """Experts, hints and reviews search in this process, and hardly at all."""

    async def run(searcher, search, *arguments):
        return search(*arguments, Random(0), effort=0.005)

    monkeypatch.setattr(Searcher, "run", run)
    think_less(monkeypatch)


def let_loose(rig, errors, runs, steps, monkey=Monkey, **switches):
    open_stage = partial(importlib.import_module(f"tests.rigs.{rig}").open_stage, **switches)
    tally = Counter()
    size = settings(
        max_examples=HUNT or runs,
        stateful_step_count=60 if HUNT else steps,
        derandomize=not HUNT,
        phases=[Phase.generate],
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(
        lambda: monkey(open_stage, errors, tally, harsh="harsh" in switches), settings=size
    )
    return tally


@pytest.mark.parametrize(
    ("rig", "runs", "steps"), [("bare", 8, 25), ("discord.stage", 3, 15), ("telegram.stage", 3, 15)]
)
def test_no_error_no_leak_and_always_a_way_forward(rig, runs, steps, logged_errors):
    tally = let_loose(rig, logged_errors, runs, steps)
    print(dict(tally))
    assert tally["moves"] >= runs


def test_nor_at_tables_across_both_platforms(logged_errors):
    tally = let_loose("both", logged_errors, 3, 15, MixedMonkey, painter=Sketcher())
    print(dict(tally))
    assert tally["moves across platforms"]


@pytest.mark.parametrize("rig", ["discord.stage", "telegram.stage"])
def test_nor_on_the_harsh_stand_ins(rig, logged_errors):
    tally = let_loose(rig, logged_errors, 1, 12, harsh=True, painter=Sketcher())
    print(dict(tally))
    assert tally.total()


def test_nor_with_people_on_the_live_table(logged_errors):
    tally = let_loose("bare", logged_errors, 6, 25, LiveMonkey)
    print(dict(tally))
    assert tally["moves on a page"] and tally["moves in the chat beside a page"]


def test_the_monkey_finds_a_leak_on_a_page(monkeypatch, logged_errors):
    show = LiveSeats.show

    async def show_another_seat(seats, table, person, *more, **how):
        shown = await show(seats, table, person, *more, **how)
        if shown and (match := (await seats._services.tables.get(table)).match):
            shown.push["state"]["face_up"] = str(match.hand.held[shown.view.seat - 1][0])
        return shown

    monkeypatch.setattr(LiveSeats, "show", show_another_seat)
    with pytest.raises(AssertionError, match="leak"):
        let_loose("bare", logged_errors, 1, 1, LiveMonkey)


def test_nobody_ends_richer_by_their_own_power(logged_errors):
    tally = let_loose("bare", logged_errors, 25, 10, PowerMonkey)
    print(dict(tally))
    assert sum(key.startswith("power") for key in tally) >= 4


def test_the_monkey_finds_a_stake_won_back_by_removing_the_bot(monkeypatch, logged_errors):
    monkeypatch.setattr(lost_chats, "_decided", lambda *_: None)
    with pytest.raises(AssertionError, match="richer"):
        let_loose("bare", logged_errors, 25, 10, PowerMonkey)


def _names_a_hand(hand, seat=None):
    return view_of(hand, seat or 0)


def _counts_trumps(hand, seat=None):
    trumps = [n for n, card in enumerate(sum(hand.held, ())) if card.suit is hand.trumps]
    return replace(view_of(hand, seat), points=tuple(points + sum(trumps) for points in hand.points))


@pytest.mark.parametrize("leaky_view", [_names_a_hand, _counts_trumps])
def test_the_monkey_finds_a_leak(leaky_view, monkeypatch, logged_errors):
    monkeypatch.setattr(viewing, "view_of", leaky_view)
    with pytest.raises(AssertionError, match="leak"):
        let_loose("bare", logged_errors, 1, 1)
