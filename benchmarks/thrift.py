"""How often the expert gives up an as or a 3 where a worthless card does exactly as well.

python -m benchmarks.thrift
python -m benchmarks.thrift --revision a471bfd --modes habanero

The endings are those of games for two between `normal`s, solved by plain minimax over the engine.
"""

import argparse
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import count, islice
from random import Random

from benchmarks.outsiders import by_revision
from engine.cards import Card
from engine.hand import apply, legal_actions
from engine.modes import Mode
from engine.players import Level, choose
from engine.result import result
from engine.state import Hand, shuffle_and_deal
from engine.view import view_of
from tests.rigs.duels import Outsider

MOST_CARDS = 7  # in both hands


def by_force(hand: Hand, seat: int) -> tuple[int, int]:
    """The win, and then the margin."""
    if ended := result(hand):
        won = (seat in ended.winners) - (1 - seat in ended.winners)
        return won, hand.points[seat] - hand.points[1 - seat]
    outcomes = [by_force(apply(hand, action), seat) for action in legal_actions(hand)]
    return max(outcomes) if hand.turn == seat else min(outcomes)


def tempting(hand: Hand) -> bool:
    """Whether the best cards include both a worthless one and an as or a 3."""
    legal = legal_actions(hand)
    if hand.stock or sum(map(len, hand.held)) > MOST_CARDS or not all(isinstance(a, Card) for a in legal):
        return False
    if not min(map(hand.rules.points, legal)) == 0 < 10 <= max(map(hand.rules.points, legal)):
        return False
    values = {card: by_force(apply(hand, card), hand.turn) for card in legal}
    best = [hand.rules.points(card) for card in legal if values[card] == max(values.values())]
    return min(best) == 0 and max(best) >= 10


def endings(mode: Mode) -> Iterator[Hand]:
    for rng in map(Random, count()):
        hand = Hand.start(shuffle_and_deal(mode, 2, 0, rng))
        while hand.turn is not None:
            if tempting(hand):
                yield hand
            hand = apply(hand, choose(view_of(hand, hand.turn), Level.NORMAL, rng))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for_two = [mode for mode in Mode if 2 in mode.player_counts]
    parser.add_argument("--modes", type=Mode, choices=for_two, nargs="+", default=for_two)
    parser.add_argument("--endings", type=int, default=100, help="of each game")
    parser.add_argument("--revision", help="ask the expert of this commit")
    options = parser.parse_args()
    todays = Outsider(lambda hand: choose(view_of(hand, hand.turn), Level.EXPERT, Random(0)))
    with by_revision(options.revision) if options.revision else nullcontext(todays) as expert:
        for mode in options.modes:
            asked = islice(endings(mode), options.endings)
            spent = sum(hand.rules.points(expert.ask(hand)) >= 10 for hand in asked)
            print(f"{mode}: an as or a 3 in {spent} of {options.endings} endings", flush=True)


if __name__ == "__main__":
    main()
