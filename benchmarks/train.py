"""Learn the expert's habits from self-play: `python -m benchmarks.train MODE PLAYERS HANDS`.

At each decision every legal card is played out on the same deal, and the table entries behind each card
move towards how much better or worse than the others it did. No other player takes part.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from engine.modes import Mode
from engine.players import habits as habit
from engine.players.bits import each, mask
from engine.players.memory import recall
from engine.players.position import Position, pile_of
from engine.state import Hand, shuffle_and_deal
from engine.view import view_of

LEARNT = Path(habit.__file__).with_name("learnt")
ROUNDS = 100  # the tables are averaged over the later rounds, which cancels most of their noise
AVERAGED = 60
FIRST_STEP, LAST_STEP = 0.006, 0.001
EXPLORATION = 0.08


def blank() -> habit.Habits:
    def zeros(shape: tuple[int, ...]) -> list[Any]:
        return [zeros(shape[1:]) if shape[1:] else 0.0 for _ in range(shape[0])]

    return [[[zeros(shape) for shape in habit.TABLE_SHAPES] for _ in range(2)] for _ in range(habit.ROLES)]


def rows(tables: list[Any]) -> Iterator[list[float]]:
    if isinstance(tables[0], list):
        for table in tables:
            yield from rows(table)
    else:
        yield tables


def fresh_position(mode: Mode, players: int, rng: Random) -> Position:
    hand = Hand.start(shuffle_and_deal(mode, players, 0, rng))
    view = view_of(hand, 0)
    return Position(view, recall(view)).dealt([mask(held) for held in hand.held], pile_of(hand.stock))


def reward(position: Position, seat: int) -> float:
    """In points. Where the most points win, the margin is a steadier teacher than the win."""
    if position.middle_loses or position.tute_caller >= 0:
        return 50 if position.won(seat) else -50
    return max(-90, min(position.margin(seat), 90))


def learn_from(position: Position, habits: habit.Habits, step: float, rng: Random) -> None:
    while position.live:
        if position.may_call:
            habit.make_calls(position)
            if not position.live:
                return
        card = legal = position.cards()
        if legal & (legal - 1):
            trace: dict[int, habit.Entries] = {}
            card = habit.favourite(position, legal, habits, trace)
            _correct(position, trace, habits, step)
            if rng.random() < EXPLORATION:
                card = rng.choice(each(legal))
        position.play(card)


def _correct(position: Position, trace: dict[int, habit.Entries], habits: habit.Habits, step: float) -> None:
    errors = []
    for card, entries in trace.items():
        trial = position.copy()
        trial.play(card)
        habit.play_out(trial, habits)
        errors.append(reward(trial, position.turn) - sum([row[column] for row, column in entries]))
    common = sum(errors) / len(errors)
    for error, entries in zip(errors, trace.values(), strict=True):
        for row, column in entries:
            row[column] += step * (error - common)


def train(mode: Mode, players: int, hands: int, rng: Random) -> habit.Habits:
    habits, average = blank(), blank()
    for done in range(ROUNDS):
        step = max(LAST_STEP, FIRST_STEP * (1 - done / (ROUNDS - AVERAGED)))
        for _ in range(hands // ROUNDS):
            learn_from(fresh_position(mode, players, rng), habits, step, rng)
        if done >= ROUNDS - AVERAGED:
            for total, row in zip(rows(average), rows(habits), strict=True):
                total[:] = [sum_ + entry / AVERAGED for sum_, entry in zip(total, row, strict=True)]
    for row in rows(average):
        row[:] = [round(entry, 2) or 0 for entry in row]
    return average


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "mode", type=Mode, choices=[mode for mode in Mode if habit.habits_name(mode.rules()).startswith(mode)]
    )
    parser.add_argument("players", type=int)
    parser.add_argument("hands", type=int)
    options = parser.parse_args()
    if options.players not in options.mode.player_counts or options.hands < ROUNDS:
        parser.error(f"give a number of players that {options.mode} allows, and at least {ROUNDS} hands")
    habits = train(options.mode, options.players, options.hands, Random(0))
    path = LEARNT / f"{options.mode}-{options.players}.json"
    path.write_text(json.dumps(habits, separators=(",", ":")) + "\n", encoding="ascii")
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
