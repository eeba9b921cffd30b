"""The hooks that every request to Discord passes through. They outlive a connection."""

from types import SimpleNamespace

import aiohttp

from adapters.discord.blocks import Blocks
from adapters.discord.faults import report_flood
from adapters.discord.server_clock import ServerClock
from adapters.discord.throttle import Throttle
from bot.delivery.surface import Flooded
from bot.runtime.clock import Clock


class Traffic:
    def __init__(self, clock: Clock, *, limited: bool = True) -> None:
        self.time, self._blocks, self._throttle = ServerClock(clock), Blocks(clock), Throttle(clock)
        self._limited = limited
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._before)
        self.trace.on_request_end.extend(
            (self._throttle.after, self.time.after, self._blocks.after, report_flood)
        )
        self.trace.on_request_exception.append(self._throttle.after)

    async def _before(
        self, session: object, request: SimpleNamespace, start: aiohttp.TraceRequestStartParams
    ) -> None:
        as_bot = "Authorization" in start.headers  # interactions go without its token, and outside its limit
        if self._limited and as_bot:
            await self._throttle.before(request)
        try:
            self._blocks.check(as_bot=as_bot)  # after the wait, during which a block may have begun
        except Flooded as fault:
            await self._throttle.after(session, request, fault)  # aiohttp reports no end for what never began
            raise
