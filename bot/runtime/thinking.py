"""Where computer players think. A search never runs on the event loop."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar

from bot.runtime.errors import TransientError
from bot.runtime.tasks import current_work
from bot.runtime.workers.worker import JobFailed, Worker, WorkerDown
from engine.actions import Action
from engine.players import Level, choose
from engine.players.teaching import Hint, Slip, chances, costliest, costs, hint
from engine.view import View

log = logging.getLogger(__name__)

Found = TypeVar("Found")

_LEAST_EFFORT = 0.01


class NoAnswer(TransientError):
    """The worker is too busy, or it failed."""


class Limits(NamedTuple):
    """A worker's limits. Times are real seconds, whatever the tables' clock says."""

    queue: int  # searches at once, the one that runs included
    wait: float  # the longest that a search waits for its turn
    search: float  # after this the worker counts as hung
    niceness: int


MOVES = Limits(queue=64, wait=2.0, search=5.0, niceness=5)
REVIEWS = Limits(queue=4, wait=6.0, search=30.0, niceness=15)


class Searcher:
    """Queues searches for one worker."""

    def __init__(self, rng: Random, limits: Limits) -> None:
        self._rng, self._limits = rng, limits
        self._worker = Worker("the expert", niceness=limits.niceness, timeout=limits.search)
        self._turn, self._full_effort_turn = asyncio.Lock(), asyncio.Lock()
        self._searches = 0

    async def run(self, search: Callable[..., Found], *arguments: object) -> Found:
        """Run `search(*arguments, rng, effort=...)`, with less effort the more wait. Raises NoAnswer."""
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

    async def run_in_full(self, job: Callable[[], Found]) -> Found:
        """Run a search at full effort, even when others are waiting. Raises NoAnswer."""
        # One at a time in the queue, so that the other searches never wait behind more than one.
        async with self._full_effort_turn, self._turn:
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
            return await self._worker.run(job)
        except WorkerDown:
            raise NoAnswer from None
        except JobFailed as fault:
            log.error("%s: a search failed:\n%s", current_work(), fault)
            raise NoAnswer from None


class Thinker:
    """Runs the computer players. Every method but `move` raises NoAnswer if its worker can't."""

    def __init__(self, rng: Random, *, moves: Limits = MOVES, reviews: Limits = REVIEWS) -> None:
        self._rng = rng
        self._moves = Searcher(rng, moves)
        # A review takes seconds, so it has a process of its own, where no table waits behind it.
        self._reviews = Searcher(rng, reviews)

    async def move(self, view: View, level: Level) -> Action:
        """Choose a computer's move. If the worker does not answer, `normal` moves for it."""
        if level in (Level.EASY, Level.NORMAL):
            return choose(view, level, self._rng)
        # A forced card waits its turn too: a quick answer would give the hand away.
        try:
            if level is Level.STRONG:  # it does not search, so there is no effort to lower
                return await self.run_in_full(partial(choose, view, level, Random(0)))
            return await self._moves.run(choose, view, level)
        except NoAnswer:
            return choose(view, Level.NORMAL, self._rng)

    async def run_in_full(self, job: Callable[[], Found]) -> Found:
        """Run a search about as long as a move, whose result can't depend on the load. Raises NoAnswer."""
        return await self._moves.run_in_full(job)

    async def hint(self, view: View) -> Hint:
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
