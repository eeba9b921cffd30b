"""Reading and rewriting `.env`. No line of it is ever quoted in a message, since any may hold a token."""

import contextlib
import io
import logging
import os
import re
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes
from dotenv import dotenv_values

from adapters.cli.problems import Problem

ENV_FILE = Path(".env")
MAX_BYTES = 64 * 1024
_PIPE_SECONDS = 3
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]

# It would warn of a line that it can't parse, by a number that is not the file's.
logging.getLogger("dotenv").setLevel(logging.ERROR)


class _Statement(NamedTuple):
    text: str
    name: str = ""  # none for a comment or a blank line
    value: str = ""


def read_env(path: Path) -> dict[str, str]:
    """Read the values by upper-case name. The last of a name counts, unless it is empty."""
    return {statement.name: statement.value for statement in _statements(path) if statement.value}


def as_in_env_file(text: str) -> str:
    """Read a value as if it followed `NAME=` in `.env`."""
    statement = _parse(f"NAME={text}")
    return statement.value if statement else text


def read_text(path: Path) -> str:
    """Read a small file or a named pipe. Raises `OSError`, or `Problem`."""
    waiting = f"Waiting for a program to write to {path}, which is a pipe. Is your secrets manager unlocked?"
    notice = threading.Timer(_PIPE_SECONDS, lambda: print(waiting, file=sys.stderr))
    if path.is_fifo():
        notice.start()
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    finally:
        notice.cancel()
    if len(data) > MAX_BYTES:
        raise Problem(f"{path} is over {MAX_BYTES // 1024} KB. It should hold a few lines at most.")
    text = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if text is None or "\0" in str(text):
        raise Problem(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(text)


def check_replaceable(path: Path, names: str) -> None:
    """Raise `Problem` if saving would destroy what stands there."""
    if path.is_dir():
        raise Problem(
            f"{path} is a folder, so nothing can be saved in it. Rename it, or set {names} yourself."
        )
    if path.exists() and not path.is_file():
        raise Problem(
            f"{path} is a {'pipe' if path.is_fifo() else 'device'}, and stays as it is. Put the token in the"
            f" secrets manager that feeds it, as {names}."
            " `tute doctor` then checks it and gives the invite link."
        )


def write_env(path: Path, changes: Mapping[str, str]) -> None:
    """Set these names and keep every other line. The file is replaced whole, readable by its owner only."""
    check_replaceable(path, " and ".join(changes))
    text, missing = "", dict(changes)
    for line, name, _ in _statements(path):
        if name not in changes:
            text += line
        elif name in missing:
            text += f"{name}={missing.pop(name)}\n"
    if text and not text.endswith("\n"):
        text += "\n"
    text += "".join(f"{name}={value}\n" for name, value in missing.items())
    target = path.resolve()
    try:
        _replace(target, text)
    except OSError as error:
        raise Problem(
            f"Can't write {target}: {error.strerror}. Run this in a folder of your own or, if a container"
            f" mounts that file, put {' and '.join(changes)} in the original."
        ) from None


def _replace(target: Path, text: str) -> None:
    handle, draft = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.")
    try:
        with os.fdopen(handle, "w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        if sys.platform != "win32":  # after `sudo tute setup`, the bot's user must still be able to read it
            with contextlib.suppress(OSError):
                os.chown(draft, target.stat().st_uid, target.stat().st_gid)
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


def _statements(path: Path) -> Iterator[_Statement]:
    """Parse a statement at a time. Given a whole file, python-dotenv would skip what it can't parse."""
    if path.is_dir():  # some people give this name to a virtual environment
        return
    try:
        lines = enumerate(io.StringIO(read_text(path), newline=None), start=1)
    except FileNotFoundError:
        return
    except OSError as error:
        raise Problem(f"Can't read {path}: {error.strerror}. Run tute as the user who owns it.") from None
    for number, text in lines:
        statement = _parse(text)
        if statement is None and (quote := re.match(r"[^=]+=\s*([\"'])", text)):
            # Another program's value, such as a key, may run over many lines, up to the closing quote.
            for _, line in lines:
                text += line
                if re.search(rf"(?<!\\){quote[1]}", line):
                    statement = _parse(text)
                    break
        if statement is None:
            raise Problem(f"Line {number} of {path} is not NAME=value. Mend it, or put # before it.")
        yield statement


def _parse(text: str) -> _Statement | None:
    if not text.strip() or text.lstrip().startswith("#"):
        return _Statement(text)
    found = list(dotenv_values(stream=io.StringIO(text), interpolate=False).items())
    if len(found) != 1:
        return None
    name, value = found[0]
    if value is None or name[0] in '"$' or name not in text.partition("=")[0]:
        return None
    if not value.isprintable():  # in "C:\tute\new.db", no tab or new line was meant
        literal = dotenv_values(stream=io.StringIO(text.replace("\\", "\\\\")), interpolate=False)
        value = literal.get(name) or value
    only_a_comment = text.partition("=")[2].lstrip().startswith("#")
    return _Statement(text, name.upper(), "" if only_a_comment else value.strip())
