"""The sum at the end of a hand or a match."""

from render.canvas import Box, Canvas, Studio, Style
from render.cards import MEDIUM, draw_fan
from render.lettering import Face
from render.palette import Ink
from render.pictures.furniture import (
    HEADING,
    MARGIN,
    QUIET,
    SHORTEST,
    WIDTH,
    draw_name,
    draw_tally,
    name_of,
)
from render.scenes import SumScene

_BANNER = 262
_COLUMNS = (410, 512, 614, 722)


def draw(studio: Studio, scene: SumScene) -> Canvas:
    step = 112 if len(scene.rows) < 3 else 88
    top = _BANNER + 62
    canvas = Canvas.blank(studio, WIDTH, max(SHORTEST, top + step * len(scene.rows) + 4))
    _draw_banner(canvas, scene)
    for x, column in zip(_COLUMNS, scene.columns, strict=True):
        canvas.text(column, x, top - 24, QUIET, Ink.PANEL, 98)
    for number in range(len(scene.rows)):
        box = Box(MARGIN, top + number * step, WIDTH - 2 * MARGIN, step - 8)
        _draw_row(canvas, scene, number, box)
    return canvas


def _draw_banner(canvas: Canvas, scene: SumScene) -> None:
    banner = Box(MARGIN, MARGIN, WIDTH - 2 * MARGIN, _BANNER - MARGIN)
    rail = Ink.GOLD if scene.match_over else Ink.RAIL
    canvas.rounded(banner, 28, rail, Ink.PANEL)
    canvas.rounded(banner.inset(6), 22, Ink.CLOTH, rail)
    words = banner.inset(22)
    if scene.cards:
        fan = 130 + 60 * len(scene.cards[:4]) - 30
        draw_fan(canvas, scene.cards[:4], words.right - fan // 2 + 4, banner.middle, MEDIUM, Ink.CLOTH)
        words = words._replace(width=words.width - fan)
    if scene.match_over:
        canvas.sign("crown", words.centre, words.y + 14, 44, Ink.GOLD, Ink.CLOTH)
        for side in (-1, 1):
            canvas.sign("star", words.centre + side * 46, words.y + 20, 24, Ink.GOLD, Ink.CLOTH)
    else:
        canvas.sign("flourish", words.centre, words.y + 14, 56, Ink.SOFT, Ink.CLOTH)
    short = len(scene.headline) * 22 < words.width * 2 - 80
    headline = HEADING._replace(size=44 if short else 33, ink=Ink.PAPER)
    canvas.paragraph(scene.headline, Box(words.x, words.y + 38, words.width, 120), headline, Ink.CLOTH)
    canvas.paragraph(
        scene.verdict, Box(words.x, words.y + 156, words.width, 62), Style(26, Ink.GOLD), Ink.CLOTH
    )


def _draw_row(canvas: Canvas, scene: SumScene, side: int, box: Box) -> None:
    row, hands, losses = scene.rows[side], scene.hands_to_win, scene.counts_losses
    if losses and not row.won:
        fill, ink, sign = Ink.RED, Ink.PAPER, "cross"
    elif row.won and (scene.match_over or not losses):  # not losing a hand earns no crown
        fill, ink, sign = Ink.GOLD, Ink.DARK, "crown"
    else:
        fill, ink, sign = Ink.WELL, Ink.PAPER, ""
    canvas.rounded(box, 18, fill, Ink.PANEL)
    bead = 11 if losses else 8
    x = box.x + (46 if losses else 34)
    if sign:
        canvas.sign(sign, x, box.middle - (14 if hands > 1 else 0), 36, ink, fill)
    if row.plates:
        left, y = x + 1 - (bead + 1) * hands, box.middle + (22 if sign else 0)
        draw_tally(canvas, row.plates[0].tally, hands, left, y, ink, fill, losses, bead)
    left = 2 * x - box.x + 4
    for place, plate in enumerate(row.plates):
        line = Box(left, box.middle - 21 * len(row.plates) + 42 * place, 362 - left, 42)
        name = name_of(canvas, plate.name, f"#{side + place * len(scene.rows) + 1}")
        draw_name(canvas, name, plate.computer, line, Style(32, ink), fill, centred=False)
    for column, figure in zip(_COLUMNS, (row.cards, row.songs, row.last_trick), strict=False):
        canvas.text(str(figure or "–"), column, box.middle, Style(34, ink, Face.PLAIN), fill, 90)
    canvas.text(str(row.total), _COLUMNS[-1], box.middle, Style(52, ink, Face.TITLE), fill, 110)
