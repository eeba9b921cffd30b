"""Keeps all requests within Discord's limit for the whole bot.

The dispatcher's budget counts screens. Discord also counts deletions, new threads and the library's retries.
"""

import asyncio
from types import SimpleNamespace

from bot.runtime.clock import Clock

_CALLS, _SECONDS = 50, 1.0


class Throttle:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._slots = clock, asyncio.Semaphore(_CALLS)

    async def before(self, request: SimpleNamespace) -> None:
        await self._slots.acquire()
        request.holds_slot = True

    async def after(self, _session: object, request: SimpleNamespace, _outcome: object) -> None:
        """Free the call's slot a second after its end, which is never before Discord counted it."""
        if getattr(request, "holds_slot", False):
            request.holds_slot = False
            self._clock.call_later(_SECONDS, self._slots.release)
