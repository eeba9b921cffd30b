"""`tute doctor --live`: a throwaway table in a real chat, and a report that is safe to paste anywhere."""

import asyncio
import logging
import platform
import re
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

from adapters.cli import live_table
from adapters.cli.chats import HOW_TO_NAME, NO_LINK, read_chat
from adapters.cli.hosting import no_token, open_club
from adapters.cli.logs import start_logging
from adapters.cli.platforms import play_canary
from adapters.cli.problems import Problem
from adapters.cli.settings import Settings, check_settings, load_settings
from adapters.cli.tokens import TELEGRAM, TokenKind, redact
from adapters.errors import CanaryStep, PlatformError
from adapters.network import proxy_for
from bot.model.people import shown_name
from bot.store.lock import in_use

log = logging.getLogger(__name__)

_LONGEST_SECONDS = 600
# Error codes have five digits at most.
_PERSONAL = re.compile(r"\w+://\S+|@\w+|-?\d{6,}")


def try_live(named: Sequence[str]) -> bool:
    """Run the trial, and return whether every route worked. Only the report goes to standard output."""
    settings = load_settings()
    start_logging("error", settings.tokens.values())
    if not settings.tokens:
        raise Problem(no_token())
    if in_use(settings.database):
        raise Problem("Stop the running tute first: it would take the trial's taps. Its tables will wait.")
    groups = cache(partial(_telegram_groups, settings))
    chats = [read_chat(text, settings.tokens, groups) for text in named or [_ask_for_chat(groups())]]
    report = [f"tute {metadata.version('tute-bot')}, Python {platform.python_version()}, {platform.system()}"]
    all_worked = True
    for kind, chat in chats:
        try:
            report += ["", _heading(kind, settings)]
            steps = asyncio.run(_play(kind, chat, settings))
        except PlatformError as error:
            _say(redact(str(error), settings.tokens.values()))  # it may name the chat
            steps = [CanaryStep("start", False, 0, type(error).__name__)]
        report += [_line(step, settings) for step in steps]
        all_worked &= all(step.worked for step in steps)
    if settings.public_url:
        step = _try_live_table(settings)
        report += ["", "The live table", _line(step, settings)]
        all_worked &= step.worked
    _say("\nThis report holds no token, name or id:\n")
    print("\n".join([*report, "", "Every route worked." if all_worked else "Not every route worked."]))
    return all_worked


def _try_live_table(settings: Settings) -> CanaryStep:
    began = time.monotonic()
    if fault := live_table.fault_of_address(settings):
        _say(fault)  # it names the address
    return CanaryStep("page and WebSocket through its address", not fault, time.monotonic() - began)


def _telegram_groups(settings: Settings) -> dict[int, str]:
    if TELEGRAM not in settings.tokens:
        return {}
    from adapters.telegram.canary import recent_groups

    try:
        return asyncio.run(recent_groups(settings.tokens[TELEGRAM], api_url=settings.telegram_api_url))
    except PlatformError as error:
        _say(f"The bot's Telegram groups can't be listed: {error}")
        return {}


def _ask_for_chat(groups: dict[int, str]) -> str:
    by_number = {str(number): chat for number, chat in enumerate(groups, 1)}
    _say(f"Where shall the trial table go? The bot must be there already.\n{HOW_TO_NAME}\n{NO_LINK}")
    for number, chat in by_number.items():
        _say(f"  {number}. {shown_name(groups[chat], 60)} (Telegram)")
    _say("Type its number, or paste its link:" if groups else "Paste it here:")
    if not (pasted := sys.stdin.readline().strip()):
        raise Problem("No chat was given. Run `tute doctor --live --chat LINK`.")
    return str(by_number.get(pasted.removesuffix("."), pasted))


async def _play(kind: TokenKind, chat: str, settings: Settings) -> list[CanaryStep]:
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="tute-"))
        club = await open_club(
            replace(settings.config, database=Path(folder, "trial.db"), keep_backups=False, public_url=""),
            stack,
        )
        began = club.clock.monotonic()
        try:
            return await asyncio.wait_for(play_canary(kind, club, chat, settings, _say), _LONGEST_SECONDS)
        except PlatformError:
            raise
        except Exception as error:
            log.exception("The trial on %s broke down", kind.title)
            return [CanaryStep("the trial", False, club.clock.monotonic() - began, type(error).__name__)]


def _heading(kind: TokenKind, settings: Settings) -> str:
    proxy = proxy_for(settings.address_of(kind))
    facts = [kind.title, f"through a proxy ({urlsplit(proxy.url).scheme})" if proxy else "direct"]
    if settings.address_of(kind) != check_settings({}).address_of(kind):
        facts.append("another API address")
    if kind is TELEGRAM:
        facts.append(f"hands in groups {'on' if settings.telegram_ephemeral else 'off'}")
    return ", ".join(facts)


def _line(step: CanaryStep, settings: Settings) -> str:
    text = redact(f"{step.route}: {step.cause}" if step.cause else step.route, settings.tokens.values())
    return f"{'ok' if step.worked else 'FAIL':<5}{step.seconds:6.2f} s  {_PERSONAL.sub('[hidden]', text)}"


def _say(text: str) -> None:
    print(text, file=sys.stderr)
