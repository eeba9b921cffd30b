"""Draws pictures off the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Protocol

from bot.runtime.tasks import current_work
from bot.runtime.workers import drawing
from bot.runtime.workers.serving import without_cards
from bot.runtime.workers.worker import JobFailed, Worker, WorkerDown
from bot.ui.screen import Screen
from render.scenes import Scene

log = logging.getLogger(__name__)

_AT_ONCE = 8  # given to the worker; the rest wait here, so that a long queue is not taken for a hang
_TIMEOUT = 3.0
_TO_START = 12.0  # the first picture waits for the deck, which takes a small machine several seconds


class Paints(Protocol):
    def paint(self, scene: Scene) -> bytes: ...


class Renderer:
    """Draws in a worker process, since a thread would compete with the event loop for the interpreter.

    Given a painter, or while no worker will run, it draws in a thread.
    """

    def __init__(self, painter: Paints | None = None) -> None:
        self._painter = painter or drawing
        self._worker = (
            None if painter else Worker("pictures", niceness=0, timeout=_TIMEOUT, to_start=_TO_START)
        )
        self._slots = asyncio.Semaphore(_AT_ONCE)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="pictures")

    async def warm(self) -> None:
        """Start the worker now, so that the first tables don't wait for it."""
        if self._worker:
            with suppress(WorkerDown, JobFailed):  # the first picture will say why
                await self._worker.run(drawing.warm)

    async def picture(self, screen: Screen) -> bytes | None:
        """Draw the screen's picture. Return None if it has none or drawing fails; its words then serve."""
        if screen.scene is None:
            return None
        try:
            return await self._run(partial(self._painter.paint, screen.scene))
        except Exception as error:
            why = error if isinstance(error, JobFailed) else without_cards(error)
            log.error("%s: could not draw a %s:\n%s", current_work(), type(screen.scene).__name__, why)
            return None

    async def close(self) -> None:
        if self._worker:
            await self._worker.close()
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _run(self, job: Callable[[], bytes]) -> bytes:
        if self._worker:
            async with self._slots:
                for _ in range(2):  # the second try goes to a new process
                    with suppress(WorkerDown):
                        return await self._worker.run(job)
        async with self._slots, asyncio.timeout(_TIMEOUT + _TO_START):
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
