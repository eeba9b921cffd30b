"""`tute doctor`: try each part, change nothing, and say how to mend what fails."""

import asyncio
import os
from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.text import Text

from adapters.cli import live_table, storage, surroundings
from adapters.cli.envfile import ENV_FILE
from adapters.cli.logs import start_logging
from adapters.cli.platforms import identify
from adapters.cli.problems import Problem
from adapters.cli.settings import FILE_SETTINGS, Settings, check_settings, gather_settings, with_secrets
from adapters.cli.tokens import KINDS, TokenKind, redact
from adapters.errors import Finding, Mark, PlatformError
from adapters.network import certificate_faults
from bot.store.errors import StoreError
from bot.store.lock import in_use
from bot.store.opening import check_file, newest_version

_REINSTALL = "Install tute again, in a new virtual environment."


_COLOURS = {Mark.OK: "green", Mark.NOTE: "yellow", Mark.FAIL: "bold red"}
_Line = tuple[Mark, str, str]  # with the part that it is about


def examine() -> bool:
    """Print each finding as it comes. True if none is a failure."""
    console, failures = Console(soft_wrap=True), 0
    for mark, part, text in _findings():
        console.print(Text.assemble((f"{mark:<5}", _COLOURS[mark]), f"{part:<10}", redact(text)))
        failures += mark is Mark.FAIL
    print(f"\nTo fix: {failures}." if failures else "\nAll is well.")
    return not failures


def _findings() -> Iterator[_Line]:
    try:
        values = gather_settings()
    except Problem as problem:
        yield from ((Mark.FAIL, "Settings", line) for line in problem.args)
    else:
        yield from _with_settings(values)
    yield _drawing()
    yield _languages()


def _with_settings(values: dict[str, str]) -> Iterator[_Line]:
    wrong: set[str] = set()
    for kind in KINDS:
        try:
            values = with_secrets(values, [kind])
        except Problem as problem:
            yield Mark.FAIL, "Settings", str(problem)
            wrong.add(kind.setting)
    try:
        settings = check_settings(values)
    except Problem as problem:
        yield from ((Mark.FAIL, "Settings", line) for line in problem.args)
        wrong |= {name for name in values if not _valid(name, values[name])}
        settings = check_settings({name: value for name, value in values.items() if name not in wrong})
    if not wrong:
        saved = ENV_FILE.is_file() or ENV_FILE.is_fifo()
        yield (
            Mark.OK,
            "Settings",
            f"Read from {f'{ENV_FILE.absolute()} and ' if saved else ''}the environment.",
        )
    start_logging("error", settings.tokens.values())
    if os.name == "posix" and ENV_FILE.is_file() and ENV_FILE.stat().st_mode & 0o044:
        yield Mark.NOTE, "Settings", f"Other users can read {ENV_FILE}. Run `chmod 600 {ENV_FILE}`."
    yield from ((Mark.FAIL, "Network", fault) for fault in certificate_faults())
    yield from _tokens(settings, wrong)
    if wrong.isdisjoint(FILE_SETTINGS):
        yield from _database(settings)
    if wrong.isdisjoint(("TUTE_DATABASE", "TUTE_PUBLIC_URL", "TUTE_WEB_PORT", "TUTE_WEB_HOST")):
        yield _live_table(settings)


def _valid(name: str, value: str) -> bool:
    try:
        check_settings({name: value})
    except Problem:
        return False
    return True


def _tokens(settings: Settings, wrong: set[str]) -> Iterator[_Line]:
    for kind in KINDS:
        token = settings.tokens.get(kind)
        # With a wrong address, the token would go to the default one, which the owner did not mean.
        if any(name.startswith(kind.platform.upper()) for name in wrong):
            yield Mark.NOTE, kind.title, "Not checked until its settings are right."
        elif token is None:
            yield Mark.NOTE, kind.title, f"Off: {kind.setting} is not set."
        else:
            yield from _about(kind.title, _platform(kind, token, settings))
    if not settings.tokens and not any(kind.setting in wrong for kind in KINDS):
        yield Mark.FAIL, "Tokens", "None is set, so only the practice page can run. Run `tute setup`."


def _platform(kind: TokenKind, token: str, settings: Settings) -> Iterator[Finding]:
    try:
        yield from surroundings.proxy(kind, settings)
        asking = identify(kind, token, settings, thorough=True, listen=_surely_stopped(settings))
        name, invite, findings = asyncio.run(asking)
    except PlatformError as error:
        yield Finding(Mark.FAIL, redact(str(error), [token]))
    else:
        yield Finding(Mark.OK, f"This is {name}. Add it to a {kind.home} with {invite}")
        yield from (Finding(mark, redact(text, [token])) for mark, text in findings)


def _surely_stopped(settings: Settings) -> bool:
    try:
        return not in_use(settings.database)
    except StoreError:
        return False


def _database(settings: Settings) -> Iterator[_Line]:
    try:
        version = check_file(settings.database, "integrity_check")
        running = in_use(settings.database)
    except StoreError as error:
        yield Mark.FAIL, "Database", str(error)
        return
    if not version:
        state = "will be made at the first start"
    elif version < newest_version():
        state = "is sound. It will be backed up and upgraded at the next start"
    else:
        state = f"is sound{', and a running tute is using it' if running else ''}"
    yield Mark.OK, "Database", f"{settings.database.absolute()} {state}."
    yield from _about("Database", storage.disk(settings))
    yield from _about("Database", storage.permissions(settings.database))
    yield from _about("Backups", storage.backups(settings))
    yield from _about("Health", (surroundings.running_bot if running else surroundings.stopped_bot)(settings))


def _about(part: str, findings: Iterable[Finding]) -> Iterator[_Line]:
    return ((mark, part, text) for mark, text in findings)


def _live_table(settings: Settings) -> _Line:
    if not settings.public_url:
        return Mark.NOTE, "Web", "The live table is off: TUTE_PUBLIC_URL is not set."
    if fault := live_table.fault_of_address(settings):
        return Mark.FAIL, "Web", fault
    return Mark.OK, "Web", f"{settings.public_url} reaches this bot's live table, WebSocket included."


def _drawing() -> _Line:
    try:
        from render.painter import Painter

        picture = Painter().deck_sheet()
    except Exception as error:  # a missing font, piece of art or system library
        return Mark.FAIL, "Drawing", f"The cards can't be drawn ({error!r:.200}). {_REINSTALL}"
    return Mark.OK, "Drawing", f"The deck was drawn ({len(picture) // 1024} KB)."


def _languages() -> _Line:
    from bot.language.words import LANGUAGES, Languages

    try:
        languages = Languages()
    except Exception as error:
        return Mark.FAIL, "Languages", f"A catalogue can't be read ({error!r:.200}). {_REINSTALL}"
    if missing := [code for code in LANGUAGES if code != "en" and languages[code]("My hand") == "My hand"]:
        return Mark.FAIL, "Languages", f"Catalogues are missing for {', '.join(missing)}. {_REINSTALL}"
    return Mark.OK, "Languages", f"{', '.join(LANGUAGES.values())}."
