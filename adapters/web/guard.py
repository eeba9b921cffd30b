"""Keeps other sites from using the page through a player's browser."""

from collections.abc import Awaitable, Callable

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from yarl import URL


def security_headers(*, mini_app: bool) -> Callable[[web.Request, web.StreamResponse], Awaitable[None]]:
    """Make a listener for `on_response_prepare`. A Mini App needs Telegram's script, and its frame."""
    script = " https://telegram.org/js/telegram-web-app.js" if mini_app else ""
    framed_by = "https://web.telegram.org" if mini_app else "'none'"
    headers = {
        "Content-Security-Policy": (
            f"default-src 'none'; script-src 'self'{script}; style-src 'self'; font-src 'self';"
            " img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none';"
            f" frame-ancestors {framed_by}"
        ),
        "Cross-Origin-Resource-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-store",
    }

    async def add(request: web.Request, response: web.StreamResponse) -> None:
        for name, value in headers.items():
            response.headers.setdefault(name, value)

    return add


def public_origin_only(address: str) -> Middleware:
    """For the live table. Behind a proxy the Host may be anything, but a browser's Origin is true."""
    own = str(URL(address).origin())

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.headers.get("Origin", own) != own:
            raise web.HTTPForbidden(text=f"This page answers only at {own}.")
        return await handler(request)

    return check


@web.middleware
async def loopback_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """For the practice page, which has no password."""
    # Any other name is a site that has pointed its DNS here. The port may differ, behind an SSH tunnel.
    host = request.headers.get("Host", "").lower()
    name, _, port = host.partition(":")
    if name not in ("127.0.0.1", "localhost") or (port and not port.isdecimal()):
        raise web.HTTPForbidden(text="This page answers only at 127.0.0.1 and localhost.")
    own = f"http://{host}"
    foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if request.headers.get("Origin", own) != own or (foreign and request.path != "/"):
        raise web.HTTPForbidden(text="This page answers only its own origin.")
    if request.method == "POST" and request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="The body must be application/json.")
    return await handler(request)
