"""Serves the practice page on loopback, for one player against computers.

The page is `/`. It talks JSON to these, and so can a script:

    GET  /api/menu?language=es   the page's words, the form that starts a match, and a welcome screen
    POST /api/resume   {}        reopens the last table, in the language given
    POST /api/command  {"name": "solo", "options": {"mode": "habanero", "level": "easy"}}
    POST /api/press    {"id": BUTTON_ID}
    GET  /api/table              {"version": TEXT, "playing": BOOL, "screen": SCREEN or null}
    GET  /api/table?seen=VERSION the same, once the version differs (or after 25 seconds)

A POST is `application/json` of at most 4 KB, and may add "language" and "player" (a name). It answers
{"notice", "refused", "toast", "page": SCREEN or null, "document": {"name", "content" in base64} or null}.
The table's own screen follows in /api/table.

SCREEN is {"text": [{"text", "bold"}], "picture": a `data:image/png;base64,` address or null, "alt",
"buttons": rows of {"label", "id", "tone", "enabled"}}. A legal card's tone is "blue". "spots" says where the
first buttons' cards lie in the picture: left, top, width and height, as fractions of it.
"""

import asyncio
import os
from collections.abc import Callable

from aiohttp import web

from adapters.errors import PlatformError
from adapters.web.guard import MAX_BODY, own_origin_only
from adapters.web.routes import Routes
from adapters.web.window import PageSurface, PageWindow
from bot.club import Club

HOST = "127.0.0.1"


async def serve(club: Club, *, port: int, announce: Callable[[str], None]) -> None:
    """Runs until cancelled. Port 0 takes any that is free; `announce` is given the page's address."""
    window = PageWindow()
    surface = PageSurface(window)
    app = web.Application(middlewares=[own_origin_only], client_max_size=MAX_BODY)
    app.add_routes(Routes(club, window).all())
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
        window.close()
        await runner.cleanup()
        await club.detach(surface.platform)
