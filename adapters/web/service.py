"""Serves the practice page on loopback. docs/practice.md lists its routes."""

import asyncio
import os
from collections.abc import Callable

from aiohttp import web

from adapters.errors import PlatformError
from adapters.web.guard import MAX_BODY, own_origin_only
from adapters.web.memory import PageMemory
from adapters.web.routes import Routes
from adapters.web.window import PageSurface, Showing
from bot.club import Club

HOST = "127.0.0.1"


async def serve(club: Club, *, port: int, announce: Callable[[str], None]) -> None:
    """Runs until cancelled. Port 0 takes any that is free; `announce` is given the page's address."""
    memory = await PageMemory.load(club.db)
    showing = Showing(memory.last_table)
    surface = PageSurface(showing)
    app = web.Application(middlewares=[own_origin_only], client_max_size=MAX_BODY)
    app.add_routes(Routes(club, memory, showing).all())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        await club.attach(surface)
        try:
            await web.TCPSite(runner, HOST, port).start()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else str(error)
            raise PlatformError(f"The practice page can't use port {port}: {cause}.") from None
        announce(f"http://{HOST}:{runner.addresses[0][1]}/")
        await asyncio.Event().wait()
    finally:
        await showing.close()
        await runner.cleanup()
        await club.detach(surface.platform)
