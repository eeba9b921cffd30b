"""Illustrations of the rules, and the whole deck on one sheet."""

from dataclasses import replace

from engine.cards import DECK, Card, Suit
from render.canvas import Box, Canvas, Kit, Style
from render.cards import LARGE, MEDIUM, Look, card_box, draw_card
from render.deck import height_of
from render.palette import Ink
from render.pictures import chances
from render.pictures.common import SHORTEST, WIDTH, draw_heading
from render.scenes import LessonRow, LessonScene

_TOP, _PADDING = 80, 20
_LABEL, _CAPTION, _BETWEEN = 42, 36, 20
_WIDTHS = (170, LARGE, MEDIUM, 88, 72, 64, 48)
_ROOM = WIDTH - 56
_TALLEST = 700  # a phone then has room for a dozen lines of text


def draw(kit: Kit, scene: LessonScene) -> Canvas:
    rows = _folded(scene.rows)
    below = chances.HEIGHT if scene.plot else 0
    tallest = min(_TALLEST, WIDTH - below)
    fitting = (w for w in _WIDTHS if _TOP + 2 * _PADDING + 8 + _height(rows, w) <= tallest)
    largest = next(fitting, _WIDTHS[-1])
    # Whole cards match in size; only a row of miniatures may be smaller than the rest.
    largest = min((w for row in rows if (w := _card_width(row, largest)) > 80), default=largest)
    needed = _height(rows, largest)
    height = max(SHORTEST, _TOP + 2 * _PADDING + 8 + needed)
    canvas = Canvas.blank(kit, WIDTH, height + below)
    if scene.plot:
        chances.draw_chances(canvas, scene.plot, height)
    draw_heading(canvas, scene.title, _TOP // 2)
    table = Box(8, _TOP, WIDTH - 16, height - _TOP - 8)
    canvas.rounded(table, 28, Ink.RAIL, Ink.PANEL)
    canvas.rounded(table.inset(6), 22, Ink.CLOTH, Ink.RAIL)
    y = table.middle - needed // 2
    for row in rows:
        _draw_row(canvas, row, y, _card_width(row, largest))
        y += _height([row], largest) + _BETWEEN
    return canvas


def draw_deck(kit: Kit) -> Canvas:
    """A suit to a row, and a back at the end of each."""
    across, down = MEDIUM + 11, height_of(MEDIUM) + 26
    canvas = Canvas.blank(kit, 11 * across + 15, len(Suit) * down + 26, Ink.CLOTH)
    for row, suit in enumerate(Suit):
        cards: list[Card | None] = [*sorted(card for card in DECK if card.suit is suit), None]
        for column, card in enumerate(cards):
            draw_card(canvas, card, card_box(13 + column * across, 26 + row * down, MEDIUM), Ink.CLOTH)
    return canvas


def _folded(rows: tuple[LessonRow, ...]) -> list[LessonRow]:
    """Long rows are folded in two, which doubles the cards' size, while three lines are enough."""
    lines: list[LessonRow] = []
    spare = 3 - len(rows)
    for row in rows:
        if len(row.cards) > 7 and spare > 0:
            spare -= 1
            half = (len(row.cards) + 1) // 2
            lines.append(replace(row, cards=row.cards[:half], captions=row.captions[:half]))
            lines.append(replace(row, cards=row.cards[half:], captions=row.captions[half:], label=""))
        else:
            lines.append(row)
    return lines


def _card_width(row: LessonRow, largest: int) -> int:
    fitting = (w for w in _WIDTHS if w <= largest and (w + (12 if w > 80 else 8)) * len(row.cards) <= _ROOM)
    return next(fitting, _WIDTHS[-1])


def _height(rows: list[LessonRow], largest: int) -> int:
    cards = sum(height_of(_card_width(row, largest)) for row in rows)
    words = sum(_LABEL * bool(row.label) + _CAPTION * any(row.captions) for row in rows)
    return cards + words + _BETWEEN * (len(rows) - 1)


def _draw_row(canvas: Canvas, row: LessonRow, y: int, width: int) -> None:
    if row.label:
        canvas.text(row.label, WIDTH // 2, y + 14, Style(29), Ink.CLOTH, _ROOM)
        y += _LABEL
    step = min(_ROOM // max(1, len(row.cards)), max(width + 24, 230 * bool(row.captions)))
    left = (WIDTH - step * len(row.cards) + step - width) // 2
    for place, card in enumerate(row.cards):
        box = card_box(left + place * step, y, width)
        look = Look.RINGED if card in row.ringed else Look.DIMMED if row.ringed else Look.PLAIN
        draw_card(canvas, card, box, Ink.CLOTH, look)
        if place < len(row.captions):
            canvas.text(
                row.captions[place], box.centre, box.bottom + 24, Style(28, Ink.GOLD), Ink.CLOTH, step - 6
            )
