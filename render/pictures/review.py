"""One trick of a finished hand: a row for each seat in the order of play, with every card face up."""

from render.canvas import Box, Canvas, Kit, Style
from render.cards import Look, card_box, draw_card, draw_emblem
from render.deck import height_of
from render.palette import Ink
from render.pictures import chances
from render.pictures.common import (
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

_HEADER = 60
_ROW = {2: 210, 3: 166, 4: 144}  # its height, by players
_HELD_WIDTHS = (72, 56, 48)
_PLAYED = 88


def draw(kit: Kit, scene: ReviewScene) -> Canvas:
    players = len(scene.plates)
    step = _ROW[players]
    foot = _HEADER + step * players
    canvas = Canvas.blank(kit, WIDTH, foot + (chances.HEIGHT if scene.plot else 0))
    if scene.plot:
        chances.draw_chances(canvas, scene.plot, foot)
    y = _HEADER // 2
    draw_emblem(canvas, scene.trumps, WIDTH - 42, y, 25, Ink.PANEL)
    label = canvas.text(scene.trumps_label, WIDTH - 78, y, QUIET._replace(size=27), Ink.PANEL, 240, "right")
    canvas.text(scene.title, 18, y, HEADING._replace(size=36), Ink.PANEL, WIDTH - 116 - label, "left")
    for order in range(players):
        box = Box(MARGIN // 2, _HEADER + order * step, WIDTH - MARGIN, step - 6)
        _draw_seat(canvas, scene, (scene.leader + order) % players, box)
    return canvas


def _draw_seat(canvas: Canvas, scene: ReviewScene, seat: int, box: Box) -> None:
    canvas.rounded(box, 16, Ink.CLOTH, Ink.PANEL)
    held, played, won = scene.held[seat], scene.played[seat], seat == scene.winner
    spot = card_box(box.right - _PLAYED - 14, 0, _PLAYED)
    spot = spot._replace(y=box.middle - spot.height // 2)
    room, most = spot.x - box.x - 20, max(map(len, scene.held))
    width = next(w for w in _HELD_WIDTHS if (w + 6) * most <= room and height_of(w) + 52 <= box.height)
    top = box.middle - height_of(width) // 2 + 20
    _draw_heading(canvas, scene, seat, Box(box.x + 14, top - 45, room - 6, 40))
    for place, card in enumerate(held):
        look = Look.DIMMED if card == played else Look.RINGED if card == scene.better else Look.PLAIN
        draw_card(canvas, card, card_box(box.x + 12 + place * (width + 6), top, width), Ink.CLOTH, look)
    if scene.better in held and scene.better_label:
        x = box.x + 12 + held.index(scene.better) * (width + 6) + width // 2
        _point_out(canvas, scene.better_label, x, min(top + height_of(width) + 16, box.bottom - 12))
    if played is None:
        return
    draw_card(canvas, played, spot, Ink.CLOTH, Look.RINGED if won else Look.PLAIN)
    if won:
        draw_crown(canvas, spot.right - 6, spot.y + 12, 18)


def _draw_heading(canvas: Canvas, scene: ReviewScene, seat: int, line: Box) -> None:
    """From the right: the points, any call, and the name in what is left."""
    right = line.right
    if scene.points:
        right -= canvas.text(scene.points[seat], right, line.middle, QUIET, Ink.CLOTH, 150, "right") + 12
    if scene.calls and (call := scene.calls[seat]):
        style = Style(23, Ink.DARK)
        right -= draw_pill(canvas, call, right, line.middle, style, Ink.PAPER, Ink.CLOTH, 330, -1) + 12
    style = Style(28, Ink.GOLD if seat == scene.winner else Ink.PAPER)
    name, computer = seat_name(canvas, scene.plates, seat), scene.plates[seat].computer
    draw_name(canvas, name, computer, line._replace(width=right - line.x), style, Ink.CLOTH, centred=False)


def _point_out(canvas: Canvas, label: str, x: int, y: int) -> None:
    style = Style(23, Ink.DARK)
    half = (canvas.label(label, style, Ink.GOLD, 200 - style.size).width + style.size) // 2
    draw_pill(canvas, label, min(max(x, half + 14), 660 - half), y, style, Ink.GOLD, Ink.CLOTH, 200)
