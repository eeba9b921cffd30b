"""Time and background work. A game is never a waiting coroutine: timers start short tasks."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Any, Protocol

log = logging.getLogger(__name__)


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Unix time."""

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Timer: ...

    async def sleep(self, seconds: float) -> None: ...


class SystemClock:
    def now(self) -> float:
        return time.time()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, callback)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class Tasks:
    """Holds background tasks, logs their failures, and stops them together."""

    def __init__(self) -> None:
        self.running: set[asyncio.Task[None]] = set()
        self.stopped = False

    def spawn(self, work: Coroutine[Any, Any, None], name: str) -> None:
        if self.stopped:
            work.close()
            return
        task = asyncio.create_task(work, name=name)
        self.running.add(task)
        task.add_done_callback(self._done)

    async def stop(self) -> None:
        self.stopped = True
        for task in self.running:
            task.cancel()
        await asyncio.gather(*self.running, return_exceptions=True)

    def _done(self, task: "asyncio.Task[None]") -> None:
        self.running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("%s failed", task.get_name(), exc_info=error)
