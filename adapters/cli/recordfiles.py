"""Reading hand records from a file or a pipe, which is never waited on for more than one line."""

import io
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import cast

from adapters.cli.problems import Problem
from engine.record import RecordError
from engine.rules import HouseRule

MAX_CHARACTERS = 1_000_000  # of one record; a whole hand takes under 1,000
MAX_ERRORS_SHOWN = 20
_LONGEST_SKIPPED = 20 * MAX_CHARACTERS  # past this, a line is taken for one that never ends
_NOT_TEXT = "is not text in UTF-8 or UTF-16. Save it as UTF-8"
_KEYS = frozenset(
    {"mode", "tute", "leader", "turned", "hands", "stock", "actions", "rules", "carried", *HouseRule}
)
_PADDING = " \t\r\n\u00a0\ufeff\x1a"


def answer_each(name: str, answer: Callable[[object], str], *, as_json: bool) -> bool:
    """Print each record's answer as soon as it is known. True if `answer` raised `RecordError` for none."""
    bad, place = 0, None
    for place, record in read_records(name):
        try:
            if isinstance(record, RecordError):
                raise record
            text = answer(record)
        except RecordError as error:
            bad += 1
            if bad > MAX_ERRORS_SHOWN and not as_json:
                continue
            text = json.dumps({"error": str(error)}) if as_json else f"bad record: {error}"
        print(text if as_json else f"{place}: {text}", flush=True)
    if place is None:
        print("There is no record to read.", file=sys.stderr)
    if bad > MAX_ERRORS_SHOWN and not as_json:
        print(
            f"And {bad - MAX_ERRORS_SHOWN:,} more, of {bad:,} bad records in all. --json answers every one."
        )
    return not bad


def read_records(name: str) -> Iterator[tuple[str, object]]:
    """Yield each record with its place, such as "Line 3". What can't be read comes as a `RecordError`."""
    shown = "The input" if name == "-" else name
    try:
        with cast(io.BufferedReader, sys.stdin.buffer) if name == "-" else Path(name).open("rb") as source:
            # All that a record's keys hold is ASCII, so a stray byte in a note of the user's does no harm.
            text = io.TextIOWrapper(source, json.detect_encoding(source.peek()), errors="replace")
            yield from _whole_document(text, shown) or _lines(text, shown)
    except OSError as error:
        raise Problem(f"Can't read {name}: {error.strerror}.") from None


def _whole_document(text: io.TextIOWrapper, name: str) -> list[tuple[str, object]]:
    """Read a file that an editor has indented: one record over many lines, or a list of them."""
    if not text.seekable():
        return []
    start = text.tell()
    whole = text.read(MAX_CHARACTERS + 1)
    text.seek(start)
    if len(whole) > MAX_CHARACTERS:
        if "".join(whole[:1000].strip(_PADDING).split()).startswith("[{"):
            raise Problem(
                f"{name} is a list of over {MAX_CHARACTERS:,} characters, the limit. Write one record a line."
            )
        return []
    document = _parse(whole)
    if isinstance(document, dict) and "\n" in whole.strip(_PADDING):
        document = [document]
    if isinstance(document, list) and all(isinstance(record, dict) for record in document):
        return [(f"Record {number}", record) for number, record in enumerate(document, start=1)]
    if isinstance(document, RecordError) and whole.strip(_PADDING).partition("\n")[0].strip() == "[":
        return [("The list", document)]
    return []


def _lines(text: io.TextIOWrapper, name: str) -> Iterator[tuple[str, object]]:
    number = 0
    while line := text.readline(MAX_CHARACTERS + 1):
        number += 1
        if len(line.removesuffix("\n")) > MAX_CHARACTERS:
            if "\0" in line:
                raise Problem(f"{name} {_NOT_TEXT}.")
            yield f"Line {number}", RecordError(f"the line is over {MAX_CHARACTERS:,} characters long")
            if len(rest := text.readline(_LONGEST_SKIPPED)) == _LONGEST_SKIPPED and not rest.endswith("\n"):
                raise Problem(
                    f"Line {number} goes on for over {_LONGEST_SKIPPED:,} characters, so I stopped."
                )
        elif line.strip(_PADDING):
            yield f"Line {number}", _parse(line)


def _parse(text: str) -> object:
    try:
        return json.loads(text.strip(_PADDING), object_pairs_hook=_without_repeats)
    except RecordError as error:
        return error
    except json.JSONDecodeError as error:
        if "\0" in text or "\ufffd" in text[: error.pos + 1]:
            return RecordError(f"this {_NOT_TEXT}")
        why = error.msg.removesuffix(" at")
        if error.lineno > 1:
            return RecordError(f"not JSON: {why} at line {error.lineno}, column {error.colno}")
        return RecordError(f"not JSON: {why} at column {error.colno}; write each record whole on one line")
    except RecursionError:
        return RecordError("the JSON is nested too deeply to be a record")
    except ValueError:
        return RecordError("a number is too long")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found and key in _KEYS and found[key] != value:
            raise RecordError(f"{key}: is given twice, with different values")
        found[key] = value
    return found
