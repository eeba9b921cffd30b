"""A duel's scorecard: a column for each side, a row for each deal, and the total."""

from render.canvas import Box, Canvas, Kit, Style
from render.lettering import Face
from render.palette import Ink
from render.pictures.common import MARGIN, QUIET, WIDTH, draw_crown, draw_heading, name_of
from render.scenes.duel import DuelRow, DuelScene

_TOP, _STEP, _TOTAL = 140, 76, 104
_COLUMNS = (WIDTH // 2 - 240, WIDTH // 2 + 240)
_CELL = 270


def draw(kit: Kit, scene: DuelScene) -> Canvas:
    bottom = _TOP + _STEP * len(scene.deals)
    canvas = Canvas.blank(kit, WIDTH, bottom + _TOTAL + MARGIN)
    draw_heading(canvas, scene.title, 42)
    for x, name in zip(_COLUMNS, scene.names, strict=True):
        canvas.text(name_of(canvas, name, "?"), x, _TOP - 32, Style(36), Ink.PANEL, _CELL)
    for number, row in enumerate(scene.deals):
        _draw_row(
            canvas, row, Box(MARGIN, _TOP + number * _STEP, WIDTH - 2 * MARGIN, _STEP - 6), Ink.WELL, 42
        )
    total = Box(MARGIN, bottom, WIDTH - 2 * MARGIN, _TOTAL)
    _draw_row(canvas, scene.total, total, Ink.CLOTH, 60)
    if scene.winner is not None:
        draw_crown(canvas, (total.x + 36, total.right - 36)[scene.winner], total.middle, 22)
    return canvas


def _draw_row(canvas: Canvas, row: DuelRow, box: Box, fill: int, size: int) -> None:
    canvas.rounded(box, 16, fill, Ink.PANEL)
    canvas.text(row.label, box.centre, box.middle, QUIET._replace(size=30), fill, 200)
    for column, (x, margin) in enumerate(zip(_COLUMNS, row.margins, strict=True)):
        ink = Ink.GOLD if column == row.better else Ink.SOFT if margin == "?" else Ink.PAPER
        canvas.text(margin, x, box.middle, Style(size, ink, Face.TITLE), fill, 170)
