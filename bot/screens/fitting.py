"""Choosing what a message says, so that a phone shows it whole. What is left out goes in the alt text."""

from collections.abc import Sequence
from textwrap import wrap

from bot.language.text import Text, lines, plain, text_of
from bot.ui.screen import MAX_ALT

_LINE = 35  # characters, on a phone
_COUNTDOWN = "x" * 14  # the app words it itself: "in 59 seconds"


def height(text: str | Text) -> int:
    """About how many lines a text takes on a phone."""
    shown = "".join(_COUNTDOWN if span.until else span.text for span in text_of(text))
    return sum(len(wrap(line, _LINE)) for line in shown.splitlines())


def fitted(parts: Sequence[tuple[int, str | Text]], room: int) -> tuple[Text, list[str]]:
    """The parts that fit in `room` lines, and the rest. Priority 0 always goes in, then 1, and so on."""
    kept = set()
    for place, (priority, part) in sorted(enumerate(parts), key=lambda numbered: numbered[1][0]):
        if priority == 0 or height(part) <= room:
            kept.add(place)
            room -= height(part)
    text = lines(*(part for place, (_, part) in enumerate(parts) if place in kept))
    return text, [plain(text_of(part)) for place, (_, part) in enumerate(parts) if part and place not in kept]


def alt_text(*said: str) -> str:
    """Join as many of the lines as the platforms allow. Give the least needed last."""
    alt = ""
    for line in filter(None, said):
        if len(alt) + len(line) < MAX_ALT:
            alt += "\n" * bool(alt) + line
    return alt
