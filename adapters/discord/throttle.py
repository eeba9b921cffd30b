"""Discord's limit for the whole bot, held at the last moment.

The dispatcher's budget counts screens. Discord also counts deletions, new threads and the library's retries.
"""

import asyncio
from types import SimpleNamespace

from bot.runtime.clock import Clock

_CALLS, _SECONDS = 50, 1.0


class Throttle:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._room = clock, asyncio.Semaphore(_CALLS)

    async def before(self, request: SimpleNamespace) -> None:
        await self._room.acquire()
        request.holds_room = True

    async def after(self, _session: object, request: SimpleNamespace, _outcome: object) -> None:
        """A call counts from its end, which is never before Discord counted it."""
        if getattr(request, "holds_room", False):
            request.holds_room = False
            self._clock.call_later(_SECONDS, self._room.release)
