"""`tute replay` and `tute suggest`: one answer for each record, sent as soon as it is known."""

import json
from collections.abc import Callable
from random import Random

from adapters.cli.narration import advice, story
from adapters.cli.recordfiles import answer_each
from engine.hand import legal_actions
from engine.luck import luck_for
from engine.players import Level, choose
from engine.players.reasons import why
from engine.record import RecordError, replay
from engine.result import result
from engine.state import Hand
from engine.view import view_of


def replay_all(file: str, *, as_json: bool) -> bool:
    """Replay each record. Returns whether all were good."""
    return _answer_each(file, _position if as_json else story, as_json=as_json)


def suggest_all(file: str, level: Level, seed: int | None, *, as_json: bool) -> bool:
    def suggest(hand: Hand) -> str:
        if hand.turn is None:
            raise RecordError("actions: the hand is over, so there is nothing to suggest")
        view = view_of(hand, hand.turn)
        action = choose(view, level, Random() if seed is None else luck_for(view, seed))
        return (
            json.dumps({"action": str(action), "why": why(view, action)}) if as_json else advice(hand, action)
        )

    return _answer_each(file, suggest, as_json=as_json)


def _position(hand: Hand) -> str:
    outcome = result(hand)
    position = {
        "turn": hand.turn,
        "legal": [str(action) for action in legal_actions(hand)],
        "points": hand.points,
        "winners": outcome.winners if outcome else None,
    }
    if hand.rules.auction:
        position["score"] = outcome.score if outcome else None
    return json.dumps(position)


def _answer_each(file: str, answer: Callable[[Hand], str], *, as_json: bool) -> bool:
    return answer_each(file, lambda record: answer(replay(record)), as_json=as_json)
