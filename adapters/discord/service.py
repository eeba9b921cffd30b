"""Running the bot on Discord, and checking a token."""

import asyncio
import logging
import math
import time

import discord

from adapters.closing import to_the_end
from adapters.discord import checkup, library
from adapters.discord.callers import invite_link
from adapters.discord.client import TuteClient
from adapters.discord.faults import TIMEOUT, reporting_floods
from adapters.discord.library import Postponed, Unauthorized
from adapters.discord.logins import login_limit
from adapters.discord.registration import Registration
from adapters.discord.traffic import Traffic
from adapters.errors import CommandsReport, Identity, Mark, PlatformUnreachable
from bot.club import Club
from bot.runtime.backoff import backoff
from bot.runtime.clock import Clock, SystemClock

log = logging.getLogger(__name__)

# At the longest wait that is 288 logins a day. Discord resets a token at 1,000.
FIRST_WAIT, LONGEST_WAIT = 1.0, 300.0
SECOND_CHANCES = (5.0, 15.0, 60.0)  # waits for a token that has worked, and is then refused

# By API address. The token is checked just before serving begins, which must honour what that check was told.
_not_before: dict[str | None, float] = {}


async def serve(
    club: Club,
    token: str,
    *,
    api_url: str | None,
    gateway_url: str | None,
    report: CommandsReport = lambda state: None,
) -> None:
    """Run the bot until cancelled. Raises `PlatformError` if Discord will not have this bot."""
    clock, registration = club.clock, Registration(club, report)
    traffic = Traffic(clock, limited=club.config.rate_limits)
    if (left := _not_before.pop(api_url, -math.inf) - time.monotonic()) > 0:
        await clock.sleep(left)
    failures, chances = 0, list[float]()
    with library.configured(api_url):
        while True:
            began, client = clock.monotonic(), TuteClient(club, traffic, registration, library.outlet())
            try:
                await session(client, clock, token, gateway_url)
                trouble = PlatformUnreachable("Discord closed the connection.")
            except Unauthorized:
                if not chances:
                    raise
                trouble = Postponed("Discord refused a token that has worked.", chances.pop(0))
            except PlatformUnreachable as error:
                trouble = error
            if client.user:  # it did log in
                chances = list(SECOND_CHANCES)
            failures = 1 if clock.monotonic() - began > LONGEST_WAIT else failures + 1
            wait = backoff(failures, first=FIRST_WAIT, longest=LONGEST_WAIT)
            wait = max(wait, trouble.seconds if isinstance(trouble, Postponed) else 0)
            if not (isinstance(trouble, Postponed) and trouble.logged):
                log.warning("%s Trying again in %.0f s.", trouble, wait)
            await clock.sleep(wait)


async def identify(
    token: str, *, api_url: str | None, gateway_url: str | None = None, thorough: bool = False
) -> Identity:
    """Log in to learn whose token this is. With `thorough`, also check the application's settings."""
    with library.configured(api_url):
        traffic, (connector, proxy) = Traffic(SystemClock()), library.outlet()
        client = discord.Client(
            intents=discord.Intents(guilds=True), connector=connector, proxy=proxy, http_trace=traffic.trace
        )
        try:
            with library.owner_errors(), reporting_floods():
                async with asyncio.timeout(TIMEOUT):
                    await client.login(token)
            findings = await checkup.findings(client, traffic.time, gateway_url) if thorough else ()
        except Postponed as error:
            _not_before[api_url] = time.monotonic() + error.seconds
            raise
        finally:
            await to_the_end(library.close(client))
        assert client.user is not None and client.application_id is not None
        return Identity(client.user.name, invite_link(client.application_id), findings)


async def session(client: TuteClient, clock: Clock, token: str, gateway_url: str | None) -> None:
    """Run one connection, from logging in to closing the client."""
    try:
        with library.owner_errors():
            await client.login(token)
            assert client.application is not None
            for finding in checkup.settings_of(client.application):
                if finding.mark is Mark.FAIL:
                    log.warning("%s", finding.text)
            logins = await login_limit(client)
            if logins.spent:
                log.warning(
                    "The day's logins to Discord are spent, and one more would get the token reset."
                    " Waiting %.0f s. Has something kept restarting the bot?",
                    logins.renewed_in,
                )
                await clock.sleep(logins.renewed_in)
            client.shard_count = logins.shards
            client.logins_left = logins.total if logins.spent else logins.left
            library.use_gateway(gateway_url or logins.gateway)
            await library.stay_connected(client)
    finally:
        try:
            await client.leave_club()
        finally:
            await to_the_end(library.close(client))
