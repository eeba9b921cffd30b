"""Reading and rewriting `.env`. No line of it is ever quoted in a message, since any may hold a token."""

import io
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from adapters.cli.encodings import decode
from adapters.cli.problems import Problem

ENV_FILE = Path(".env")
MAX_BYTES = 64 * 1024


def read_env(path: Path) -> dict[str, str]:
    """The values by upper-case name. The last of a name counts, unless it is empty."""
    values: dict[str, str] = {}
    for binding in _bindings(path):
        if binding.key and (value := _value(binding)):
            values[binding.key.upper()] = value
    return values


def write_env(path: Path, changes: Mapping[str, str]) -> None:
    """Set these names and keep every other line. The file is replaced whole, readable by its owner only."""
    text, missing = "", dict(changes)
    for binding in _bindings(path):
        name, line = (binding.key or "").upper(), binding.original.string
        if name not in changes:
            text += line
        elif name in missing:
            text += f"{_blank_lines_before(binding)}{name}={missing.pop(name)}\n"
    if text and not text.endswith("\n"):
        text += "\n"
    text += "".join(f"{name}={value}\n" for name, value in missing.items())
    target = path.resolve()
    try:
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.")
        try:
            with os.fdopen(handle, "w", encoding="utf-8", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(handle)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise Problem(f"Can't write {target}: {error.strerror}. Run this in a folder of your own.") from None


def _bindings(path: Path) -> list[Binding]:
    if path.is_dir():  # some people give this name to a virtual environment
        return []
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise Problem(f"Can't read {path}: {error.strerror}. Run tute as the user who owns it.") from None
    if len(data) > MAX_BYTES:
        raise Problem(f"{path} is over {MAX_BYTES // 1024} KB. It should hold a few lines of NAME=value.")
    bindings = list(parse_stream(io.StringIO(decode(data))))
    for binding in bindings:
        if binding.error or (binding.key and (binding.value is None or binding.key[0] in '"$')):
            line = binding.original.line + _blank_lines_before(binding).count("\n")
            raise Problem(f"Line {line} of {path} is not NAME=value. Mend it, or put # before it.")
    return bindings


def _blank_lines_before(binding: Binding) -> str:
    text = binding.original.string
    return "\n" * text[: len(text) - len(text.lstrip())].count("\n")


def _value(binding: Binding) -> str:
    value = binding.value or ""
    if not value.isprintable():  # in "C:\tute\new.db", no tab or new line was meant
        literal = next(parse_stream(io.StringIO(binding.original.string.replace("\\", "\\\\"))))
        value = literal.value or value
    return "" if value.startswith("#") else value.strip()
