"""Read-only checks for settings that stop a bot with a good token from being heard or invited."""

import asyncio
import math
from collections.abc import Iterator

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from adapters import network
from adapters.discord import LOCALES
from adapters.discord.faults import Blocked, as_faults
from adapters.discord.logins import LoginLimit, login_limit
from adapters.discord.registration import comparable, registered_commands, tute_command
from adapters.discord.server_clock import ServerClock
from adapters.discord.slash import ROOT, declaration
from adapters.errors import Finding, Mark
from bot.delivery.surface import Fault
from bot.language.words import Languages

_PORTAL = "https://discord.com/developers/applications"
_TIMEOUT = 8.0  # for each check
_FEW_LOGINS = 0.8  # of the day's logins left; a bot that stays up uses a handful
_CLOCK_OFF = 60
_HELLO = 10


async def findings(client: discord.Client, time: ServerClock, gateway_url: str | None) -> tuple[Finding, ...]:
    """Run every check. The client must have logged in."""
    assert client.application is not None
    commands, gateway = await asyncio.gather(_commands(client), _connection(client, gateway_url))
    found = [*settings_of(client.application), *commands, *gateway]
    if abs(time.ahead) > _CLOCK_OFF:
        how = f"{abs(time.ahead) / 60:.0f} min {'behind' if time.ahead > 0 else 'ahead of'}"
        found.append(Finding(Mark.NOTE, f"This computer's clock is {how} Discord's. Switch on time syncing."))
    return tuple(found)


def settings_of(application: discord.AppInfo) -> Iterator[Finding]:
    page = f"{_PORTAL}/{application.id}"
    if application.interactions_endpoint_url:
        yield Finding(
            Mark.FAIL,
            "Discord sends every command and press to another address, and none to this bot. Empty"
            f" Interactions Endpoint URL on the application's General Information page: {page}/information",
        )
    if application.bot_require_code_grant:
        yield Finding(
            Mark.FAIL,
            "Discord turns down the invite link. Switch off Requires OAuth2 Code Grant on the Bot page:"
            f" {page}/bot",
        )
    if application.user_integration_config and not application.guild_integration_config:
        yield Finding(
            Mark.FAIL,
            f"The bot can't be added to a server. Tick Guild Install on the Installation page:"
            f" {page}/installation",
        )
    add_app = application.guild_integration_config
    if add_app and add_app.oauth2_install_params and "bot" not in add_app.oauth2_install_params.scopes:
        yield Finding(
            Mark.FAIL,
            "Discord's Add App button would give a server the commands and no bot. Add the scope `bot` under"
            f" Default Install Settings, Guild Install, on the Installation page: {page}/installation",
        )
    if not application.bot_public:
        yield Finding(Mark.NOTE, "Only you can add this bot to a server, since Public Bot is off.")


async def _commands(client: discord.Client) -> list[Finding]:
    try:
        async with asyncio.timeout(_TIMEOUT):
            commands = await registered_commands(client)
    except (Fault, TimeoutError) as fault:
        return [Finding(Mark.NOTE, f"The slash commands could not be checked ({str(fault) or 'no answer'}).")]
    languages, registered = Languages(), tute_command(commands)
    languages.include(LOCALES)
    cure = "Tute registers it when it starts, and looks again every hour."
    if registered is None:
        found = [Finding(Mark.NOTE, f"The slash command /{ROOT} is missing. {cure}")]
    elif comparable(registered) != comparable(declaration(languages)):
        found = [Finding(Mark.NOTE, f"The slash command /{ROOT} is out of date. {cure}")]
    else:
        found = [Finding(Mark.OK, f"The slash command /{ROOT} is registered and up to date.")]
    if others := len(commands) - (registered is not None):
        found.append(Finding(Mark.NOTE, f"Commands of this application that Tute leaves alone: {others}."))
    return found


async def _connection(client: discord.Client, gateway_url: str | None) -> list[Finding]:
    try:
        async with asyncio.timeout(_TIMEOUT), as_faults("asking for the day's logins"):
            logins = await login_limit(client)
        found = list(_logins(logins))
    except (Fault, TimeoutError) as fault:
        logins = LoginLimit()
        found = [Finding(Mark.NOTE, f"The day's logins could not be checked ({str(fault) or 'no answer'}).")]
        if isinstance(fault, Blocked):
            return found
    url = gateway_url or logins.gateway or str(DiscordWebSocket.DEFAULT_GATEWAY)
    if cause := await _gateway_trouble(client, url):
        deaf = f"Discord's gateway can't be reached ({cause}), so no command or press would arrive."
        found.append(Finding(Mark.FAIL, f"{deaf} Let WebSockets to {yarl.URL(url).host} through."))
    return found


def _logins(logins: LoginLimit) -> Iterator[Finding]:
    cause = "Find what keeps restarting the bot, or what else uses its token."
    if logins.spent:
        minutes = math.ceil(logins.renewed_in / 60)
        yield Finding(Mark.FAIL, f"The day's logins are spent, so the bot waits {minutes} min more. {cause}")
    elif logins.left < logins.total * _FEW_LOGINS:
        yield Finding(Mark.NOTE, f"Only {logins.left} of the day's {logins.total} logins are left. {cause}")


async def _gateway_trouble(client: discord.Client, url: str) -> str:
    """Return why the gateway can't be reached, or "". It hangs up before logging in."""
    try:
        async with asyncio.timeout(_TIMEOUT):
            socket = await client.http.ws_connect(str(yarl.URL(url).with_query(v=10, encoding="json")))
            try:
                greeting = await socket.receive_json()
            finally:
                await socket.close()
    except aiohttp.WSServerHandshakeError as error:
        return f"HTTP {error.status}"
    except (aiohttp.ClientError, OSError) as error:
        return network.cause_of(error, url)
    except Fault as fault:
        return str(fault)
    except (TypeError, ValueError):
        greeting = None
    return "" if isinstance(greeting, dict) and greeting.get("op") == _HELLO else "it sent no greeting"
