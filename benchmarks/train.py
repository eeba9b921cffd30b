"""Teach the expert a game by self-play, from its rules alone, and replace the weights that it has.

python -m benchmarks.train habanero --after habanero --hands 1500000        go on from the shipped weights
python -m benchmarks.train brisca --players 4 --hands 2000000 --afresh
python -m benchmarks.train classic --house to_101        weights of their own for tables with that house rule
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from time import process_time
from typing import NamedTuple

import numpy as np
from rich.console import Console
from rich.progress import track

from engine.modes import Mode
from engine.players.learnt.brain import WEIGHTS, Brain, file_name, one_thread
from engine.players.training.contest import edges
from engine.players.training.descent import WHOLE_UNITS
from engine.players.training.selfplay import BOLD, CAREFUL, HANDS_A_ROUND, Learner
from engine.rules import HouseRule, Rules
from tests.rigs.duels import percent


class Course(NamedTuple):
    hands: int  # more is stronger
    after: Mode | None = None  # the game, for as many players, whose weights it starts from


# Each game's first training, in this order. docs/figures.md says which of the shipped weights had more.
COURSES = {
    (Mode.HABANERO, 2): Course(700_000),
    (Mode.CLASSIC, 4): Course(600_000),
    (Mode.GUINOTE, 4): Course(250_000, Mode.CLASSIC),
    (Mode.BRISCA, 4): Course(200_000, Mode.GUINOTE),
    (Mode.BRISCA, 2): Course(120_000, Mode.HABANERO),
    (Mode.GUINOTE, 2): Course(50_000, Mode.HABANERO),
    (Mode.CABRON, 4): Course(60_000, Mode.CLASSIC),
    (Mode.CABRERO, 4): Course(120_000, Mode.CABRON),
    (Mode.CABRON, 3): Course(160_000),
    (Mode.SUBASTADO, 3): Course(100_000, Mode.CABRON),
    (Mode.CABRERO, 3): Course(120_000, Mode.CABRON),
    (Mode.BRISCA, 3): Course(80_000, Mode.CABRON),
}
_NEW_GAME = Course(500_000)
_HOUSE_HANDS = 200_000
_VARIED_EVERY = 4  # rounds, one of which has house rules
_FEWEST_UNITS = 16
_CHECKS = 10
_HANDS_A_DEAL, _HANDS_A_LAST_DEAL = 250, 50  # trained, for each deal of a check


def tables(mode: Mode, rules: Rules, rng: np.random.Generator) -> Iterator[Rules]:
    """The rules of each round. Without house rules of its own, a game is learnt with a taste of them all."""
    while True:
        yield from [rules] * (_VARIED_EVERY - 1)
        house = rules.house or [rule for rule in mode.house_rules if rng.random() < 0.6]
        yield mode.rules(rules.players, tute=bool(rng.integers(2)), house=house)


def train(mode: Mode, rules: Rules, learner: Learner, hands: int, seed: int, known: Brain | None) -> Brain:
    """With `known` weights to start from, it prints how far it has passed them, ten times along the way."""
    rounds, each = hands // HANDS_A_ROUND, tables(mode, rules, np.random.default_rng(seed))
    brain, console = Brain(learner.policy, learner.critic), Console(stderr=True)
    if known:
        learner.start_from(known)
    with one_thread():
        for done in track(range(1, rounds + 1), f"{mode} for {rules.players}", console=console):
            learner.round(next(each), (done - 1) / rounds)
            if known and done * _CHECKS // rounds > (done - 1) * _CHECKS // rounds:
                deals = hands // (_HANDS_A_LAST_DEAL if done == rounds else _HANDS_A_DEAL)
                edge = percent(edges(brain, known, rules, deals, np.random.default_rng(done)).tolist())
                console.print(f"{done * HANDS_A_ROUND:,} hands: the policy wins {edge} points more")
    return brain


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("mode", type=Mode, choices=list(Mode))
    parser.add_argument("--players", type=int, help="by default, the game's usual number")
    parser.add_argument("--house", type=HouseRule, choices=list(HouseRule), nargs="+", default=[])
    parser.add_argument("--hands", type=int, help="by default, as many as the game's first training had")
    origin = parser.add_mutually_exclusive_group()
    origin.add_argument(
        "--after", type=Mode, choices=list(Mode), help="start from that game's weights, or go on with its own"
    )
    origin.add_argument("--afresh", action="store_true", help="start from nothing")
    parser.add_argument("--units", type=int, help="of the layers that read the whole hand; see --after")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--folder", type=Path, default=WEIGHTS, help="of weights, to read and write")
    options = parser.parse_args()
    try:
        rules = options.mode.rules(options.players, house=options.house)
    except ValueError as error:
        parser.error(str(error))
    usual = COURSES.get((options.mode, rules.players), _NEW_GAME)
    course = Course(_HOUSE_HANDS, options.mode) if rules.house else usual
    hands = course.hands if options.hands is None else options.hands
    after = None if options.afresh else options.after or course.after
    if hands < HANDS_A_ROUND:
        parser.error(f"--hands must be at least {HANDS_A_ROUND}")
    if options.seed < 0:
        parser.error("--seed can't be negative")
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    path = options.folder / file_name(options.mode, rules, house=True)
    start = after and options.folder / file_name(after, rules, house=False)
    if start and not start.exists():
        parser.error(f"there is no {start} to start from: train that game first, or give --afresh")
    known = Brain.load(start) if start else None
    least = len(known.policy["whole"]) if known else _FEWEST_UNITS
    units = (least if known else WHOLE_UNITS) if options.units is None else options.units
    if units < least:
        parser.error(f"--units must be at least {least}")
    method = CAREFUL if after is options.mode else BOLD
    learner = Learner(rules, np.random.default_rng(options.seed), method, units)
    train(options.mode, rules, learner, hands, options.seed, known).save(path)
    print(f"Wrote {path}, after {hands:,} hands and {process_time() / 60:.1f} minutes of CPU")


if __name__ == "__main__":
    main()
