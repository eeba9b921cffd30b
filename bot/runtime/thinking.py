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
from engine.players.teaching import Hint, Slip, chances, costliest, hint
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
        if self._searches >= self._limits.queue:
            raise NoAnswer
        self._searches += 1
        try:
            return await self._in_turn(partial(search, *arguments, Random(self._rng.getrandbits(64))))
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

    async def _in_turn(self, search: Callable[..., Found]) -> Found:
        await asyncio.sleep(0)  # so that searches which arrive together are all counted
        async with asyncio.timeout(self._limits.wait):
            await self._turn.acquire()
        try:
            return await self._do(partial(search, effort=max(_LEAST_EFFORT, 1 / self._searches)))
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
        if level is not Level.EXPERT:
            return choose(view, level, self._rng)
        # A forced card waits its turn too: a quick answer would give the hand away.
        try:
            return await self._moves.run(choose, view, level)
        except NoAnswer:
            return choose(view, Level.NORMAL, self._rng)

    async def steady(self, job: Callable[[], Found]) -> Found:
        """For play that must not depend on the load: a job about as long as a move. Raises NoAnswer."""
        return await self._moves.steady(job)

    async def hint(self, view: View) -> Hint:
        """Raises NoAnswer."""
        return await self._moves.run(hint, view)

    async def costliest(self, decisions: Sequence[tuple[View, Action]]) -> tuple[Slip, ...]:
        """Raises NoAnswer."""
        return await self._reviews.run(costliest, decisions)

    async def chances(self, views: Sequence[View]) -> tuple[float, ...]:
        """Raises NoAnswer."""
        return await self._reviews.run(chances, views)

    async def close(self) -> None:
        await asyncio.gather(self._moves.close(), self._reviews.close())
