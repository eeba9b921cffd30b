"""Stopping on Ctrl+C or SIGTERM, within five seconds."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")

_CLEAN_UP_SECONDS = 2.0
_GRACE_SECONDS = 4.5


class Stopped(Exception):
    """The owner asked the process to stop."""


class Stop:
    def __init__(self) -> None:
        self._asked = asyncio.Event()

    def listen(self) -> None:
        """Take over the process's signals."""
        loop = asyncio.get_running_loop()
        # SIGBREAK is how a Windows service manager asks.
        for number in (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGBREAK", signal.SIGTERM)):
            try:
                loop.add_signal_handler(number, self.ask)
            except NotImplementedError:
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(self.ask))

    async def unless_asked(self, work: Coroutine[Any, Any, T]) -> T:
        """Do the work, or cancel it, let it clean up and raise `Stopped`."""
        if self._asked.is_set():
            work.close()
            raise Stopped
        working, waiting = asyncio.create_task(work), asyncio.create_task(self._asked.wait())
        await asyncio.wait((working, waiting), return_when=asyncio.FIRST_COMPLETED)
        waiting.cancel()
        if working.done():
            return working.result()
        patience = _CLEAN_UP_SECONDS
        while not working.done():  # a library that is reconnecting may swallow the first cancellation
            working.cancel()
            await asyncio.wait((working,), timeout=patience)
            patience = 0.2
        if not working.cancelled():
            working.result()
        raise Stopped

    def ask(self) -> None:
        if not self._asked.is_set():
            self._asked.set()
            leave_soon()


def leave_soon() -> None:
    """End the process in a few seconds, even if a thread or a clean-up hangs."""
    timer = threading.Timer(_GRACE_SECONDS, _leave_now)
    timer.daemon = True
    timer.start()


def _leave_now() -> None:
    log.warning("Stopping took too long, and was cut short. Every move is saved.")
    os._exit(1)
