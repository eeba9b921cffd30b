"""Reading hand records from a file or a pipe, without ever waiting for more than the line in hand."""

import io
import json
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import cast

from adapters.cli.encodings import encoding_of
from adapters.cli.problems import Problem
from engine.record import RecordError
from engine.rules import HouseRule

MAX_CHARACTERS = 1_000_000  # of one record; a whole hand takes under 1,000
MAX_ERRORS_SHOWN = 20
_ANY_NOISE = 10  # JSON is no prose
# 512 bytes or a little more, ending on a boundary that is inside no letter of any encoding
_OPENING = re.compile(rb"(?:....){127,}?..[\0-\x7f]{2}", re.DOTALL)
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
    """Each record with its place, such as "Line 3". What can't be read comes as a `RecordError`."""
    try:
        with cast(io.BufferedReader, sys.stdin.buffer) if name == "-" else Path(name).open("rb") as source:
            encoding = encoding_of(_opening(source), "The input" if name == "-" else name, noise=_ANY_NOISE)
            text = io.TextIOWrapper(source, encoding, errors="replace")
            yield from _whole_document(text) or _lines(text)
    except OSError as error:
        raise Problem(f"Can't read {name}: {error.strerror}.") from None


def _opening(source: io.BufferedReader) -> bytes:
    """Of what has arrived: a pipe's next line may depend on the answer to this one."""
    arrived = source.peek()
    return found[0] if (found := _OPENING.match(arrived)) else arrived


def _whole_document(text: io.TextIOWrapper) -> list[tuple[str, object]]:
    """A file that an editor has indented: one record over many lines, or a list of them."""
    if not text.seekable():
        return []
    start = text.tell()
    whole = text.read(MAX_CHARACTERS + 1)
    text.seek(start)
    document = _parse(whole) if len(whole) <= MAX_CHARACTERS else None
    if isinstance(document, dict) and "\n" in whole.strip(_PADDING):
        document = [document]
    if isinstance(document, list) and all(isinstance(record, dict) for record in document):
        return [(f"Record {number}", record) for number, record in enumerate(document, start=1)]
    return []


def _lines(text: io.TextIOWrapper) -> Iterator[tuple[str, object]]:
    number = 0
    while line := text.readline(MAX_CHARACTERS + 1):
        number += 1
        if len(line.removesuffix("\n")) > MAX_CHARACTERS:
            yield f"Line {number}", RecordError(f"the line is over {MAX_CHARACTERS:,} characters long")
            while line and not line.endswith("\n"):
                line = text.readline(MAX_CHARACTERS)
        elif line.strip(_PADDING):
            yield f"Line {number}", _parse(line)


def _parse(text: str) -> object:
    try:
        return json.loads(text.strip(_PADDING), object_pairs_hook=_without_repeats)
    except RecordError as error:
        return error
    except json.JSONDecodeError as error:
        why = error.msg.removesuffix(" at")
        return RecordError(f"not JSON: {why} at column {error.colno}; write each record whole on one line")
    except RecursionError:
        return RecordError("the JSON is nested too deeply to be a record")
    except ValueError:
        return RecordError("a number is too long")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value and key in _KEYS:
            raise RecordError(f"{key}: is given twice, with different values")
    return found
