"""Where computer players think. A search never runs on the event loop."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar

from bot.runtime.alarm import Passing
from bot.runtime.workers.worker import JobFailed, Worker, WorkerDown
from engine.actions import Action
from engine.players import Level, choose
from engine.players.teaching import Hint, Slip, chances, costliest, costs, hint
from engine.view import View

log = logging.getLogger(__name__)

Found = TypeVar("Found")

_LEAST_EFFORT = 0.01


class NoAnswer(Passing):
    """The worker is too busy, or it failed."""


class Limits(NamedTuple):
    """In real seconds, whatever the tables' clock says: they measure a real process."""

    queue: int  # searches at once, the one that runs included
    wait: float  # for its turn
    search: float  # after this the worker counts as hung
    niceness: int


MOVES = Limits(queue=64, wait=2.0, search=5.0, niceness=5)
REVIEWS = Limits(queue=4, wait=6.0, search=30.0, niceness=15)


class Searcher:
    """Takes searches in turn to one worker."""

    def __init__(self, rng: Random, limits: Limits) -> None:
        self._rng, self._limits = rng, limits
        self._worker = Worker("the expert", niceness=limits.niceness, patience=limits.search)
        self._turn, self._steady_turn = asyncio.Lock(), asyncio.Lock()
        self._searches = 0

    async def run(self, search: Callable[..., Found], *arguments: object) -> Found:
        """`search(*arguments, rng, effort=...)`, with less effort the more are waiting. Raises NoAnswer."""
        job = partial(search, *arguments, Random(self._rng.getrandbits(64)))
        return await self.run_or_refuse(lambda: partial(job, effort=max(_LEAST_EFFORT, 1 / self._searches)))

    async def run_or_refuse(self, make_job: Callable[[], Callable[[], Found]]) -> Found:
        """Make the job when its turn comes, and run it. Raises NoAnswer if too many wait, or for too long."""
        if self._searches >= self._limits.queue:
            raise NoAnswer
        self._searches += 1
        try:
            return await self._in_turn(make_job)
        except TimeoutError:
            raise NoAnswer from None
        finally:
            self._searches -= 1

    async def steady(self, job: Callable[[], Found]) -> Found:
        """As it is given, however long its turn takes. Raises NoAnswer if the worker fails."""
        # One at a time in the queue, so that the other searches never wait behind more than one.
        async with self._steady_turn, self._turn:
            return await self._do(job)

    async def close(self) -> None:
        await self._worker.close()

    async def _in_turn(self, make_job: Callable[[], Callable[[], Found]]) -> Found:
        await asyncio.sleep(0)  # so that searches which arrive together are all counted
        async with asyncio.timeout(self._limits.wait):
            await self._turn.acquire()
        try:
            return await self._do(make_job())
        finally:
            self._turn.release()

    async def _do(self, job: Callable[[], Found]) -> Found:
        try:
            return await self._worker.do(job)
        except WorkerDown:
            raise NoAnswer from None
        except JobFailed as fault:
            log.error("A search failed:\n%s", fault)
            raise NoAnswer from None


class Thinker:
    def __init__(self, rng: Random, *, moves: Limits = MOVES, reviews: Limits = REVIEWS) -> None:
        self._rng = rng
        self._moves = Searcher(rng, moves)
        # A review takes seconds, so it has a process of its own, where no table waits behind it.
        self._reviews = Searcher(rng, reviews)

    async def move(self, view: View, level: Level) -> Action:
        """Never fails, and never holds up the event loop."""
        if level in (Level.EASY, Level.NORMAL):
            return choose(view, level, self._rng)
        # A forced card waits its turn too: a quick answer would give the hand away.
        try:
            if level is Level.STRONG:  # it does not search, so there is no effort to lower
                return await self.steady(partial(choose, view, level, Random(0)))
            return await self._moves.run(choose, view, level)
        except NoAnswer:
            return choose(view, Level.NORMAL, self._rng)

    async def steady(self, job: Callable[[], Found]) -> Found:
        """For play that must not depend on the load: a job about as long as a move. Raises NoAnswer."""
        return await self._moves.steady(job)

    async def hint(self, view: View) -> Hint:
        """Raises NoAnswer."""
        return await self._moves.run(hint, view)

    # Reviews always get their full effort, so that their figures do not depend on the load.

    async def costliest(self, decisions: Sequence[tuple[View, Action]]) -> tuple[Slip, ...]:
        """One seat's slips in a hand, costliest first. Raises NoAnswer."""
        return await self._reviews.run_or_refuse(lambda: partial(costliest, decisions))

    async def costs(self, choices: Sequence[tuple[View, Action, Action]]) -> tuple[float, ...]:
        """For each view, action played and other action: the chance that the other adds. Raises NoAnswer."""
        return await self._reviews.run_or_refuse(lambda: partial(costs, choices))

    async def chances(self, views: Sequence[View]) -> tuple[float, ...]:
        """The seat's chance of winning in each view. Raises NoAnswer."""
        return await self._reviews.run_or_refuse(lambda: partial(chances, views))

    async def close(self) -> None:
        await asyncio.gather(self._moves.close(), self._reviews.close())
