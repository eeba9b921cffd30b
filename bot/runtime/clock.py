"""Time, passed in so that tests can move it."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

MINUTE, HOUR, DAY = 60, 3600, 86400

# A heartbeat that misses this much shows that the process was frozen.
_BEAT, _FROZEN_AFTER = 0.5, 2.0


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Unix time, for dates. It can jump either way."""

    def play_time(self) -> float:
        """Time for tables' deadlines. It starts as Unix time, never jumps, and stops in a frozen process."""

    def monotonic(self) -> float:
        """Time for durations and timers."""

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer: ...

    async def sleep(self, seconds: float) -> None: ...


class SystemClock:
    def __init__(self) -> None:
        self._beat_at: float | None = None
        self._ahead = time.time() - time.monotonic()

    def play_time(self) -> float:
        now = time.monotonic()
        if self._beat_at is None:
            self.call_later(_BEAT, self._beat)
        elif now - self._beat_at > _FROZEN_AFTER:
            self._ahead -= now - self._beat_at
        self._beat_at = now
        return now + self._ahead

    def _beat(self) -> None:
        self.play_time()
        self.call_later(_BEAT, self._beat)

    def now(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, callback)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
