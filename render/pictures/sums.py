"""The sum at the end of a hand or a match."""

from render.canvas import Box, Canvas, Kit, Style
from render.cards import MEDIUM, draw_fan
from render.lettering import Face
from render.palette import Ink
from render.pictures.common import (
    HEADING,
    MARGIN,
    MOST_BEADS,
    QUIET,
    SHORTEST,
    WIDTH,
    draw_name,
    draw_star,
    draw_tally,
    name_of,
)
from render.scenes import SumScene

_BANNER = 246
_TOTAL = 718  # the middle of the last column


def draw(kit: Kit, scene: SumScene) -> Canvas:
    step = {2: 104, 3: 80}.get(len(scene.rows), 72)
    top = _BANNER + 50
    canvas = Canvas.blank(kit, WIDTH, max(SHORTEST, top + step * len(scene.rows) + 4))
    _draw_banner(canvas, scene)
    for x, column in zip(_columns(scene), scene.columns, strict=True):
        canvas.text(column, x, top - 22, QUIET, Ink.PANEL, 92)
    for number in range(len(scene.rows)):
        box = Box(MARGIN, top + number * step, WIDTH - 2 * MARGIN, step - 8)
        _draw_row(canvas, scene, number, box)
    return canvas


def _columns(scene: SumScene) -> list[int]:
    """The x of each column's middle."""
    count = len(scene.columns)
    step = {5: 86, 4: 100}.get(count, 124)
    return [*(_TOTAL - 14 - step * place for place in range(count - 1, 0, -1)), _TOTAL]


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
    canvas.paragraph(scene.headline, Box(words.x, words.y + 34, words.width, 120), headline, Ink.CLOTH)
    canvas.paragraph(
        scene.verdict, Box(words.x, words.y + 146, words.width, 62), Style(26, Ink.GOLD), Ink.CLOTH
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
        canvas.sign(sign, x, box.middle - (13 if hands > 1 else 0), 34, ink, fill)
    if row.plates:
        half = (bead + 1) * hands if hands <= MOST_BEADS else 20
        y = box.middle + (18 if sign else 0)
        draw_tally(canvas, row.plates[0].tally, hands, x + 1 - half, y, ink, fill, losses, bead)
        if row.plates[0].has_coto:
            draw_star(canvas, box.x + 4, box.y + 8, 15)
    left, columns = 2 * x - box.x + 4, _columns(scene)
    for place, plate in enumerate(row.plates):
        line = Box(left, box.middle - 21 * len(row.plates) + 42 * place, columns[0] - 46 - left, 42)
        name = name_of(canvas, plate.name, f"#{side + place * len(scene.rows) + 1}")
        draw_name(canvas, name, plate.computer, line, Style(32, ink), fill, centred=False)
    *parts, total = row.figures
    room = columns[1] - columns[0] - 10
    for column, figure in zip(columns, parts, strict=False):
        canvas.text(figure, column, box.middle, Style(34, ink, Face.PLAIN), fill, room)
    y = box.middle - (14 if row.note else 0)
    canvas.text(total, _TOTAL, y, Style(50, ink, Face.TITLE), fill, 124)
    canvas.text(row.note, _TOTAL, y + 41, Style(25, ink, Face.PLAIN), fill, 124)
