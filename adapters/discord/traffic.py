"""What is learnt from every answer of Discord's, and kept from one connection to the next."""

import aiohttp

from adapters.discord.blocks import Blocks
from adapters.discord.faults import report_flood
from adapters.discord.server_clock import ServerClock
from bot.runtime.clock import Clock


class Traffic:
    def __init__(self, clock: Clock) -> None:
        self.time, blocks = ServerClock(clock), Blocks(clock)
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(blocks.before)
        self.trace.on_request_end.extend((self.time.after, blocks.after, report_flood))
