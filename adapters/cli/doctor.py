"""`tute doctor`: try each part, change nothing, and say how to mend what fails."""

import asyncio
import os
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

from rich.console import Console
from rich.text import Text

from adapters.cli.envfile import ENV_FILE
from adapters.cli.logs import start_logging
from adapters.cli.platforms import identify
from adapters.cli.problems import Problem
from adapters.cli.settings import Settings, check_settings, gather_settings
from adapters.cli.tokens import KINDS, redact
from adapters.errors import PlatformError
from bot.store.errors import StoreError
from bot.store.opening import check_file, in_use, newest_version

_REINSTALL = "Install tute again, in a new virtual environment."


class Mark(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAIL = "FAIL"


_COLOURS = {Mark.OK: "green", Mark.NOTE: "yellow", Mark.FAIL: "bold red"}
Finding = tuple[Mark, str, str]


def examine() -> bool:
    """Print each finding as it comes. True if none is a failure."""
    console, failures = Console(soft_wrap=True), 0
    for mark, part, text in _findings():
        console.print(Text.assemble((f"{mark:<5}", _COLOURS[mark]), f"{part:<10}", redact(text)))
        failures += mark is Mark.FAIL
    print(f"\nTo fix: {failures}." if failures else "\nAll is well.")
    return not failures


def _findings() -> Iterator[Finding]:
    try:
        values = gather_settings()
    except Problem as problem:
        yield from ((Mark.FAIL, "Settings", line) for line in problem.args)
    else:
        yield from _with_settings(values)
    yield _drawing()
    yield _languages()


def _with_settings(values: dict[str, str]) -> Iterator[Finding]:
    try:
        settings = check_settings(values)
    except Problem as problem:
        yield from ((Mark.FAIL, "Settings", line) for line in problem.args)
        wrong = {name for name in values if not _valid(name, values[name])}
        settings = check_settings({name: value for name, value in values.items() if name not in wrong})
    else:
        wrong = set()
        source = f"{ENV_FILE.absolute()} and the environment" if ENV_FILE.is_file() else "the environment"
        yield Mark.OK, "Settings", f"Read from {source}."
    start_logging("error", settings.tokens.values())
    if os.name == "posix" and ENV_FILE.is_file() and ENV_FILE.stat().st_mode & 0o044:
        yield Mark.NOTE, "Settings", f"Other users can read {ENV_FILE}. Run `chmod 600 {ENV_FILE}`."
    yield from _tokens(settings, wrong)
    if "TUTE_DATABASE" not in wrong:
        yield _database(settings.database)


def _valid(name: str, value: str) -> bool:
    try:
        check_settings({name: value})
    except Problem:
        return False
    return True


def _tokens(settings: Settings, wrong: set[str]) -> Iterator[Finding]:
    for kind in KINDS:
        token = settings.tokens.get(kind)
        # With a wrong address, the token would go to the default one, which the owner did not mean.
        if any(name.startswith(kind.platform.upper()) for name in wrong):
            yield Mark.NOTE, kind.title, "Not checked until its settings are right."
        elif token is None:
            yield Mark.NOTE, kind.title, f"Off: {kind.setting} is not set."
        else:
            try:
                name, invite, _ = asyncio.run(identify(kind, token, settings))
            except PlatformError as error:
                yield Mark.FAIL, kind.title, redact(str(error), [token])
            else:
                yield Mark.OK, kind.title, f"This is {name}. Add it to a {kind.home} with {invite}"
    if not settings.tokens and not any(kind.setting in wrong for kind in KINDS):
        yield Mark.FAIL, "Tokens", "None is set, so only the practice page can run. Run `tute setup`."


def _database(path: Path) -> Finding:
    try:
        version = check_file(path, "integrity_check")
        running = in_use(path)
    except StoreError as error:
        return Mark.FAIL, "Database", str(error)
    where = path.absolute()
    if not version:
        return Mark.OK, "Database", f"{where} will be made at the first start."
    if version < newest_version():
        return Mark.OK, "Database", f"{where} is sound. It will be backed up and upgraded at the next start."
    return Mark.OK, "Database", f"{where} is sound{', and a running tute is using it' if running else ''}."


def _drawing() -> Finding:
    try:
        from render.painter import Painter

        picture = Painter().deck_sheet()
    except Exception as error:  # a missing font, piece of art or system library
        return Mark.FAIL, "Drawing", f"The cards can't be drawn ({error!r:.200}). {_REINSTALL}"
    return Mark.OK, "Drawing", f"The deck was drawn ({len(picture) // 1024} KB)."


def _languages() -> Finding:
    from bot.language.words import LANGUAGES, Languages

    try:
        languages = Languages()
    except Exception as error:
        return Mark.FAIL, "Languages", f"A catalogue can't be read ({error!r:.200}). {_REINSTALL}"
    if missing := [code for code in LANGUAGES if code != "en" and languages[code]("My hand") == "My hand"]:
        return Mark.FAIL, "Languages", f"Catalogues are missing for {', '.join(missing)}. {_REINSTALL}"
    return Mark.OK, "Languages", f"{', '.join(LANGUAGES.values())}."
