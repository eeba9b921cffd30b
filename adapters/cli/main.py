"""The `tute` command. Each subcommand imports what it needs, so that start-up stays quick."""

import io
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.problems import Problem
from adapters.cli.tokens import redact
from bot.store.errors import StoreError
from engine.players import Level

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print a traceback without hiding its tokens
    context_settings={"help_option_names": ["-h", "--help"]},
)

Records = Annotated[
    str, typer.Argument(metavar="FILE", help="Hand records, one a line; - for standard input.")
]
_WHO = "Any name or alias that the bot has shown, or an id such as discord:1234."
Who = Annotated[list[str], typer.Argument(metavar="NAME_OR_ID", help=_WHO)]
ById = Annotated[bool, typer.Option("--id", help="Read it as an id, even if someone has that name.")]
TableNumber = Annotated[int, typer.Argument(metavar="TABLE", min=1, max=10**15, help="A table's number.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each record.")]


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Tute, Spain's classic card game, for Discord and Telegram.

    With no command, it starts every platform that has a token, or else the practice page.
    """
    if version:
        from importlib import metadata

        print(f"tute {metadata.version('tute-bot')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        _host(platforms=True, practice=True)


@app.command()
def run() -> None:
    """Host games on every platform that has a token, and fail if none has."""
    _host(platforms=True, practice=False)


@app.command()
def practice() -> None:
    """Play against the computer in your browser, even while the bot runs."""
    _host(platforms=False, practice=True)


@app.command()
def setup() -> None:
    """Ask for the tokens, check them and save them in .env."""
    from adapters.cli.setup import set_up

    set_up()


@app.command()
def doctor(
    live: Annotated[
        bool, typer.Option("--live", help="Play a few moves in a real chat, and report what worked.")
    ] = False,
    chat: Annotated[
        list[str] | None, typer.Option(metavar="LINK", help="The chat for --live: a link, @name or id.")
    ] = None,
) -> None:
    """Check the settings, network, tokens, database and drawing, and say how to fix them."""
    if live:
        from adapters.cli.live import try_live

        raise typer.Exit(0 if try_live(chat or ()) else 1)
    if chat:
        raise Problem("--chat goes with --live.")
    from adapters.cli.doctor import examine

    raise typer.Exit(0 if examine() else 1)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write the copy.")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the database. The bot may keep running."""
    from adapters.cli.settings import load_file_settings
    from bot.store.backup import back_up

    database = load_file_settings().database
    back_up(database, file, replace=force)
    print(f"Copied {database} to {file}.")


@app.command()
def restore(file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")]) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    from adapters.cli.settings import load_file_settings
    from bot.store.backup import KEPT_DAYS, restore_from

    settings = load_file_settings()
    replaced, safeguarded = restore_from(file, settings.database, settings.backup_dir)
    print(f"Restored {settings.database} from {file}. Later results are gone, and hands are void.")
    if safeguarded:
        print("Whoever was erased since is erased again at the start. Bars, choices and settings stand.")
    else:
        print("Nothing records what followed it, so erased people may be back, and newer bars gone.")
    if replaced:
        print(f"What it replaced is kept as {replaced} for {KEPT_DAYS} days.")


@app.command()
def bar(
    who: Annotated[list[str] | None, typer.Argument(metavar="[NAME_OR_ID]", help=_WHO)] = None,
    everywhere: Annotated[
        bool, typer.Option("--everywhere", help="Keep them out of all play, in their own chats too.")
    ] = False,
    by_id: ById = False,
) -> None:
    """Keep a person out of play across chats, or list those who are. The bot may keep running."""
    from adapters.cli import barring

    if who:
        barring.bar(" ".join(who), everywhere=everywhere, by_id=by_id)
    elif everywhere or by_id:
        raise Problem("Say whom to bar, by name or by id.")
    else:
        barring.list_barred()


@app.command()
def unbar(who: Who, by_id: ById = False) -> None:
    """Lift a person's bar."""
    from adapters.cli import barring

    barring.unbar(" ".join(who), by_id=by_id)


@app.command()
def tables(who: Who, by_id: ById = False) -> None:
    """List a person's tables of the last 30 days."""
    from adapters.cli import reports

    reports.tables_of(" ".join(who), by_id=by_id)


@app.command()
def table(number: TableNumber) -> None:
    """Say where a table is, and who sits at it."""
    from adapters.cli import reports

    reports.describe(number)


@app.command()
def export(number: TableNumber) -> None:
    """Print a table's hand records, one a line. A hand that is still being played is left out."""
    from adapters.cli import reports

    reports.export(number)


@app.command()
def stats(as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False) -> None:
    """Count people, communities and matches, by week and by game."""
    from adapters.cli import stats

    stats.show(as_json=as_json)


@app.command()
def replay(file: Records, as_json: AsJson = False) -> None:
    """Play through hand records, trick by trick."""
    from adapters.cli import records

    raise typer.Exit(0 if records.replay_all(file, as_json=as_json) else 1)


@app.command()
def suggest(
    file: Records,
    level: Annotated[Level, typer.Option(case_sensitive=False, help="Whom to ask.")] = Level.EXPERT,
    seed: Annotated[int | None, typer.Option(help="Makes the answers repeatable.")] = None,
    as_json: AsJson = False,
) -> None:
    """Ask a computer player for the next action in each hand record."""
    from adapters.cli import records

    raise typer.Exit(0 if records.suggest_all(file, level, seed, as_json=as_json) else 1)


def _host(*, platforms: bool, practice: bool) -> None:
    # Until the event loop takes the signal over, there is nothing to put away.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    from adapters.cli.hosting import host

    raise typer.Exit(0 if host(platforms=platforms, practice=practice) else 1)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Each line reaches a pipe at once, and a console that lacks a letter is no reason to fail.
            stream.reconfigure(line_buffering=True, errors="backslashreplace")
    try:
        app(prog_name="tute")
    except (Problem, StoreError) as problem:
        for line in problem.args:
            print(redact(line), file=sys.stderr)
        sys.exit(1)
