"""`tute setup`: ask for the tokens and the live table's address, check them and save them."""

import asyncio
import getpass
import os
import sys

from adapters.cli import live_table
from adapters.cli.envfile import ENV_FILE, check_replaceable, read_env, write_env
from adapters.cli.logs import start_logging
from adapters.cli.platforms import identify
from adapters.cli.problems import Problem
from adapters.cli.settings import Settings, check_settings, gather_settings, without_tokens
from adapters.cli.tokens import KINDS, TokenKind, read_token, redact
from adapters.errors import Mark, PlatformError, PlatformUnreachable
from adapters.network import proxy_for

_TRIES = 3


def set_up() -> None:
    check_replaceable(ENV_FILE, " or ".join(kind.setting for kind in KINDS))
    values, saved = gather_settings(), read_env(ENV_FILE)
    # A broken token is what this command is here to replace.
    settings = check_settings(without_tokens(values))
    start_logging("error", ())
    for kind in KINDS:
        try:
            proxy_for(settings.address_of(kind))
        except PlatformError as error:
            raise Problem(str(error)) from None
    print("One platform is enough. A token is a password: it won't show as you paste it.")
    ready, failed = [], []
    for kind in KINDS:
        print(f"\n{kind.title}")
        if kind.file_setting in values:
            print(
                f"  Its token is read from the file in {kind.file_setting}. To change it, change that file."
            )
            if not sys.stdin.isatty():
                sys.stdin.readline()  # a script gives a line for each platform
            continue
        for number, step in enumerate(kind.steps, start=1):
            print(f"  {number}. {step}")
        try:
            token = _obtain(kind, saved.get(kind.setting, ""), settings)
        except ValueError:
            failed.append(kind.title)
            continue
        if token:
            write_env(ENV_FILE, {kind.setting: token})  # at once, so that Ctrl+C later loses nothing
            ready.append(kind.title)
            if os.environ.get(kind.setting, token) != token:
                print(f"  {kind.setting} is also set in your environment, which wins. Unset it there.")
    if ready or any(kind.file_setting in values for kind in KINDS):
        ready += _offer_live_table(without_tokens(values), settings)
    if ready:
        print(f"\nSaved in {ENV_FILE.absolute()}. Start the bot from this folder with `tute` or `make run`.")
    if failed:
        raise Problem(f"No working token was given for {' or '.join(failed)}. Run `tute setup` again.")
    if not ready:
        raise Problem("No token was given, so nothing has changed. `tute` alone opens the practice page.")


def _offer_live_table(values: dict[str, str], settings: Settings) -> list[str]:
    """Ask for its address, and save it. Returns the name of the setting if it did."""
    print(
        "\nThe live table (optional)\n"
        "  Players can also open their seat in a browser, where the cards move. That takes an https://\n"
        f"  address which forwards to {settings.web_host}:{settings.web_port}. See docs/live-table.md."
    )
    otherwise = f"keep {settings.public_url}" if settings.public_url else "play in the chats only"
    for _ in range(_TRIES if sys.stdin.isatty() else 1):
        print(f"  Type its address, or press Enter to {otherwise}: ", end="", flush=True)
        typed = sys.stdin.readline().strip().strip("\"'")
        if not sys.stdin.isatty():
            print()
        if not typed:
            break
        try:
            settings = check_settings(values | {"TUTE_PUBLIC_URL": typed})
        except Problem as problem:
            print(f"  {problem}")
            continue
        write_env(ENV_FILE, {"TUTE_PUBLIC_URL": settings.public_url})
        fault = live_table.fault_of_address(settings)
        print(f"  It is saved, but {fault} `tute doctor` checks it again." if fault else "  It works.")
        return ["TUTE_PUBLIC_URL"]
    return []


def _obtain(kind: TokenKind, saved: str, settings: Settings) -> str | None:
    """Ask for a token; None skips the platform. Raises ValueError if every one that was tried is bad."""
    tried = False
    # A script gives one line for each platform; only a person can try again.
    for _ in range(_TRIES if sys.stdin.isatty() else 1):
        otherwise = "keep the saved one" if saved else "skip"
        pasted = _ask(f"  Paste the {kind.title} token, or press Enter to {otherwise}: ")
        if not pasted and not saved:
            break
        if token := _checked(kind, pasted or saved, settings):
            return token
        tried = True
        saved = saved if pasted else ""
    if tried:
        raise ValueError
    return None


def _checked(kind: TokenKind, pasted: str, settings: Settings) -> str | None:
    try:
        token = read_token(kind, pasted.removeprefix(f"{kind.setting}="))
    except ValueError as error:
        print(f"  That {error}")
        return None
    try:
        identity = asyncio.run(identify(kind, token, settings, thorough=True))
    except PlatformUnreachable as error:
        print(f"  {redact(str(error), [token])}")
        print("  The token is saved unchecked. `tute doctor` will check it and give the invite link.")
        return token
    except PlatformError as error:
        print(f"  {redact(str(error), [token])}")
        return None
    print(f"  It works: this is {identity.name}. Add it to your {kind.home} with\n  {identity.invite}")
    for mark, text in identity.findings:
        if mark is Mark.FAIL:
            print(f"  But first: {redact(text, [token])}")
    return token


def _ask(prompt: str) -> str:
    if not sys.stdin.isatty():
        print(prompt)
        return sys.stdin.readline().strip()
    try:
        return getpass.getpass(prompt).strip()
    except EOFError:
        print()
        return ""
