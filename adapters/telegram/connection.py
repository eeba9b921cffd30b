"""A connection to the Bot API, for the running bot and for the owner's checks."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from telegram import Bot
from telegram.error import InvalidToken, TelegramError

from adapters.closing import to_the_end
from adapters.errors import PlatformError, PlatformUnreachable
from adapters.telegram.faults import fault_of
from adapters.telegram.transport import Transport

REJECTED = "Telegram rejected TELEGRAM_TOKEN. Ask @BotFather for the token again, with /token."

_API_URL = "https://api.telegram.org"


def new_bot(token: str, api_url: str | None, kind: Callable[[str], Transport] = Transport) -> Bot:
    # At DEBUG the library logs its address, token and all, and every caption, hands and all.
    logging.getLogger("telegram").setLevel(logging.INFO)
    root = (api_url or _API_URL).rstrip("/")
    transport = kind(root)
    return Bot(token, f"{root}/bot", f"{root}/file/bot", request=transport, get_updates_request=transport)


async def close(bot: Bot) -> None:
    """Close the transport, which `Bot.shutdown` skips if `initialize` was cut short."""
    await to_the_end(bot.request.shutdown())


@asynccontextmanager
async def logged_in(
    token: str, api_url: str | None, kind: Callable[[str], Transport] = Transport
) -> AsyncIterator[Bot]:
    """Log in, trying only once. Raises `PlatformError`."""
    bot = new_bot(token, api_url, kind)
    try:
        await bot.initialize()
        yield bot
    except InvalidToken:
        raise PlatformError(REJECTED) from None
    except TelegramError as error:
        raise PlatformUnreachable(f"Telegram can't be reached ({fault_of(error)}).") from None
    finally:
        await close(bot)


def add_to_group_link(bot: Bot) -> str:
    return f"https://t.me/{bot.username}?startgroup=tute"
