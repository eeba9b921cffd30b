import json
from pathlib import Path

import pytest

from engine.actions import parse_action
from engine.hand import apply, legal_actions
from engine.record import replay, to_record
from engine.result import result

FAMILY = Path(__file__).parents[1] / "data/family.jsonl"
WORKED = [json.loads(line) for line in FAMILY.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("record", WORKED, ids=lambda record: record["mode"])
def test_a_worked_hand_replays_as_expected(record):
    hand, expect = replay({**record, "actions": []}), record["expect"]
    for word, legal in zip(record["actions"], expect["legal"], strict=True):
        assert sorted(map(str, legal_actions(hand))) == sorted(legal)
        hand = apply(hand, parse_action(word, hand.trumps))
    assert list(hand.points) == expect["points"]
    assert list(result(hand).winners) == expect["winners"]
    assert list(result(hand).score) == expect.get("score", [])
    written = to_record(hand)
    assert written.pop("rules", {}) == {rule: True for rule, on in record.get("rules", {}).items() if on}
    assert written == {key: value for key, value in record.items() if key not in ("rules", "expect", "shows")}
