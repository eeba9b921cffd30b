"""What `tute doctor` finds around the bot: the proxy, the health port and a running bot."""

import asyncio
import os
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

import aiohttp

from adapters import network
from adapters.cli.health import Health
from adapters.cli.problems import Problem
from adapters.cli.settings import Settings
from adapters.cli.tokens import TokenKind
from adapters.errors import CommandsState, Finding, Mark

_HEALTH_SECONDS = 5


def proxy(kind: TokenKind, settings: Settings) -> Iterator[Finding]:
    """Say which proxy is used. Raises `PlatformError` for one whose address is wrong."""
    address = settings.address_of(kind)
    if used := network.proxy_for(address):
        where = urlsplit(used.url).netloc.rpartition("@")[2]
        yield Finding(Mark.OK, f"Requests go through {where}, the proxy in {used.setting}.")
    elif address.startswith("https") and os.environ.get("HTTP_PROXY") and not os.environ.get("HTTPS_PROXY"):
        yield Finding(
            Mark.NOTE, "Requests go direct, because HTTP_PROXY is not for https://. Set HTTPS_PROXY."
        )


def stopped_bot(settings: Settings) -> Iterator[Finding]:
    """Check that the health port is free."""

    async def listen() -> None:
        async with Health(settings, {}):
            pass

    if settings.health_port:
        try:
            asyncio.run(listen())
        except Problem as problem:
            yield Finding(Mark.FAIL, str(problem))


def running_bot(settings: Settings) -> Iterator[Finding]:
    """Ask the running bot whether it is connected, which a good token does not prove."""
    if not settings.health_port:
        yield Finding(
            Mark.NOTE, "Set TUTE_HEALTH_PORT, and doctor can ask the running bot if it is connected."
        )
        return
    try:
        health = asyncio.run(_ask(settings.health_host, settings.health_port))
    except (aiohttp.ClientError, OSError, ValueError):
        yield Finding(
            Mark.FAIL, f"The running bot does not answer on port {settings.health_port}. Restart it."
        )
        return
    if "connected" not in health:
        yield Finding(Mark.FAIL, f"The running bot says: {health.get('status')}. Its log has more.")
        return
    for kind in settings.tokens:
        connected = health["connected"].get(kind.platform)
        if connected is None:
            yield Finding(Mark.FAIL, f"The running bot was started without {kind.setting}. Restart it.")
        elif not connected:
            yield Finding(
                Mark.FAIL,
                f"The running bot is not connected to {kind.title}. Its log says why. Restart it if the token"
                " has changed, and stop any other program that uses the same one.",
            )
        elif health.get("commands", {}).get(kind.platform) == CommandsState.FAILING:
            yield Finding(
                Mark.FAIL, f"The running bot can't write its commands to {kind.title}. See its log."
            )
        else:
            yield Finding(Mark.OK, f"The running bot is connected to {kind.title}.")


async def _ask(host: str, port: int) -> dict[str, Any]:
    """Fetch `/health`, through no proxy."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    async with (
        aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_HEALTH_SECONDS)) as session,
        session.get(f"http://{f'[{host}]' if ':' in host else host}:{port}/health") as response,
    ):
        return dict(await response.json())
