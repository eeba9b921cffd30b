"""What the expert costs the running bot: its first move, a review, and its two processes' memory.

python -m benchmarks.thinking
"""

import asyncio
import sys
from random import Random
from time import perf_counter

import psutil

from bot.runtime.thinking import MOVES, REVIEWS, Thinker
from engine.actions import Action
from engine.hand import apply
from engine.modes import Mode
from engine.players import Level, choose
from engine.state import Hand, shuffle_and_deal
from engine.view import View, view_of


def decisions(mode: Mode, players: int) -> list[tuple[View, Action]]:
    """Seat 0's, in a hand that `easy` plays against `normal`."""
    rng, made = Random(1), []
    hand = Hand.start(shuffle_and_deal(mode, players, 0, rng))
    while hand.turn is not None:
        view = view_of(hand, hand.turn)
        action = choose(view, Level.NORMAL if hand.turn else Level.EASY, rng)
        made += [(view, action)] * (hand.turn == 0)
        hand = apply(hand, action)
    return made


def workers_cpu() -> float:
    return sum(sum(worker.cpu_times()[:2]) for worker in psutil.Process().children())


async def measure() -> None:
    hands = [decisions(mode, players) for mode in Mode for players in mode.player_counts]
    thinker = Thinker(Random(0), moves=MOVES._replace(search=60), reviews=REVIEWS._replace(search=120))
    start = perf_counter()
    await thinker.move(hands[0][0][0], Level.EXPERT)
    print(f"first move, from a cold start: {perf_counter() - start:.2f} s, {workers_cpu():.2f} s of CPU")
    reviews = []
    for hand in hands:
        for view, _ in hand[:3]:
            await thinker.move(view, Level.EXPERT)
        before = workers_cpu()
        await thinker.costliest(hand)
        await thinker.chances([view for view, _ in hand])
        reviews.append(workers_cpu() - before)
    print(f"a review with its plot: {min(reviews):.1f} to {max(reviews):.1f} s of CPU")
    sizes = [f"{worker.memory_info().rss / 1e6:.0f} MB" for worker in psutil.Process().children()]
    print(f"resident after every game, for moves and for reviews: {', '.join(sizes)}")
    print(f"the bot's own process has loaded the networks: {'engine.players.learnt' in sys.modules}")
    await thinker.close()


if __name__ == "__main__":
    asyncio.run(measure())
