"""The slips that the review finds in a computer player's hands, by kind, and how often it risks a 3.

python -m benchmarks.slips --tables classic --hands 2000
python -m benchmarks.slips --player easy --effort 0.2
python -m benchmarks.slips --revision cdcdddb       the player of that commit, judged by today's review
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from contextlib import nullcontext
from random import Random

from rich.console import Console
from rich.progress import track

from benchmarks import outsiders
from benchmarks.strength import TABLES
from engine.actions import Action
from engine.hand import apply
from engine.players import Level
from engine.players.memory import recall
from engine.players.situation import Situation
from engine.players.teaching import costliest
from engine.state import Hand, shuffle_and_deal
from engine.view import View, view_of
from tests.rigs.duels import Outsider, Player, at_level, interval, played_out

Decision = tuple[View, Action]


def decisions(ended: Hand) -> Iterator[Decision]:
    """Every seat's, where it had a choice."""
    hand = Hand.start(ended.deal)
    for seat, action, _ in ended.moves:
        if len((view := view_of(hand, seat)).legal) > 1:
            yield view, action
        after = apply(hand, action)
        assert isinstance(after, Hand)
        hand = after


def threes_risked(made: list[Decision]) -> Iterator[bool]:
    """For each time that a 3 could follow under an unseen as, or a cheaper card instead: whether it did."""
    for view, action in made:
        if view.trick:
            s = Situation(view, recall(view))
            threes = [card for card in s.cards if s.risks_three(card)]
            if threes and not all(map(s.is_big, s.cards)):
                yield action in threes


def measure(table: str, player: Player | Outsider, options: argparse.Namespace) -> None:
    """One seat of each hand is reviewed, each in turn. The 3s are counted in all seats."""
    mode, players = TABLES[table]
    counts, losses, risked, kinds = [], [], list[bool](), defaultdict[str, list[float]](list)
    for number in track(range(options.hands), table, console=Console(stderr=True)):
        seed = f"{options.seed} {number}"
        start = Hand.start(shuffle_and_deal(mode, players, 0, Random(seed)))
        made = list(decisions(played_out(start, [player] * players, seed)))
        slips = costliest([d for d in made if d[0].seat == number % players], effort=options.effort)
        counts.append(len(slips))
        losses.append(sum(slip.cost for slip in slips))
        for slip in slips:
            kinds[slip.kind].append(slip.cost)
        risked += threes_risked(made)
    print(
        f"{table}: {interval(counts, 100)} slips in 100 hands, costing {interval(losses, 100)} points a hand"
    )
    print(f"  risked the 3 in {sum(risked)} of {len(risked)} chances")
    dearest = sorted(kinds.items(), key=lambda kind: -sum(kind[1]))
    by_kind = (f"{kind} {len(costs)} ({100 * sum(costs) / options.hands:.2f})" for kind, costs in dearest)
    print("  slips (and points a hand):", ", ".join(by_kind), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--player", type=Level, choices=list(Level), default=Level.NORMAL)
    parser.add_argument("--revision", help="the player of this commit, through its `tute suggest`")
    parser.add_argument("--tables", choices=list(TABLES), nargs="+", default=list(TABLES))
    parser.add_argument("--hands", type=int, default=1000, help="at each table")
    parser.add_argument("--effort", type=float, default=1.0, help="the review's")
    parser.add_argument("--seed", default="0")
    options = parser.parse_args()
    if options.hands < 2:
        parser.error("an interval needs at least 2 hands")
    level = options.player
    players = (
        outsiders.by_revision(options.revision, level) if options.revision else nullcontext(at_level(level))
    )
    try:
        with players as player:
            for table in options.tables:
                measure(table, player, options)
    except outsiders.NoAnswer as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
