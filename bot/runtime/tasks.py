"""Background work. A game is never a waiting coroutine: timers start short tasks."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import Any

log = logging.getLogger(__name__)

_work = ContextVar("work", default="the bot")


def current_work() -> str:
    """Name what the running code is doing, such as "the button play of table 2", for an error's line."""
    return _work.get()


@contextmanager
def working_on(name: str) -> Iterator[None]:
    """Set `current_work` for this block, and for the tasks that it creates."""
    token = _work.set(name)
    try:
        yield
    finally:
        _work.reset(token)


class Tasks:
    """Holds background tasks, logs their failures, and stops them together."""

    def __init__(self) -> None:
        self.running: set[asyncio.Task[None]] = set()
        self.stopped = False

    def spawn(self, work: Coroutine[Any, Any, None], name: str) -> None:
        """Run `work` in the background. `name` is its `current_work`, and should name its table."""
        if self.stopped:
            work.close()
            return
        context = copy_context()
        context.run(_work.set, name)
        task = asyncio.create_task(work, name=name, context=context)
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
