"""Time, passed in so that tests can move it."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

MINUTE, HOUR, DAY = 60, 3600, 86400


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Unix time, for dates and stored deadlines. It can jump either way."""

    def monotonic(self) -> float:
        """For durations. Timers run on this one."""

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Timer: ...

    async def sleep(self, seconds: float) -> None: ...


class SystemClock:
    def now(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, callback)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
