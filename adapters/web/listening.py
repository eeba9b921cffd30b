"""Opens a port for a web application."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from adapters.errors import PlatformError


@asynccontextmanager
async def listening(app: web.Application, host: str, port: int, name: str) -> AsyncIterator[int]:
    """Yield the port that was bound. If it can't be, raise a `PlatformError` that starts with `name`."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5, keepalive_timeout=15)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port, backlog=1024).start()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
            raise PlatformError(f"{name} can't use port {port}: {cause}.") from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
