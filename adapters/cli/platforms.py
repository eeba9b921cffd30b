"""Starting each platform's adapter, and keeping it going. Its library is imported only if it has a token."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from adapters.cli.settings import Settings
from adapters.cli.tokens import DISCORD, TokenKind
from adapters.errors import CanaryStep, CommandsReport, Identity, PlatformError, PlatformUnreachable
from adapters.network import proxy_for
from bot.club import Club
from bot.runtime.backoff import backoff
from bot.runtime.clock import Clock

log = logging.getLogger(__name__)

# Discord resets a token that logs in 1,000 times a day, so a fault must never make a tight loop.
_FIRST_WAIT, _LONGEST_WAIT = 5, 900
_STEADY_SECONDS = 3600


async def identify(
    kind: TokenKind,
    token: str,
    settings: Settings,
    *,
    thorough: bool = False,
    listen: bool = False,
    patience: float = 30,
) -> Identity:
    """Ask the platform whose token this is. Raises `PlatformError`.

    With `listen`, also look for another program on the token, which would disturb a running bot.
    """
    if kind is DISCORD:
        from adapters.discord import service as discord

        asking = discord.identify(
            token,
            api_url=settings.discord_api_url,
            gateway_url=settings.discord_gateway_url,
            thorough=thorough,
        )
    else:
        from adapters.telegram import service as telegram

        asking = telegram.identify(token, api_url=settings.telegram_api_url, thorough=thorough, listen=listen)
    try:
        return await asyncio.wait_for(asking, patience)
    except TimeoutError:
        proxy = proxy_for(settings.address_of(kind))
        suspect = (
            f"the proxy in {proxy.setting}" if proxy else "the network; if it needs a proxy, set HTTPS_PROXY"
        )
        raise PlatformUnreachable(f"{kind.title} did not answer. Check {suspect}.") from None
    except PlatformError:
        raise
    except Exception as error:  # a captive portal, for one, answers with anything
        raise PlatformUnreachable(f"{kind.title}'s answer can't be read ({error!r:.200}).") from None


async def serve(kind: TokenKind, club: Club, settings: Settings, report: CommandsReport) -> None:
    token = settings.tokens[kind]
    if kind is DISCORD:
        from adapters.discord import service as discord

        await discord.serve(
            club,
            token,
            api_url=settings.discord_api_url,
            gateway_url=settings.discord_gateway_url,
            report=report,
        )
    else:
        from adapters.telegram import service as telegram

        await telegram.serve(
            club,
            token,
            api_url=settings.telegram_api_url,
            ephemeral=settings.telegram_ephemeral,
            report=report,
        )


async def play_canary(
    kind: TokenKind, club: Club, chat: str, settings: Settings, say: Callable[[str], None]
) -> list[CanaryStep]:
    token = settings.tokens[kind]
    if kind is DISCORD:
        from adapters.discord import canary as discord

        api, gateway = settings.discord_api_url, settings.discord_gateway_url
        return await discord.play(club, token, chat, api_url=api, gateway_url=gateway, say=say)
    from adapters.telegram import canary as telegram

    api, ephemeral = settings.telegram_api_url, settings.telegram_ephemeral
    return await telegram.play(club, token, chat, api_url=api, ephemeral=ephemeral, say=say)


async def keep_serving(title: str, serving: Callable[[], Awaitable[None]], clock: Clock) -> None:
    """Restart a platform that breaks down. Log why and return only if a restart can't help."""
    failures = 0
    while True:
        began = clock.monotonic()
        try:
            await serving()
        except PlatformUnreachable as error:
            log.warning("%s", error)
        except PlatformError as error:
            log.error("%s", error)
            return
        except Exception:
            log.exception("%s broke down", title)
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError  # a library swallowed it, or a clean-up failed
        if clock.monotonic() - began >= _STEADY_SECONDS:
            failures = 0
        failures += 1
        wait = backoff(failures, first=_FIRST_WAIT, longest=_LONGEST_WAIT)
        log.warning("%s starts again in %d s.", title, wait)
        await clock.sleep(wait)
