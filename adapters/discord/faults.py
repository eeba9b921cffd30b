"""Discord's errors as the bot's faults. Their texts hold no URL, since a URL can hold a token."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

import aiohttp
import discord

from bot.delivery.surface import Barred, Fault, Flooded, Hiccup, MessageGone, PlaceGone, Unreachable

log = logging.getLogger(__name__)

PATIENCE = 15.0  # seconds for one request, the library's own retries included
_BLIND_WAIT = 5.0  # after a 429 that does not say how long
_OLD_MESSAGE_EDITS = 30046


class FileRefused(Barred):
    """The same message may go through without its file."""


class TextRefused(Barred):
    """The server's AutoMod objects to some words, most likely a name."""


class Answered(Unreachable):
    """The interaction has been acknowledged before."""


_KINDS: dict[int, type[Fault]] = {
    10003: PlaceGone,
    10004: PlaceGone,
    10008: MessageGone,
    50083: MessageGone,  # an archived thread takes no edit, but a new message reopens it
    _OLD_MESSAGE_EDITS: MessageGone,
    10015: Unreachable,
    50027: Unreachable,
    10062: Unreachable,
    40094: Unreachable,
    40060: Answered,
    50001: Barred,
    160005: Barred,
    50013: FileRefused,  # it does not say which permission is missing
    40005: FileRefused,
    400001: FileRefused,
    200000: TextRefused,
    200001: TextRefused,
}

reporting_floods = ContextVar("reporting_floods", default=False)


@asynccontextmanager
async def faults(*, wait_out_floods: bool = False) -> AsyncIterator[None]:
    """Around a request: whatever goes wrong with it leaves as a `Fault`."""
    before = reporting_floods.set(not wait_out_floods)
    try:
        async with asyncio.timeout(PATIENCE):
            yield
    except discord.RateLimited as error:
        raise Flooded(error.retry_after) from None
    except discord.HTTPException as error:
        raise _fault(error) from None
    except (aiohttp.ClientError, OSError) as error:
        raise Hiccup(type(error).__name__) from None
    except RuntimeError as error:
        if str(error) != "Session is closed":
            raise
        raise Hiccup("logged out") from None
    finally:
        reporting_floods.reset(before)


def flood_watch() -> aiohttp.TraceConfig:
    """Takes a 429 away from the library, which would wait unseen and then send a screen that is stale."""

    async def on_response(_session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
        if end.response.status != 429 or not reporting_floods.get():
            return
        try:
            body = await end.response.json()
            code, seconds = body.get("code"), float(body["retry_after"])
        except (aiohttp.ClientError, ValueError, KeyError):
            code, seconds = None, _retry_after(end.response)
        end.response.release()
        raise MessageGone("too old to edit often") if code == _OLD_MESSAGE_EDITS else Flooded(seconds)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(on_response)
    return trace


def _fault(error: discord.HTTPException) -> Fault:
    said = f"Discord answered {error.status} (code {error.code})"
    if error.code in _KINDS:
        return _KINDS[error.code](said)
    if error.status == 429:
        return Flooded(_retry_after(error.response))
    if error.status >= 500 or error.status == 408:
        return Hiccup(said)
    if error.status == 413:
        return FileRefused(said)
    if error.status == 400:
        log.error("%s to a message that it finds malformed: %s", said, error.text)
    # Trying again would only count towards Discord's ban on invalid requests.
    return Barred(said)


def _retry_after(response: object) -> float:
    try:
        return float(getattr(response, "headers", {})["Retry-After"])
    except (KeyError, ValueError):
        return _BLIND_WAIT
