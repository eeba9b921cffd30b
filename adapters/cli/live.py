"""`tute doctor --live`: a throwaway table in a real chat, and a report that is safe to paste anywhere."""

import asyncio
import logging
import platform
import re
import sys
import tempfile
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

from adapters.cli.chats import HOW_TO_NAME, read_chat
from adapters.cli.hosting import no_token, open_club
from adapters.cli.logs import start_logging
from adapters.cli.platforms import play_canary
from adapters.cli.problems import Problem
from adapters.cli.settings import Settings, check_settings, load_settings
from adapters.cli.tokens import TELEGRAM, TokenKind, redact
from adapters.errors import CanaryStep, PlatformError
from adapters.network import proxy_for
from bot.store.opening import in_use

log = logging.getLogger(__name__)

_LONGEST_SECONDS = 600
# Error codes have five digits at most.
_PERSONAL = re.compile(r"\w+://\S+|@\w+|-?\d{6,}")


def try_live(named: Sequence[str]) -> bool:
    """The report goes to standard output, and all else to standard error. True if every route worked."""
    settings = load_settings()
    start_logging("error", settings.tokens.values())
    if not settings.tokens:
        raise Problem(no_token())
    if in_use(settings.database):
        raise Problem("Stop the running tute first: it would take the trial's taps. Its tables will wait.")
    chats = [read_chat(text, settings.tokens) for text in named or [_ask_for_chat()]]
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
    _say("\nThis report holds no token, name or id:\n")
    print("\n".join([*report, "", "Every route worked." if all_worked else "Not every route worked."]))
    return all_worked


def _ask_for_chat() -> str:
    _say(f"Where shall the trial table go? The bot must be there already.\n{HOW_TO_NAME}\nPaste it here:")
    if not (pasted := sys.stdin.readline().strip()):
        raise Problem("No chat was given. Run `tute doctor --live --chat LINK`.")
    return pasted


async def _play(kind: TokenKind, chat: str, settings: Settings) -> list[CanaryStep]:
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="tute-"))
        club = await open_club(replace(settings.config, database=Path(folder, "trial.db")), stack)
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
