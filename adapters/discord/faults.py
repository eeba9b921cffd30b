"""Turns Discord's errors into the bot's faults. Their texts hold no URL, since a URL can hold a token."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar

import aiohttp
import discord

from bot.delivery.surface import (
    Fault,
    Flooded,
    MessageGone,
    NoPermission,
    PlaceGone,
    TransientFault,
    Unreachable,
)
from bot.runtime.tasks import current_work

log = logging.getLogger(__name__)

TIMEOUT = 15.0  # seconds for one request, the library's own retries included
_DEFAULT_WAIT = 5.0  # after a 429 that does not say how long
_OLD_MESSAGE_EDITS = 30046
_MALFORMED = 50035


class Blocked(Flooded):
    """Discord has blocked this network address for a while, on every route."""


class PartRefused(NoPermission):
    """Discord refused a message, which may go through without one of its parts."""


class FileRefused(PartRefused):
    """The same message may go through without its file."""


class TextRefused(PartRefused):
    """The server's AutoMod objects to some words, most likely a name."""


class UnknownMessage(MessageGone):
    """The message has been deleted."""


class UnknownMember(Fault):
    """The person is not in that server."""


class AlreadyAcknowledged(Unreachable):
    """The interaction has been acknowledged before."""


_KINDS: dict[int, type[Fault]] = {
    10003: PlaceGone,
    10004: PlaceGone,
    10007: UnknownMember,
    10008: UnknownMessage,
    50083: MessageGone,  # an archived thread takes no edit, but a new message reopens it
    _OLD_MESSAGE_EDITS: MessageGone,
    10015: Unreachable,
    50027: Unreachable,
    10062: Unreachable,
    40094: Unreachable,
    50007: Unreachable,  # the person takes no direct messages
    50278: Unreachable,  # or shares no server with the bot any more
    40060: AlreadyAcknowledged,
    40003: TransientFault,  # direct messages are being opened too fast
    40333: TransientFault,  # stopped by Cloudflare
    130000: TransientFault,  # overloaded
    50001: NoPermission,
    160005: NoPermission,
    50013: FileRefused,  # it does not say which permission is missing
    40005: FileRefused,
    400001: FileRefused,
    20009: FileRefused,  # a filter took it for explicit
    50045: FileRefused,
    50046: FileRefused,
    200000: TextRefused,
    200001: TextRefused,
}

floods_reported = ContextVar("floods_reported", default=False)


@contextmanager
def reporting_floods(on: bool = True) -> Iterator[None]:
    """Inside this a 429 is raised as `Flooded`, and is not waited out by the library."""
    before = floods_reported.set(on)
    try:
        yield
    finally:
        floods_reported.reset(before)


@asynccontextmanager
async def as_faults(
    request: str, *, wait_out_floods: bool = False, seconds: float | None = None
) -> AsyncIterator[None]:
    """Raise a request's failure as a `Fault`. `request` names it for the log, as in "editing a message"."""
    try:
        with reporting_floods(not wait_out_floods):
            async with asyncio.timeout(seconds or TIMEOUT):
                yield
    except discord.RateLimited as error:
        raise Flooded(error.retry_after) from None
    except discord.HTTPException as error:
        raise _fault(error, request) from None
    except (aiohttp.ClientError, OSError) as error:
        raise TransientFault(f"{type(error).__name__} while {request}") from None
    except RuntimeError as error:
        if str(error) != "Session is closed":
            raise
        raise TransientFault("logged out") from None


async def report_flood(_session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
    """Raise a 429 as a fault. The library would wait it out, and then send a screen that is stale."""
    if end.response.status != 429 or not floods_reported.get():
        return
    try:
        body = await end.response.json()
        code, seconds = body.get("code"), float(body["retry_after"])
    except (aiohttp.ClientError, ValueError, KeyError):
        code, seconds = None, retry_after(end.response)
    end.response.release()
    raise MessageGone("too old to edit often") if code == _OLD_MESSAGE_EDITS else Flooded(seconds)


def retry_after(response: object, otherwise: float = _DEFAULT_WAIT) -> float:
    try:
        return float(getattr(response, "headers", {})["Retry-After"])
    except (KeyError, ValueError):
        return otherwise


def _fault(error: discord.HTTPException, request: str) -> Fault:
    said = f"Discord answered {error.status} (code {error.code}) while {request}"
    if error.code in _KINDS:
        return _KINDS[error.code](said)
    if seconds := retry_after(error.response, _DEFAULT_WAIT if error.status == 429 else 0):
        return Flooded(seconds)
    if error.status == 413:
        return FileRefused(said)
    # A refusal with no code is about the token or the way there, and says nothing about this channel.
    if error.status >= 500 or not error.code:
        return TransientFault(said)
    if error.code == _MALFORMED:
        log.error("%s: %s, and calls the request malformed: %s", current_work(), said, error.text)
    # Trying the same again would only count towards Discord's ban on invalid requests.
    return PartRefused(said) if error.status == 400 else NoPermission(said)
