"""Running the bot on Discord, and checking a token."""

import asyncio
import contextlib
import logging
from collections.abc import Iterator

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from adapters.closing import to_the_end
from adapters.discord.client import TuteClient, invite_link
from adapters.discord.faults import PATIENCE
from adapters.errors import Identity, PlatformError, PlatformUnreachable
from bot.club import Club

log = logging.getLogger(__name__)

# At the longest wait that is 288 logins a day. Discord resets a token at 1,000.
FIRST_WAIT, LONGEST_WAIT = 1.0, 300.0
_CLOSING_SECONDS = 1.5
_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Reset the token at https://discord.com/developers/applications "
    "(your application, Bot) and run `tute setup`."
)
_NETWORK = (aiohttp.ClientError, OSError, discord.HTTPException, discord.RateLimited, discord.GatewayNotFound)


async def serve(club: Club, token: str, *, api_url: str | None, gateway_url: str | None) -> None:
    """Runs until cancelled. Raises `PlatformError` if Discord will not have this bot."""
    wait = FIRST_WAIT
    with _library(api_url, gateway_url):
        while True:
            began = club.clock.now()
            try:
                await _session(club, token, own_gateway=gateway_url is not None)
                trouble = "Discord closed the connection."
            except PlatformUnreachable as error:
                trouble = str(error)
            if club.clock.now() - began > LONGEST_WAIT:
                wait = FIRST_WAIT
            log.warning("%s Trying again in %.0f s.", trouble, wait)
            await club.clock.sleep(wait)
            wait = min(wait * 2, LONGEST_WAIT)


async def identify(token: str, *, api_url: str | None) -> Identity:
    with _library(api_url, None), _explained():
        client = discord.Client(intents=discord.Intents(guilds=True))
        try:
            async with asyncio.timeout(PATIENCE):
                await client.login(token)
        finally:
            await to_the_end(_close(client))
        assert client.user is not None and client.application_id is not None
        return Identity(client.user.name, invite_link(client.application_id))


async def _session(club: Club, token: str, *, own_gateway: bool) -> None:
    client = TuteClient(club)
    try:
        with _explained():
            await client.login(token)
            if own_gateway:
                client.shard_count = await _shards_wanted(client)
            await client.connect()
    finally:
        try:
            await client.leave_club()
        finally:
            await to_the_end(_close(client))


async def _shards_wanted(client: discord.Client) -> int:
    """Left to ask this itself, the library would also take Discord's gateway address over the owner's."""
    try:
        shards, _, _ = await client.http.get_bot_gateway()
    except discord.NotFound:
        return 1
    return shards


async def _close(client: discord.Client) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_CLOSING_SECONDS):
            await client.close()
    await client.http.close()


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise PlatformError(_REJECTED) from None
    except discord.PrivilegedIntentsRequired:
        raise PlatformError("Discord refused the bot's intents (4014), though none is privileged.") from None
    except discord.ConnectionClosed as error:
        if error.code == 4004:
            raise PlatformError(_REJECTED) from None
        raise PlatformUnreachable(f"Discord closed the connection (code {error.code}).") from None
    except RecursionError:  # the library retries a gateway that is down by calling itself
        raise PlatformUnreachable("Could not reach Discord's gateway.") from None
    except _NETWORK as error:
        status = error.status if isinstance(error, discord.HTTPException) else None
        if status == 401:
            raise PlatformError(_REJECTED) from None
        cause = f"HTTP {status}" if status else type(error).__name__
        raise PlatformUnreachable(f"Could not reach Discord ({cause}).") from None


@contextlib.contextmanager
def _library(api_url: str | None, gateway_url: str | None) -> Iterator[None]:
    """The settings that discord.py keeps for the whole process."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # Its debug lines hold interaction tokens and hands.
    library_log = logging.getLogger("discord")
    library_log.setLevel(max(library_log.getEffectiveLevel(), logging.INFO))
    logging.getLogger("discord.shard").addFilter(_calm)
    before = Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY
    if api_url:
        Route.BASE = api_url.rstrip("/")
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)
    try:
        yield
    finally:
        Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = before


def _calm(record: logging.LogRecord) -> bool:
    """A reconnection mends itself, and is not worth an error and a traceback."""
    if record.exc_info and isinstance(record.exc_info[1], (*_NETWORK, discord.ConnectionClosed)):
        record.levelno, record.levelname, record.exc_info = logging.WARNING, "WARNING", None
    return True
