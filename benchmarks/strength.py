"""How often a computer player wins on duplicate deals, and what its moves cost.

python -m benchmarks.strength                       the expert against `normal`, at every table
python -m benchmarks.strength --against ismcts --tables habanero classic
python -m benchmarks.strength --player normal --against random
"""

import argparse
from functools import partial
from math import ceil
from statistics import fmean, median

from rich.console import Console
from rich.progress import track

from benchmarks import rivals
from engine.modes import Mode
from engine.players import Level
from tests.rigs.duels import Player, Timed, at_level, duplicate, interval, percent

TABLES = {
    f"{mode}{players if len(mode.player_counts) > 1 else ''}": (mode, players)
    for mode in Mode
    for players in mode.player_counts
}
RIVALS: dict[str, Player] = {"random": rivals.at_random, "greedy": rivals.greedy}


def player_named(name: str, effort: float = 1.0) -> Player:
    return RIVALS.get(name) or at_level(Level(name), effort)


def measure(table: str, options: argparse.Namespace, console: Console) -> None:
    mode, players = TABLES[table]
    ours, normal = Timed(player_named(options.player, options.effort)), player_named("normal")
    search = None
    if options.against == "ismcts":
        from benchmarks.ismcts import Ismcts  # OpenSpiel is optional

        duplicate(mode, players, ours, normal, "warm-up")
        search = Ismcts(0, options.exploration, learnt=options.playouts == "learnt")
    theirs = Timed(search or player_named(options.against))

    rules = mode.rules(players)
    sides, wins, usual = rules.sides, [], []
    for number in track(range(ceil(options.hands / sides)), table, console=console, transient=True):
        if search:
            search.seconds = options.seconds or fmean(ours.seconds)
        play = partial(duplicate, mode, players, theirs=theirs, seed=f"{options.seed} {number}")
        wins.append(play(ours))
        if sides > 2 and not rules.auction and options.player != "normal":
            usual.append(play(normal))

    hands = sides * len(wins)
    outcome = f"scores {interval(wins)} a hand in" if rules.auction else f"wins {percent(wins)} % of"
    unit = "games" if rules.to_101 else "hands"
    print(f"{table}: {options.player} {outcome} {hands} {unit} against {options.against}")
    if usual:
        gains = [won - other for won, other in zip(wins, usual, strict=True)]
        print(f"  normal in the same seat wins {percent(usual)} %, a gap of {percent(gains)} points")
    print(f"  {_cost(options.player, ours)}\n  {_cost(options.against, theirs)}", flush=True)
    if search:
        print(f"  ismcts ran {search.simulations / len(theirs.seconds):.0f} simulations a choice", flush=True)


def _cost(name: str, timed: Timed) -> str:
    middle, mean, worst = (1000 * figure(timed.seconds) for figure in (median, fmean, max))
    return f"{name}, CPU a choice: median {middle:.2f} ms, mean {mean:.2f} ms, worst {worst:.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    names = [*map(str, Level), *RIVALS]
    parser.add_argument("--player", choices=names, default="expert")
    parser.add_argument("--against", choices=[*names, "ismcts"], default="normal")
    parser.add_argument("--tables", choices=list(TABLES), nargs="+", default=list(TABLES))
    parser.add_argument("--hands", type=int, default=1000, help="at each table")
    parser.add_argument("--effort", type=float, default=1.0, help="the expert's")
    parser.add_argument("--seconds", type=float, help="ISMCTS's CPU a choice; by default the player's mean")
    parser.add_argument("--exploration", type=float, default=0.7, help="ISMCTS's UCT constant")
    parser.add_argument("--playouts", choices=["random", "learnt"], default="learnt", help="ISMCTS's")
    parser.add_argument("--seed", default="0")
    options = parser.parse_args()
    if options.hands < 8:
        parser.error("an interval needs at least 8 hands")
    if options.against == "ismcts" and any(
        TABLES[t][0].rules().auction or TABLES[t][0].rules().last_chance for t in options.tables
    ):
        parser.error(
            "ismcts knows no auction and no last chance: leave subastado and guinote out of --tables"
        )
    for table in options.tables:
        measure(table, options, Console(stderr=True))


if __name__ == "__main__":
    main()
