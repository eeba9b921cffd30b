"""One trick of a finished hand: a row for each seat in the order of play, with every card face up."""

from render.canvas import Box, Canvas, Studio, Style
from render.cards import MEDIUM, Look, card_box, draw_card, draw_emblem
from render.palette import Ink
from render.pictures.furniture import (
    HEADING,
    MARGIN,
    QUIET,
    WIDTH,
    draw_crown,
    draw_name,
    draw_pill,
    seat_name,
)
from render.scenes import ReviewScene

_HEADER = 66
_HELD_WIDTHS = {2: 72, 3: 48, 4: 56}  # by players, so that a whole hand fits its row


def draw(studio: Studio, scene: ReviewScene) -> Canvas:
    players = len(scene.plates)
    step = {2: 226, 3: 196, 4: 183}[players]
    canvas = Canvas.blank(studio, WIDTH, _HEADER + step * players + 2)
    y = _HEADER // 2
    draw_emblem(canvas, scene.trumps, WIDTH - 42, y, 27, Ink.PANEL)
    label = canvas.text(scene.trumps_label, WIDTH - 78, y, QUIET._replace(size=27), Ink.PANEL, 240, "right")
    canvas.text(scene.title, 18, y, HEADING._replace(size=36), Ink.PANEL, WIDTH - 116 - label, "left")
    for order in range(players):
        box = Box(MARGIN // 2, _HEADER + order * step, WIDTH - MARGIN, step - 6)
        _draw_seat(canvas, scene, (scene.leader + order) % players, box)
    return canvas


def _draw_seat(canvas: Canvas, scene: ReviewScene, seat: int, box: Box) -> None:
    canvas.rounded(box, 16, Ink.CLOTH, Ink.PANEL)
    held, played, won = scene.held[seat], scene.played[seat], seat == scene.winner
    width = _HELD_WIDTHS[len(scene.plates)]
    top = box.middle - width * 3 // 4
    name, style = seat_name(canvas, scene.plates, seat), Style(30, Ink.GOLD if won else Ink.PAPER)
    line = Box(box.x + 14, top - 45, 480, 40)
    draw_name(canvas, name, scene.plates[seat].computer, line, style, Ink.CLOTH, centred=False)
    for place, card in enumerate(held):
        look = Look.DIMMED if card == played else Look.RINGED if card == scene.better else Look.PLAIN
        draw_card(canvas, card, card_box(box.x + 12 + place * (width + 6), top, width), Ink.CLOTH, look)
    if scene.better in held and scene.better_label:
        x = box.x + 12 + held.index(scene.better) * (width + 6) + width // 2
        _point_out(canvas, scene.better_label, x, card_box(0, top, width).bottom)
    spot = card_box(box.right - MEDIUM - 14, 0, MEDIUM)
    spot = spot._replace(y=box.middle - spot.height // 2)
    if played is None:
        canvas.rounded(spot, 10, Ink.WELL, Ink.CLOTH)
        return
    draw_card(canvas, played, spot, Ink.CLOTH, Look.RINGED if won else Look.PLAIN)
    if won:
        draw_crown(canvas, spot.right - 6, spot.y + 12, 18)


def _point_out(canvas: Canvas, label: str, x: int, y: int) -> None:
    style = Style(23, Ink.DARK)
    half = (canvas.label(label, style, Ink.GOLD, 200 - style.size).pixels.width + style.size) // 2
    canvas.fill(Box(x - 3, y + 2, 6, 6), Ink.GOLD)
    draw_pill(canvas, label, min(max(x, half + 14), 660 - half), y + 20, style, Ink.GOLD, Ink.CLOTH, 200)
