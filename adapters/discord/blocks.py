"""Refusals that cover every route: a block of this address, and the bot's global rate limit.

Each request made during one counts towards a longer block, so none is sent until it is over.
"""

import logging
import math

import aiohttp

from adapters.discord.faults import Blocked, retry_after
from bot.delivery.surface import Flooded
from bot.runtime.clock import Clock

log = logging.getLogger(__name__)

_DEFAULT_WAIT = 60.0  # for a block that does not say how long it lasts


def blocked_for(seconds: float) -> str:
    return (
        f"Discord has blocked or rate limited this network address for {math.ceil(seconds)} s."
        " On a shared host, a neighbour may be the cause."
    )


class Blocks:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._address_until = self._bot_until = -math.inf

    def check(self, *, as_bot: bool) -> None:
        """Raise `Flooded` if a request must not be made now."""
        now = self._clock.monotonic()
        if now < self._address_until:
            raise Blocked(self._address_until - now)
        if now < self._bot_until and as_bot:
            raise Flooded(self._bot_until - now)

    async def after(self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
        response = end.response
        if response.status != 429:
            return
        # Whatever Discord itself answers has come by way of its own proxy, and is JSON.
        if "Via" in response.headers and response.content_type == "application/json":
            if response.headers.get("X-RateLimit-Global"):
                self._bot_until = self._clock.monotonic() + retry_after(response)
            return
        seconds, now = retry_after(response, _DEFAULT_WAIT), self._clock.monotonic()
        if now >= self._address_until:
            log.warning("%s Nothing is sent to it until then.", blocked_for(seconds))
        self._address_until = max(self._address_until, now + seconds)
        response.release()
        raise Blocked(self._address_until - now)
