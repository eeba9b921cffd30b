"""Wiring the bot together, and running it until it is told to stop."""

import asyncio
import gc
import logging
import sys
import tempfile
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from functools import partial
from importlib import metadata
from operator import setitem
from pathlib import Path
from random import SystemRandom

from adapters.cli import live_table
from adapters.cli.envfile import ENV_FILE
from adapters.cli.environment import lost_with_container
from adapters.cli.logs import start_logging
from adapters.cli.platforms import identify, keep_serving, serve
from adapters.cli.problems import Problem
from adapters.cli.settings import Settings, load_settings
from adapters.cli.stopping import Stop, Stopped, leave_soon
from adapters.cli.tokens import KINDS, redact
from adapters.errors import CommandsState, PlatformError, PlatformUnreachable
from adapters.network import certificate_faults
from bot.club import Club
from bot.config import Config
from bot.runtime.clock import SystemClock
from bot.store.errors import StoreError
from bot.store.opening import check_free

log = logging.getLogger(__name__)

PRACTICE_PORT = 8740
_TOKEN_CHECK_SECONDS = 3


def host(*, platforms: bool, practice: bool) -> bool:
    """Serve the platforms that have a token, or else the practice page. False if all of them failed."""
    settings = load_settings()
    start_logging(settings.log_level, settings.tokens.values())
    if platforms and settings.tokens:
        work = _host_platforms
    elif practice:
        work = _host_practice
        if platforms:
            print(_how_to_get_a_token())
    else:
        raise Problem(no_token())

    async def run() -> None:
        stop = Stop()
        stop.listen()
        await work(settings, stop)

    try:
        asyncio.run(run())
    except Stopped:
        log.info("Stopped. Every table is saved.")
        return True
    except (Problem, StoreError):
        raise
    except Exception:
        log.exception("Tute can't go on. `tute doctor` may say why.")
        leave_soon()  # a process that lingers is never restarted
    return False


def no_token() -> str:
    if Path(f"{ENV_FILE}.txt").exists():
        return f"No token is set: your editor saved {ENV_FILE} as {ENV_FILE}.txt. Rename it."
    if ENV_FILE.is_dir():  # Docker makes one when the file to mount is missing
        return f"No token is set: {ENV_FILE.absolute()} is a folder. Rename it, and run `tute setup`."
    names, where = " or ".join(kind.setting for kind in KINDS), ENV_FILE.absolute()
    return f"No token is set. Run `tute setup` (or `make setup`), or put {names} in {where}."


def _how_to_get_a_token() -> str:
    sources = "".join(f"  A {kind.title} token comes from {kind.source}\n" for kind in KINDS)
    return f"{no_token()}\n{sources}"


async def _host_platforms(settings: Settings, stop: Stop) -> None:
    if refusal := settings.database_refusal:
        raise Problem(refusal)
    check_free(settings.database)
    if settings.public_url:
        await live_table.require_port(settings)
    await stop.unless_asked(_check_tokens(settings))
    async with AsyncExitStack() as stack:
        health, commands = None, {kind.platform: CommandsState.PENDING for kind in settings.tokens}
        if settings.health_port is not None:
            from adapters.cli.health import Health

            health = await stack.enter_async_context(Health(settings, commands))
        club = await open_club(settings.config, stack)
        titles = " and ".join(kind.title for kind in settings.tokens)
        version, database = metadata.version("tute-bot"), settings.database.absolute()
        log.info("Tute %s is starting on %s, with its tables in %s", version, titles, database)
        for warning in (*certificate_faults(), lost_with_container(settings.database)):
            if warning:
                log.warning("%s", warning)
        if health:
            health.watch(club)
        if settings.public_url:
            log.info("The live table is at %s, from port %d", settings.public_url, settings.web_port)
            serving = partial(live_table.serve, club, settings)
            stack.push_async_callback(
                _cancel, asyncio.create_task(keep_serving("The live table", serving, club.clock))
            )
        await stop.unless_asked(_serve_platforms(club, settings, commands))


async def _cancel(task: "asyncio.Task[None]") -> None:
    task.cancel()
    await asyncio.wait([task])


async def _check_tokens(settings: Settings) -> None:
    """Raise `Problem` if every token is rejected, before any file is touched."""
    checks = [
        asyncio.create_task(identify(kind, token, settings, patience=_TOKEN_CHECK_SECONDS))
        for kind, token in settings.tokens.items()
    ]
    rejections = []
    try:
        for check in asyncio.as_completed(checks):
            try:
                await check
            except Exception as error:
                if isinstance(error, PlatformError) and not isinstance(error, PlatformUnreachable):
                    rejections.append(redact(str(error), settings.tokens.values()))
                    continue
            return  # serving retries any other failure, and reports it
    finally:
        for task in checks:
            task.cancel()
        await asyncio.gather(*checks, return_exceptions=True)
    raise Problem(*sorted(set(rejections)))


async def _serve_platforms(club: Club, settings: Settings, commands: dict[str, CommandsState]) -> None:
    # Unlike a TaskGroup, this passes on a second cancellation. `keep_serving` logs its own errors.
    await asyncio.gather(
        *(
            keep_serving(
                kind.title,
                partial(serve, kind, club, settings, partial(setitem, commands, kind.platform)),
                club.clock,
            )
            for kind in settings.tokens
        ),
        return_exceptions=True,
    )


async def _host_practice(settings: Settings, stop: Stop) -> None:
    # A database of its own, so that it never stands in the bot's way.
    path = settings.database.with_stem(f"{settings.database.stem}-practice")
    config = replace(settings.config, database=path, keep_backups=False, public_url="")
    async with AsyncExitStack() as stack:
        try:
            club = await open_club(config, stack)
        except StoreError as error:
            log.warning("These games won't be kept. %s", error)
            path = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tute-")), path.name)
            club = await open_club(replace(config, database=path), stack)
        await stop.unless_asked(_serve_page(club, settings.practice_port))


async def _serve_page(club: Club, port: int | None) -> None:
    from adapters.web import service as web

    def announce(url: str) -> None:
        print(f"Play against the computer at {url} (Ctrl+C stops it)")

    if port is None:
        # The same address each time lets an open tab go on after a restart; any other will do.
        with suppress(PlatformError):
            return await web.serve(club, port=PRACTICE_PORT, announce=announce)
    try:
        return await web.serve(club, port=port or 0, announce=announce)
    except PlatformError as error:
        raise Problem(f"{error} Change TUTE_PRACTICE_PORT.") from None


async def open_club(config: Config, stack: AsyncExitStack) -> Club:
    club = await Club.open(config, clock=SystemClock(), rng=SystemRandom())
    stack.push_async_callback(club.close)
    gc.freeze()  # what start-up made stays for good, and the collector's pauses need not cover it
    # A full collection holds up every table, and finds little. Young ones free the pictures sent to Discord.
    gc.set_threshold(1000, 10, 50)
    # A press crosses several threads, and by default waits up to 5 ms at each for the interpreter.
    sys.setswitchinterval(0.001)
    return club
