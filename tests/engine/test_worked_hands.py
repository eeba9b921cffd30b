import json
from pathlib import Path

import pytest

from engine.actions import parse_action
from engine.hand import apply, legal_actions
from engine.record import replay
from engine.result import result

WORKED = [
    json.loads(line) for line in (Path(__file__).parents[1] / "data/hands.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize("record", WORKED, ids=lambda record: record["mode"])
def test_a_worked_hand_replays_as_expected(record):
    hand = replay({**record, "actions": []})
    for word, legal in zip(record["actions"], record["expect"]["legal"], strict=True):
        assert sorted(map(str, legal_actions(hand))) == sorted(legal)
        hand = apply(hand, parse_action(word, hand.trumps))
    assert list(hand.points) == record["expect"]["points"]
    assert list(result(hand).winners) == record["expect"]["winners"]
