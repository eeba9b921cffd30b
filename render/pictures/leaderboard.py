"""A page of a leaderboard."""

from render.canvas import Box, Canvas, Kit, Style
from render.cards import card_box, draw_backs
from render.lettering import Face
from render.palette import Ink
from render.pictures.common import MARGIN, QUIET, SHORTEST, WIDTH, draw_heading, name_of
from render.scenes import TopRow, TopScene

_TOP = 104
_OWN_GAP = 10
_MEDALS = {"1": Ink.GOLD, "2": Ink.SILVER, "3": Ink.COPPER}


def draw(kit: Kit, scene: TopScene) -> Canvas:
    rows = [*scene.rows[:10], *([scene.own] if scene.own else [])]
    step = 52 if len(rows) > 8 else 72 if len(rows) > 4 else 84
    height = _TOP + step * len(rows) + (_OWN_GAP if scene.own else 0) + 8
    canvas = Canvas.blank(kit, WIDTH, max(SHORTEST, height))
    draw_heading(canvas, scene.title, 36)
    canvas.text(scene.subtitle, WIDTH // 2, 82, QUIET._replace(size=27), Ink.PANEL, WIDTH - 40)
    if not scene.rows:
        draw_backs(canvas, 3, card_box(WIDTH // 2 - 74, 136, 88), 30, Ink.PANEL)
        canvas.paragraph(scene.empty, Box(60, 280, WIDTH - 120, 110), Style(30, face=Face.PLAIN), Ink.PANEL)
    for number, row in enumerate(scene.rows[:10]):
        _draw_row(canvas, row, Box(MARGIN, _TOP + number * step, WIDTH - 2 * MARGIN, step - 4))
    if scene.own:
        y = height - step - 8 if scene.rows else SHORTEST - step - 8
        _draw_row(canvas, scene.own, Box(MARGIN, y, WIDTH - 2 * MARGIN, step - 4))
    return canvas


def _draw_row(canvas: Canvas, row: TopRow, box: Box) -> None:
    medal = _MEDALS.get(row.place)
    fill = Ink.PAPER if row.mine else Ink.CLOTH if medal else Ink.WELL
    ink, quiet, accent = (Ink.DARK, Ink.BRONZE, Ink.DARK) if row.mine else (Ink.PAPER, Ink.SOFT, Ink.GOLD)
    canvas.rounded(box, 14, fill, Ink.PANEL)
    x, y = box.x + 44, box.middle
    if medal:
        canvas.disc(x, y, 21, medal, fill)
        canvas.text(row.place, x, y, Style(30, Ink.DARK, Face.TITLE), medal, 40)
    elif row.place:
        canvas.text(row.place, x, y, Style(29, quiet), fill, 80)
    right = box.right - 20
    right -= max(110, canvas.text(row.figure, right, y, Style(34, accent), fill, 190, "right")) + 16
    if row.note:
        right -= canvas.text(row.note, right, y + 1, QUIET._replace(ink=quiet), fill, 220, "right") + 14
    left = x + 48 if row.place else box.x + 24
    canvas.text(name_of(canvas, row.name, "?"), left, y, Style(32, ink), fill, right - left, "left")
