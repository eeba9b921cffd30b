"""How often a computer player wins on duplicate deals, and what its moves cost.

python -m benchmarks.strength                       the expert against `normal`, at every table
python -m benchmarks.strength --revision a471bfd --tables habanero --hands 2000 --keep match.jsonl
python -m benchmarks.strength --command "tute suggest - --json --level easy" --tables brisca2
python -m benchmarks.strength --against ismcts --tables habanero classic
python -m benchmarks.strength --player normal --against random
"""

import argparse
import json
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from math import ceil
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from rich.console import Console
from rich.progress import track

from benchmarks import outsiders, rivals
from engine.actions import Action
from engine.cards import Card
from engine.modes import Mode
from engine.players import Level
from engine.players.reasons import why
from engine.rules import HouseRule
from engine.view import View
from tests.rigs.duels import Outsider, Player, Timed, at_level, duplicate, interval, percent

TABLES = {
    f"{mode}{players if len(mode.player_counts) > 1 else ''}": (mode, players)
    for mode in Mode
    for players in mode.player_counts
}
RIVALS: dict[str, Player] = {"random": rivals.at_random, "greedy": rivals.greedy}


class Played(NamedTuple):
    """One deal, from every side."""

    won: float  # the share, or with an auction the mean score
    usual: float | None  # the same for `normal` in the player's seat, where an even result is not a half
    seconds: list[float]  # of CPU, for each of the player's choices
    explained: Sequence[tuple[bool, bool]] = ()  # for each: whether it is a lead, and whether it has a reason


def player_named(name: str, effort: float = 1.0) -> Player:
    return RIVALS.get(name) or at_level(Level(name), effort)


def rival_for(options: argparse.Namespace) -> AbstractContextManager[Player | Outsider]:
    if options.revision:
        return outsiders.by_revision(options.revision)
    if options.command:
        return outsiders.by_command(options.command)
    if options.against == "ismcts":
        from benchmarks.ismcts import Ismcts  # OpenSpiel is optional

        return nullcontext(Ismcts(options.seconds, options.exploration, options.playouts == "thumb"))
    return nullcontext(player_named(options.against))


def play(table: str, theirs: Player | Outsider, seed: str, options: argparse.Namespace) -> Played:
    mode, players = TABLES[table]
    rules, ours = mode.rules(players), Timed(player_named(options.player, options.effort))
    explained = []

    def explaining(view: View, rng: Random) -> Action:
        action = ours(view, rng)
        if len(view.legal) > 1:
            explained.append((isinstance(action, Card) and not view.trick, why(view, action) is not None))
        return action

    against_them = partial(duplicate, mode, players, theirs=theirs, seed=seed, house=options.house)
    compared = rules.sides > 2 and not rules.auction and options.player != "normal"
    won, usual = against_them(explaining), against_them(player_named("normal")) if compared else None
    return Played(won, usual, [round(seconds, 5) for seconds in ours.seconds], explained)


def measure(table: str, theirs: Player | Outsider, options: argparse.Namespace) -> None:
    mode, players = TABLES[table]
    rules, rival = mode.rules(players, house=options.house), options.revision or options.command
    match = " ".join([table, *options.house, options.player, str(options.effort), rival or options.against])
    kept, deals = _kept(options.keep), []
    for number in track(range(ceil(options.hands / rules.sides)), table, console=Console(stderr=True)):
        seed = f"{options.seed} {number}"
        if (deal := kept.get((match, seed))) is None:
            deal = play(table, theirs, seed, options)
            if options.keep:
                with options.keep.open("a", encoding="utf-8") as file:
                    print(json.dumps([match, seed, *deal]), file=file)
        deals.append(deal)

    wins, usual = [deal.won for deal in deals], [deal.usual for deal in deals if deal.usual is not None]
    outcome = f"scores {interval(wins)} a hand in" if rules.auction else f"wins {percent(wins)} % of"
    length = f"{rules.sides * len(wins)} {'games' if rules.to_101 else 'hands'}"
    print(f"{table}: {options.player} {outcome} {length} against {rival or options.against}")
    if usual:
        gains = [won - other for won, other in zip(wins, usual, strict=True)]
        print(f"  normal in the same seat wins {percent(usual)} %, a gap of {percent(gains)} points")
    explained = [choice for deal in deals for choice in deal.explained]
    if leads := [reason for lead, reason in explained if lead]:
        reasons = [reason for _, reason in explained]
        print(f"  a reason for {fmean(reasons):.1%} of its choices, and {fmean(leads):.1%} of its leads")
    seconds = [choice for deal in deals for choice in deal.seconds]
    middle, mean, worst = (1000 * figure(seconds) for figure in (median, fmean, max))
    print(f"  CPU a choice: median {middle:.1f} ms, mean {mean:.1f} ms, worst {worst:.1f} ms", flush=True)


def _kept(path: Path | None) -> dict[tuple[str, str], Played]:
    lines = path.read_text(encoding="utf-8").splitlines() if path and path.exists() else []
    return {(match, seed): Played(*played) for match, seed, *played in map(json.loads, lines)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    names = [*map(str, Level), *RIVALS]
    parser.add_argument("--player", choices=names, default="expert")
    rival = parser.add_mutually_exclusive_group()
    rival.add_argument("--against", choices=[*names, "ismcts"], default="normal")
    rival.add_argument("--revision", help="against the expert of this commit, through its `tute suggest`")
    rival.add_argument("--command", help="against a program that answers as `tute suggest - --json` does")
    parser.add_argument("--tables", choices=list(TABLES), nargs="+", default=list(TABLES))
    parser.add_argument("--house", choices=list(map(str, HouseRule)), nargs="+", default=[])
    parser.add_argument("--hands", type=int, default=1000, help="at each table")
    parser.add_argument("--keep", type=Path, help="a file of results, to resume or extend a match from")
    parser.add_argument("--effort", type=float, default=1.0, help="the expert's")
    parser.add_argument("--seconds", type=float, default=0.03, help="ISMCTS's CPU a choice")
    parser.add_argument("--exploration", type=float, default=0.7, help="ISMCTS's UCT constant")
    parser.add_argument("--playouts", choices=["random", "thumb"], default="thumb", help="ISMCTS's")
    parser.add_argument("--seed", default="0")
    options = parser.parse_args()
    if options.hands < 8:
        parser.error("an interval needs at least 8 hands")
    for mode, players in map(TABLES.__getitem__, options.tables):
        try:
            rules = mode.rules(players, house=options.house)
        except ValueError as error:
            parser.error(str(error))
        if options.against == "ismcts" and (rules.auction or rules.last_chance):
            parser.error(f"ismcts knows no auction and no last chance: leave {mode} out of --tables")
    try:
        with rival_for(options) as theirs:
            for table in options.tables:
                measure(table, theirs, options)
    except outsiders.NoAnswer as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
