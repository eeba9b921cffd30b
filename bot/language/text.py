"""Text with a little meaning attached. Spans hold no markup: an adapter escapes every one of them."""

from collections.abc import Iterable
from typing import NamedTuple


class Span(NamedTuple):
    text: str
    bold: bool = False
    mention: str | None = None  # a person's id, to be notified; `text` is their name
    until: int | None = None  # a Unix time to count down to ("in 90 seconds"); else show `text`
    link: bool = False  # `text` is an address of the bot's own making, which is left tappable


Text = tuple[Span, ...]


def text_of(part: str | Text) -> Text:
    if isinstance(part, str):
        return (Span(part),) if part else ()
    return part


def bold(words: str) -> Text:
    return (Span(words, bold=True),)


def join(separator: str, parts: Iterable[str | Text]) -> Text:
    """Join the parts that are not empty."""
    joined: list[Span] = []
    for part in filter(None, parts):
        joined += (Span(separator), *text_of(part)) if joined else text_of(part)
    return tuple(joined)


def lines(*parts: str | Text) -> Text:
    return join("\n", parts)


def paragraphs(*parts: str | Text) -> Text:
    return join("\n\n", parts)


def plain(text: Text) -> str:
    return "".join(span.text for span in text)
