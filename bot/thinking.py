"""Where computer players think. A search never runs on the event loop."""

import asyncio
import contextlib
import logging
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

from bot import thinking_worker
from bot.thinking_worker import HEADER, frame
from engine.actions import Action
from engine.players import Level, choose
from engine.players.teaching import Hint, Slip, costliest, hint
from engine.view import View

log = logging.getLogger(__name__)

Found = TypeVar("Found")

_LEAST_EFFORT = 0.02
_FAILURES_BEFORE_REST, _REST_SECONDS = 3, 30.0


class NoAnswer(Exception):
    """The worker is too busy, or it failed."""


class Limits(NamedTuple):
    """In real seconds, whatever the tables' clock says: they measure a real process."""

    queue: int  # searches at once, the one that runs included
    wait: float  # for its turn
    search: float  # after this the worker counts as hung
    niceness: int


MOVES = Limits(queue=64, wait=2.0, search=5.0, niceness=5)
REVIEWS = Limits(queue=4, wait=6.0, search=30.0, niceness=15)


class Worker:
    """One process, started on first use and replaced when it fails. It takes searches in turn."""

    def __init__(self, rng: Random, limits: Limits) -> None:
        self._rng, self._limits = rng, limits
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()
        self._searches: set[asyncio.Task[Any]] = set()
        self._failures = 0
        self._rests_until = 0.0
        self._closed = False

    async def run(self, search: Callable[..., Found], *arguments: object) -> Found:
        """`search(*arguments, rng, effort=...)`, with less effort the more are waiting. Raises NoAnswer."""
        if self._closed or len(self._searches) >= self._limits.queue:
            raise NoAnswer
        # A task of its own, so that a caller who gives up leaves no half-read answer in the pipe.
        task = asyncio.create_task(self._in_turn(search, arguments, self._rng.getrandbits(64)))
        self._searches.add(task)
        task.add_done_callback(self._searches.discard)
        await asyncio.wait([task])
        if task.cancelled() or not task.result():
            raise NoAnswer
        found: Found = task.result()[0]
        return found

    async def close(self) -> None:
        self._closed = True
        for task in self._searches:
            task.cancel()
        await asyncio.gather(*self._searches, return_exceptions=True)
        await self._stop()

    async def _in_turn(self, search: object, arguments: object, seed: int) -> tuple[Any, ...]:
        """What was found, alone in a tuple; an empty one if nothing was."""
        try:
            async with asyncio.timeout(self._limits.wait):
                await self._turn.acquire()
        except TimeoutError:
            return ()
        try:
            if asyncio.get_running_loop().time() < self._rests_until:
                return ()
            effort = max(_LEAST_EFFORT, 1 / len(self._searches))
            async with asyncio.timeout(self._limits.search):
                found, fault = await self._exchange(frame((search, arguments, seed, effort)))
        except (OSError, EOFError, pickle.UnpicklingError) as error:  # a time-out is an OSError too
            await self._give_up(error)
            return ()
        finally:
            self._turn.release()
        self._failures = 0
        if fault:
            log.error("A search failed:\n%s", fault)
            return ()
        return (found,)

    async def _exchange(self, job: bytes) -> Any:
        if self._process is None or self._process.returncode is not None:
            self._process = await _start(self._limits.niceness)
        jobs, answers = self._process.stdin, self._process.stdout
        assert jobs is not None and answers is not None
        jobs.write(job)
        await jobs.drain()
        (size,) = HEADER.unpack(await answers.readexactly(HEADER.size))
        return pickle.loads(await answers.readexactly(size))

    async def _give_up(self, error: Exception) -> None:
        log.warning("The expert's process failed (%s) and will be replaced", type(error).__name__)
        self._failures += 1
        if self._failures >= _FAILURES_BEFORE_REST:
            self._rests_until = asyncio.get_running_loop().time() + _REST_SECONDS
        await self._stop()

    async def _stop(self) -> None:
        if process := self._process:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
            self._process = None


async def _start(niceness: int) -> asyncio.subprocess.Process:
    # In a group of its own, Ctrl-C does not reach it even while it starts.
    apart: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        apart = {
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        }
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", thinking_worker.__name__, str(niceness)),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[1],
        **apart,
    )


class Thinker:
    def __init__(self, rng: Random, *, moves: Limits = MOVES, reviews: Limits = REVIEWS) -> None:
        self._rng = rng
        self._moves = Worker(rng, moves)
        # A review takes seconds, so it has a process of its own, where no table waits behind it.
        self._reviews = Worker(rng, reviews)

    async def move(self, view: View, level: Level) -> Action:
        """Never fails, and never holds up the event loop."""
        if level is not Level.EXPERT:
            return choose(view, level, self._rng)
        # A forced card waits its turn too: a quick answer would give the hand away.
        try:
            return await self._moves.run(choose, view, level)
        except NoAnswer:
            return choose(view, Level.NORMAL, self._rng)

    async def hint(self, view: View) -> Hint:
        """Raises NoAnswer."""
        return await self._moves.run(hint, view)

    async def costliest(self, decisions: Sequence[tuple[View, Action]]) -> tuple[Slip, ...]:
        """Raises NoAnswer."""
        return await self._reviews.run(costliest, decisions)

    async def close(self) -> None:
        await asyncio.gather(self._moves.close(), self._reviews.close())
