"""Setting discord.py up, closing it, and putting its errors in the owner's words."""

import asyncio
import contextlib
import logging
import math
import threading
from collections.abc import Iterator

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from discord.http import Route

from adapters import network
from adapters.closing import to_the_end
from adapters.discord.blocks import blocked_for
from adapters.discord.faults import Blocked, retry_after
from adapters.discord.logins import LoginsSpent
from adapters.errors import PlatformError, PlatformUnreachable
from bot.delivery.surface import Flooded

_CLOSING_SECONDS = 1.5
_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Reset the token at https://discord.com/developers/applications "
    "(your application, Bot) and run `tute setup`."
)
_NETWORK = (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound)


class Unauthorized(PlatformError):
    """A 401, which Discord has been known to give good tokens during an outage."""

    def __init__(self) -> None:
        super().__init__(_REJECTED)


class Postponed(PlatformUnreachable):
    """Discord has said when to come back."""

    def __init__(self, text: str, seconds: float, *, logged: bool = False) -> None:
        super().__init__(text)
        self.seconds, self.logged = seconds, logged


@contextlib.contextmanager
def configured(api_url: str | None) -> Iterator[None]:
    """Apply the settings that discord.py keeps for the whole process, and restore them afterwards."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # Its debug lines hold interaction tokens and hands.
    library_log = logging.getLogger("discord")
    library_log.setLevel(max(library_log.getEffectiveLevel(), logging.INFO))
    logging.getLogger("discord.shard").addFilter(_downgrade)
    before = Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY
    if api_url:
        Route.BASE = api_url.rstrip("/")
    try:
        yield
    finally:
        Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = before


def outlet() -> network.Outlet:
    return network.outlet_to(Route.BASE)


def use_gateway(url: str | None) -> None:
    """Set the gateway's address, until `configured` ends."""
    if url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)


async def stay_connected(client: discord.Client) -> None:
    """Run `client.connect`, which by itself can miss a cancellation that comes as the gateway answers."""
    connection = asyncio.create_task(client.connect())
    try:
        await asyncio.shield(connection)
    finally:
        await to_the_end(_cancel(connection))


async def _cancel(task: asyncio.Task[None]) -> None:
    while task.cancel():
        await asyncio.wait([task], timeout=0.05)


async def close(client: discord.Client) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_CLOSING_SECONDS):
            await client.close()
    await client.http.close()
    # The library forgets the heartbeat's thread of a shard that was cut off while it connected.
    for thread in threading.enumerate():
        if isinstance(thread, KeepAliveHandler) and thread.ws._connection is client._connection:
            thread.stop()


@contextlib.contextmanager
def owner_errors() -> Iterator[None]:
    """Raise a failure to connect as a `PlatformError`, in words for the owner."""
    try:
        yield
    except discord.LoginFailure:
        raise Unauthorized from None
    except discord.PrivilegedIntentsRequired:
        raise PlatformError("Discord refused the bot's intents (4014), though none is privileged.") from None
    except discord.ConnectionClosed as error:
        if error.code == 4004:
            raise PlatformError(_REJECTED) from None
        raise PlatformUnreachable(f"Discord closed the connection (code {error.code}).") from None
    except RecursionError:  # the library retries a gateway that is down by calling itself
        raise PlatformUnreachable("Could not reach Discord's gateway.") from None
    except Blocked as error:
        raise Postponed(blocked_for(error.seconds), error.seconds, logged=True) from None
    except Flooded as error:
        raise _rate_limited(error.seconds) from None
    except discord.RateLimited as error:
        raise _rate_limited(error.retry_after) from None
    except discord.HTTPException as error:
        if error.status == 401:
            raise Unauthorized from None
        if error.status == 429:
            raise _rate_limited(retry_after(error.response)) from None
        cause = f"HTTP {error.status}"
        if error.status == 403 and not error.code:
            cause += ": a firewall or Cloudflare turns this network address away"
        text = f"Could not reach Discord ({cause})."
        raise Postponed(text, retry_after(error.response, 0)) from None
    except _NETWORK as error:
        raise PlatformUnreachable(
            f"Could not reach Discord ({network.cause_of(error, Route.BASE)})."
        ) from None


def _rate_limited(seconds: float) -> Postponed:
    return Postponed(f"Discord has rate limited this bot for {math.ceil(seconds)} s.", seconds)


def _downgrade(record: logging.LogRecord) -> bool:
    """Log a failed reconnection as a warning with no traceback, since the library tries again."""
    transient = (*_NETWORK, discord.ConnectionClosed, Flooded, LoginsSpent)
    if record.exc_info and isinstance(record.exc_info[1], transient):
        record.levelno, record.levelname, record.exc_info = logging.WARNING, "WARNING", None
    return True
