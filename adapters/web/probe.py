"""Checks that the public address reaches this very bot, WebSocket included."""

import hashlib
import socket
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import aiohttp
from aiohttp import web
from yarl import URL

from adapters.errors import PlatformError
from adapters.network import cause_of, outlet_to
from adapters.web import guard
from adapters.web.listening import listening

_SECONDS = 10


def probe_route(database: Path) -> web.RouteDef:
    """A route that says which bot this is: in its body or, to a WebSocket, in one message."""
    identity = _identity(database)

    async def answer(request: web.Request) -> web.StreamResponse:
        connection = web.WebSocketResponse(timeout=1)
        if not connection.can_prepare(request).ok:
            return web.Response(text=identity)
        await connection.prepare(request)
        await connection.send_str(identity)
        await connection.close()
        return connection

    return web.get("/probe", answer)


async def check_address(url: str, database: Path, host: str, port: int) -> None:
    """Raise `PlatformError` with the cause unless `url` leads to the bot that has this database.

    If the bot is not running, its port is answered for the length of the check.
    """
    app = web.Application(middlewares=[guard.public_origin_only(url)])
    app.add_routes([probe_route(database)])
    async with AsyncExitStack() as stack:
        with suppress(PlatformError):  # the port is taken, by the bot itself if all is well
            await stack.enter_async_context(listening(app, host, port, "The check"))
        outlet, timeout = outlet_to(url), aiohttp.ClientTimeout(total=_SECONDS)
        session = aiohttp.ClientSession(connector=outlet.connector, proxy=outlet.proxy, timeout=timeout)
        http = await stack.enter_async_context(session)
        await _check_page(http, url, _identity(database), f"{host}:{port}")
        await _check_socket(http, url, _identity(database))


async def _check_page(http: aiohttp.ClientSession, url: str, identity: str, target: str) -> None:
    try:
        async with http.get(f"{url}/probe", allow_redirects=False) as response:
            status, body = response.status, await response.content.read(256)
    except (aiohttp.ClientError, TimeoutError) as error:
        cause = cause_of(error, url).rstrip(".")
        raise PlatformError(f"{url} can't be reached: {cause}. Is its proxy or tunnel running?") from None
    if status != web.HTTPOk.status_code:
        raise PlatformError(f"{url} answers {status}. Its proxy or tunnel must forward to {target}.")
    if body != identity.encode():
        raise PlatformError(f"{url} leads to another program or another bot. It must forward to {target}.")


async def _check_socket(http: aiohttp.ClientSession, url: str, identity: str) -> None:
    with suppress(aiohttp.ClientError, TimeoutError):
        async with http.ws_connect(f"{url}/probe", origin=str(URL(url).origin())) as connection:
            if (await connection.receive(_SECONDS)).data == identity:
                return
    raise PlatformError(
        f"{url} serves pages, but no WebSocket gets through. The proxy must pass on the Upgrade header,"
        " and a running bot must be restarted after TUTE_PUBLIC_URL changes."
    )


def _identity(database: Path) -> str:
    """Tells bots apart, and gives away neither the machine's name nor the path."""
    return hashlib.sha256(f"{socket.gethostname()}:{database.resolve()}".encode()).hexdigest()[:16]
