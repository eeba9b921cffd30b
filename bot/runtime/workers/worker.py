"""The bot's side of a worker: one process, started on first use and replaced when it fails."""

import asyncio
import contextlib
import itertools
import logging
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from bot.runtime.workers import serving
from bot.runtime.workers.serving import HEADER, PIPE_BYTES, frame

log = logging.getLogger(__name__)

T = TypeVar("T")

_FAILURES_BEFORE_PAUSE, _PAUSE_SECONDS = 3, 30.0


class WorkerDown(Exception):
    """The worker died, hung, could not start or is closed."""


class JobFailed(Exception):
    """The job itself raised. The text is its traceback, and names no card."""


class Worker:
    """Runs jobs in another process, in order. Its times are real, whatever the tables' clock says."""

    def __init__(self, name: str, *, niceness: int, timeout: float, to_start: float = 0) -> None:
        """A job with no answer in `timeout` seconds, plus `to_start` in a new process, counts as a hang."""
        self._name, self._niceness, self._timeout, self._to_start = name, niceness, timeout, to_start
        self._numbers = itertools.count()
        self._current: _Process | None = None
        self._failures = 0
        self._paused_until = 0.0
        self._closed = False

    async def run(self, job: Callable[[], T]) -> T:
        """Run the job, which must pickle, as must its result. Raises WorkerDown or JobFailed."""
        if self._closed or asyncio.get_running_loop().time() < self._paused_until:
            raise WorkerDown
        if self._current is None or self._current.over:
            self._current = _Process(self._name, self._niceness, self._failed)
        process = self._current
        try:
            async with asyncio.timeout(self._timeout + (self._to_start if process.new else 0)):
                answer = await process.ask(next(self._numbers), job)
        except TimeoutError:
            answer = None
            process.fail("it hung")
        if answer is None:
            await process.ended()
            raise WorkerDown
        self._failures, process.new = 0, False
        done: T
        done, fault = answer
        if fault:
            raise JobFailed(fault)
        return done

    async def close(self) -> None:
        self._closed = True
        if self._current:
            self._current.end()
            await self._current.ended()

    def _failed(self, why: str) -> None:
        log.warning("The process for %s failed (%s) and will be replaced", self._name, why)
        self._failures += 1
        if self._failures >= _FAILURES_BEFORE_PAUSE:
            self._paused_until = asyncio.get_running_loop().time() + _PAUSE_SECONDS


class _Process:
    """One process, from its start to its end."""

    def __init__(self, name: str, niceness: int, on_failure: Callable[[str], None]) -> None:
        self._on_failure = on_failure
        self._process: asyncio.subprocess.Process | None = None
        self._unsent: list[bytes] = []
        # By number, so that a picture can never go to someone who asked for another.
        self._waiting: dict[int, asyncio.Future[Any]] = {}
        self.new, self.over = True, False
        self._task = asyncio.create_task(self._serve(name, niceness))

    async def ask(self, number: int, job: object) -> Any:
        """Send a job. Return its result and its error, or None if the process ends first."""
        if self._process and self._process.stdin:
            self._process.stdin.write(frame(number, job))
        else:
            self._unsent.append(frame(number, job))
        answer = self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            return await answer
        finally:
            del self._waiting[number]

    def fail(self, why: str) -> None:
        if not self.over:
            self._on_failure(why)
        self.end()

    def end(self) -> None:
        self.over = True
        for number in self._waiting:
            self._give(number, None)
        if self._process and self._process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                self._process.kill()

    async def ended(self) -> None:
        await asyncio.wait([self._task])

    async def _serve(self, name: str, niceness: int) -> None:
        try:
            process = self._process = await _start(name, niceness)
            assert process.stdin is not None and process.stdout is not None
            process.stdin.write(b"".join(self._unsent))
            self._unsent.clear()
            while not self.over:
                number, size = HEADER.unpack(await process.stdout.readexactly(HEADER.size))
                self._give(number, pickle.loads(await process.stdout.readexactly(size)))
        except EOFError:
            self.fail("it ended")
        except Exception as error:
            self.fail(type(error).__name__)
        finally:
            self.end()
            if self._process:
                await self._process.communicate()

    def _give(self, number: int, answer: object) -> None:
        if (waiting := self._waiting.get(number)) and not waiting.done():
            waiting.set_result(answer)


async def _start(name: str, niceness: int) -> asyncio.subprocess.Process:
    # In a group of its own, Ctrl-C does not reach it even while it starts.
    apart: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if niceness else 0
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | priority}
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", serving.__name__, str(niceness), name),  # the name is only for `ps`
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        limit=PIPE_BYTES,
        cwd=Path(__file__).parents[3],
        **apart,
    )
