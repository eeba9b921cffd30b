"""The pieces that every kind of state is built from."""

import base64
from collections.abc import Collection

from bot.language.text import Span, Text, lines, plain
from bot.model.views import TableView
from bot.screens.live import messages
from bot.ui.screen import Button, Screen

_FACES = 4  # as in `Deck.drawings`
_COMPUTERS_FACES = {"Paco": 1, "Lola": 2, "Pepa": 2, "Curro": 3}


def place_of(table: TableView, seat: int) -> int:
    """A seat's number as the page counts: from the reader's."""
    assert table.seat is not None
    return (seat - table.seat) % len(table.seats)


def team_of(table: TableView, seat: int) -> messages.Team:
    assert table.seat is not None
    if seat == table.seat:
        return "us"
    return "us" if seat in table.hand.allies(table.seat) else "them"


def faces(table: TableView) -> list[int]:
    """Each seat's portrait. A computer keeps its own, and the others take what is left."""
    chosen: dict[int, int] = {}
    for number, seat in enumerate(table.taken):
        face = _COMPUTERS_FACES.get(seat.name) if seat.level else None
        if face is not None and face not in chosen.values():
            chosen[number] = face
    left = (face for face in range(_FACES) if face not in chosen.values())
    return [chosen[number] if number in chosen else next(left) for number in range(len(table.seats))]


def spans(text: Text, *, counting: bool = False) -> list[messages.SpanData]:
    return [{"text": s.text, "bold": s.bold, "countdown": counting and s.until is not None} for s in text]


def button(pressed: Button) -> messages.ButtonData:
    return {
        "label": pressed.label,
        "id": pressed.id,
        "tone": pressed.tone.name.lower(),
        "enabled": pressed.enabled,
        "url": pressed.url,
    }


def page(screen: Screen, picture: bytes | None) -> messages.PageData:
    return {
        "kind": "page",
        "text": spans(screen.text),
        "picture": f"data:image/png;base64,{base64.b64encode(picture).decode()}" if picture else None,
        "alt": screen.alt,
        "buttons": [[button(each) for each in row] for row in screen.buttons],
    }


def notes(text: Text, shown: Collection[str]) -> list[messages.SpanData]:
    """The lines of a chat's text, but for those that the page has `shown` in its own way."""
    found: list[list[Span]] = [[]]
    for span in text:
        first, *others = span.text.split("\n")
        found[-1].append(span._replace(text=first) if others else span)
        found += ([span._replace(text=other)] for other in others)
    whole = (tuple(span for span in line if span.text) for line in found)
    return spans(lines(*(line for line in whole if plain(line) not in shown)), counting=True)
