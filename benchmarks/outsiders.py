"""Opponents in another process: any command that answers hand records as `tute suggest --json` does."""

import json
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from engine.actions import Action, parse_action
from engine.players import Level
from engine.record import to_record
from engine.state import Hand
from tests.rigs.duels import Outsider


class NoAnswer(Exception):
    pass


@contextmanager
def by_command(command: str | Sequence[str], folder: str | None = None) -> Iterator[Outsider]:
    words = shlex.split(command) if isinstance(command, str) else command
    try:
        process = subprocess.Popen(
            words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=folder
        )
    except OSError as error:
        raise NoAnswer(f"{words[0]} can't be run: {error.strerror}") from None

    def ask(hand: Hand) -> Action:
        assert process.stdin and process.stdout
        try:
            print(json.dumps(to_record(hand)), file=process.stdin, flush=True)
            answer = process.stdout.readline()
        except BrokenPipeError:
            answer = ""
        try:
            return parse_action(json.loads(answer)["action"], hand.trumps)
        except (ValueError, KeyError, TypeError):
            raise NoAnswer(f"the rival answered {answer.strip() or 'nothing'}") from None

    try:
        yield Outsider(ask)
    finally:
        process.kill()
        process.communicate()


@contextmanager
def by_revision(revision: str, level: Level = Level.EXPERT) -> Iterator[Outsider]:
    """A computer player of that commit of this repository, run with today's libraries."""
    archive = subprocess.run(
        ["git", "archive", "--format=zip", "--end-of-options", revision],
        capture_output=True,
        cwd=Path(__file__).parents[1],
    )
    if archive.returncode:
        raise NoAnswer(archive.stderr.decode().strip())
    with TemporaryDirectory() as folder:
        with ZipFile(BytesIO(archive.stdout)) as files:
            files.extractall(folder)
        suggest = [sys.executable, "-m", "adapters.cli", "suggest", "-", "--json", "--seed", "0"]
        with by_command([*suggest, "--level", level], folder) as rival:
            yield rival
