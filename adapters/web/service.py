"""Runs the web server: for the practice page on loopback, or for seats that are opened from a chat."""

import asyncio
import sys
from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Middleware

from adapters.web import LOCALES, guard
from adapters.web.files import PageFiles
from adapters.web.listening import listening
from adapters.web.practice.memory import PageMemory
from adapters.web.practice.routes import PracticeRoutes
from adapters.web.practice.surface import PageSurface
from adapters.web.probe import probe_route
from adapters.web.sockets import MAX_MESSAGE_BYTES, Admit, Sockets
from adapters.web.visitors import MiniAppCheck, sign_in
from bot.club import Club

LOOPBACK = "127.0.0.1"
MOST_PAGES = 5000
_SPARE_FILES = 200  # for the database, the workers and the platforms, however many pages are open


async def serve(club: Club, *, port: int, announce: Callable[[str], None]) -> None:
    """Serve the practice page until cancelled. Port 0 takes any free one; `announce` is given the address."""
    routes, surface = PracticeRoutes(club, await PageMemory.load(club)), PageSurface()
    app = _application(club, "practice", routes.admit, guard.loopback_only, mini_app=False)
    app.add_routes(routes.all())
    await club.attach(surface)
    try:
        async with listening(app, LOOPBACK, port, "The practice page") as bound:
            announce(f"http://{LOOPBACK}:{bound}/")
            await asyncio.Event().wait()
    finally:
        await club.detach(surface.platform)


async def serve_live(club: Club, *, host: str, port: int, mini_app: MiniAppCheck | None = None) -> None:
    """Serve the live table of `Config.public_url` until cancelled."""
    app = _application(
        club,
        "live",
        lambda request, hello: sign_in(club, mini_app, hello),
        guard.public_origin_only(club.config.public_url),
        mini_app=mini_app is not None,
    )
    app.add_routes([probe_route(club.config.database)])
    async with listening(app, host, port, "The live table"):
        await asyncio.Event().wait()


def _application(
    club: Club, entry: str, admit: Admit, check: Middleware, *, mini_app: bool
) -> web.Application:
    club.languages.include(LOCALES)
    files = PageFiles(entry)
    sockets = Sockets(club, files.release, admit, _room_for_pages())

    async def close_sockets(app: web.Application) -> None:
        sockets.close()

    app = web.Application(middlewares=[check], client_max_size=MAX_MESSAGE_BYTES)
    app.add_routes([*files.routes(), web.get("/socket", sockets.handle)])
    app.on_response_prepare.append(guard.security_headers(mini_app=mini_app))
    app.on_shutdown.append(close_sockets)
    return app


def _room_for_pages() -> int:
    """Raise the process's limit of open files as far as it goes, and return how many pages then fit."""
    if sys.platform == "win32":
        return MOST_PAGES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MOST_PAGES + _SPARE_FILES  # a page also opens connections for its files
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return min(MOST_PAGES, wanted - _SPARE_FILES)
