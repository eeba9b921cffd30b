"""Background work. A game is never a waiting coroutine: timers start short tasks."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)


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
