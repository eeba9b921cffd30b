"""Scheduled work that survives a restart, since its times are worked out from stored state."""

import logging
import math
from collections.abc import Awaitable, Callable

from bot.runtime.clock import Clock, Timer
from bot.runtime.errors import TransientError
from bot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5


class Alarm:
    """Runs `work`, one run at a time. It does what is due, and returns the seconds until more is, or None."""

    def __init__(
        self, name: str, work: Callable[[], Awaitable[float | None]], clock: Clock, tasks: Tasks
    ) -> None:
        self._name, self._work, self._clock, self._tasks = name, work, clock, tasks
        self._timer: Timer | None = None
        self._due = math.inf  # when the timer rings
        self._running = self._again = False

    def ring(self) -> None:
        """Run `work` now. Call this whenever the stored state changes, even inside that transaction."""
        self._again = True
        if not self._running:
            self._running = True
            self._tasks.spawn(self._run(), self._name)

    def ring_within(self, seconds: float) -> None:
        """Run `work` in this many seconds, unless it is due sooner."""
        if (due := self._clock.monotonic() + seconds) < self._due:
            if self._timer:
                self._timer.cancel()
            self._due, self._timer = due, self._clock.call_later(seconds, self.ring)

    async def _run(self) -> None:
        wait = None
        while self._again:
            self._again, self._due = False, math.inf
            if self._timer:
                self._timer.cancel()
            try:
                wait = await self._work()
            except TransientError as fault:
                log.warning("%s must wait: %s", self._name, fault)
                wait = _RETRY_SECONDS
            except Exception:
                log.exception("%s failed; trying again", self._name)
                wait = _RETRY_SECONDS
        self._running = False
        if wait is not None:
            self.ring_within(wait)
