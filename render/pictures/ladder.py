"""The ladder for one: five steps in the rooms' colours."""

from render.canvas import Box, Canvas, Kit, Style
from render.lettering import Face
from render.palette import Ink, swatch
from render.pictures.common import MARGIN, SHORTEST, WIDTH, draw_heading
from render.scenes.ladder import LadderScene, LadderStep

_LOWEST, _RISE, _GAP = 116, 50, 8


def draw(kit: Kit, scene: LadderScene) -> Canvas:
    canvas = Canvas.blank(kit, WIDTH, SHORTEST)
    draw_heading(canvas, scene.title, 42)
    across = (WIDTH - 2 * MARGIN + _GAP) // len(scene.steps)
    for number, step in enumerate(scene.steps):
        height = _LOWEST + number * _RISE
        _draw_step(
            canvas, step, Box(MARGIN + number * across, SHORTEST - MARGIN - height, across - _GAP, height)
        )
    return canvas


def _draw_step(canvas: Canvas, step: LadderStep, box: Box) -> None:
    rim, fill = Ink.GOLD if step.chosen else Ink.WELL, swatch(step.cloth)
    canvas.rounded(box, 16, rim, Ink.PANEL)
    canvas.rounded(box.inset(5 if step.chosen else 2), 12, fill, rim)
    canvas.text(step.name, box.centre, box.y + 34, Style(29), fill, box.width - 16)
    if step.stake:
        canvas.text(step.stake, box.centre, box.y + 80, Style(36, Ink.GOLD, Face.TITLE), fill, box.width - 16)
    x, y = box.centre, box.y - 32
    if step.chosen:
        canvas.sign("star", x, y, 48, Ink.GOLD, Ink.PANEL)
    elif step.won:
        canvas.disc(x, y, 21, Ink.GREEN, Ink.PANEL)
        canvas.sign("tick", x, y, 24, Ink.PAPER, Ink.GREEN)
    elif not step.open:
        canvas.sign("lock", x, y, 34, Ink.SOFT, Ink.PANEL)
