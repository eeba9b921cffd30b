"""A profile: its front, with the rating's plot, or its level and rooms."""

from PIL import Image, ImageDraw

from render.canvas import Box, Canvas, Kit, Style, inked
from render.palette import Ink, swatch
from render.pictures.common import HEADING, MARGIN, QUIET, SHORTEST, WIDTH, draw_pill, name_of
from render.scenes import ProfileScene

_INNER = WIDTH - 2 * MARGIN
_GAP = 10
_FINE = 3  # the plot's line is drawn this many times larger, and reduced


def draw(kit: Kit, scene: ProfileScene) -> Canvas:
    if scene.level:
        canvas = Canvas.blank(kit, WIDTH, 498)
        _draw_level(canvas, scene, Box(MARGIN, MARGIN, _INNER, 176))
        _draw_rooms(canvas, scene, 200)
        _draw_figures(canvas, scene.figures[:3], Box(MARGIN, 278, _INNER, 98), 42)
        _draw_figures(canvas, scene.figures[3:6], Box(MARGIN, 386, _INNER, 98), 42)
        return canvas
    canvas = Canvas.blank(kit, WIDTH, 530 if scene.ratings else SHORTEST)
    name, figures = (100, 136) if scene.ratings else (124, 180)
    head = Box(MARGIN, MARGIN, _INNER, name)
    _draw_cloth(canvas, head)
    style = HEADING._replace(ink=Ink.PAPER, size=52)
    canvas.text(name_of(canvas, scene.name, "?"), head.centre, head.middle, style, Ink.CLOTH, _INNER - 56)
    _draw_figures(canvas, scene.figures[:3], Box(MARGIN, head.bottom + _GAP, _INNER, figures), 60)
    top = head.bottom + figures + 2 * _GAP
    _draw_ratings(
        canvas, scene, Box(MARGIN, top, _INNER, (530 if scene.ratings else SHORTEST) - MARGIN - top)
    )
    return canvas


def _draw_cloth(canvas: Canvas, box: Box) -> None:
    canvas.rounded(box, 26, Ink.RAIL, Ink.PANEL)
    canvas.rounded(box.inset(5), 21, Ink.CLOTH, Ink.RAIL)


def _draw_figures(canvas: Canvas, figures: tuple[tuple[str, str], ...], row: Box, size: int) -> None:
    step = (row.width + _GAP) // max(1, len(figures))
    for place, (label, figure) in enumerate(figures):
        box = row._replace(x=row.x + place * step, width=step - _GAP)
        canvas.rounded(box, 16, Ink.WELL, Ink.PANEL)
        # A figure can be a name, whose letters the font may lack.
        shown = name_of(canvas, figure, "?") if any(map(str.isalpha, figure)) else figure
        style = Style(size if len(figure) < 8 else size * 3 // 4)
        canvas.text(shown, box.centre, box.middle - size // 3, style, Ink.WELL, box.width - 20)
        quiet = QUIET._replace(size=QUIET.size + (size - 42) // 4)
        canvas.text(label, box.centre, box.middle + size * 5 // 8, quiet, Ink.WELL, box.width - 16)


def _draw_level(canvas: Canvas, scene: ProfileScene, box: Box) -> None:
    _draw_cloth(canvas, box)
    inner = box.inset(26)
    y = inner.y + 24
    level = draw_pill(canvas, scene.level, inner.right, y, Style(32, Ink.DARK), Ink.GOLD, Ink.CLOTH, 230, -1)
    name = HEADING._replace(ink=Ink.PAPER)
    canvas.text(
        name_of(canvas, scene.name, "?"), inner.x, y, name, Ink.CLOTH, inner.width - level - 16, "left"
    )
    bar = Box(inner.x, inner.y + 70, inner.width, 22)
    canvas.rounded(bar, 11, Ink.PANEL, Ink.CLOTH)
    if scene.progress > 0:
        done = max(bar.height, round(bar.width * min(1, scene.progress)))
        canvas.rounded(bar._replace(width=done).inset(3), 8, Ink.GOLD, Ink.PANEL)
    canvas.text(scene.progress_label, inner.x, bar.bottom + 24, QUIET, Ink.CLOTH, inner.width, "left")


def _draw_rooms(canvas: Canvas, scene: ProfileScene, top: int) -> None:
    step = (_INNER + 8) // max(1, len(scene.rooms))
    for place, (cloth, name, is_open) in enumerate(scene.rooms):
        box = Box(MARGIN + place * step, top, step - 8, 66)
        if is_open:
            canvas.rounded(box, 14, Ink.GOLD, Ink.PANEL)
            canvas.rounded(box.inset(2), 12, swatch(cloth), Ink.GOLD)
            canvas.text(name, box.centre, box.middle, Style(26), swatch(cloth), box.width - 14)
        else:
            canvas.rounded(box, 14, Ink.WELL, Ink.PANEL)
            canvas.rounded(box.inset(2), 12, Ink.PANEL, Ink.WELL)
            canvas.sign("lock", box.centre, box.y + 19, 22, Ink.SOFT, Ink.PANEL)
            canvas.text(name, box.centre, box.y + 46, QUIET._replace(size=24), Ink.PANEL, box.width - 14)


def _draw_ratings(canvas: Canvas, scene: ProfileScene, box: Box) -> None:
    canvas.rounded(box, 18, Ink.WELL, Ink.PANEL)
    recent = scene.recent[-10:]
    if not scene.ratings:
        _draw_marks(canvas, recent, box.centre - 24 * (len(recent) - 1), box.middle - 22, 21)
        y = box.middle + 30 * bool(recent)
        canvas.text(scene.ratings_label, box.centre, y, QUIET._replace(size=30), Ink.WELL, box.width - 32)
        return
    _draw_marks(canvas, recent, box.right - 34 - 40 * (len(recent) - 1), box.y + 34, 17)
    room = box.width - 56 - 40 * len(recent)
    canvas.text(scene.ratings_label, box.x + 20, box.y + 34, Style(28), Ink.WELL, room, "left")
    _draw_plot(canvas, scene.ratings, Box(box.x + 96, box.y + 70, box.width - 116, box.height - 84))


def _draw_marks(canvas: Canvas, recent: tuple[bool, ...], left: int, y: int, radius: int) -> None:
    for place, won in enumerate(recent):
        x, fill = left + place * (2 * radius + 6), Ink.GREEN if won else Ink.RED
        canvas.disc(x, y, radius, fill, Ink.WELL)
        canvas.sign("tick" if won else "cross", x, y, radius + 1, Ink.PAPER, fill)


def _draw_plot(canvas: Canvas, ratings: tuple[int, ...], box: Box) -> None:
    if len(ratings) == 1:
        ratings *= 2
    low, high = min(ratings), max(ratings)
    pad = 12

    def level(rating: int) -> float:
        share = (rating - low) / (high - low) if high > low else 0.5
        return box.height - 2 * pad - share * (box.height - 3 * pad)

    across = (box.width - pad) / (len(ratings) - 1)
    points = [(place * across, level(rating)) for place, rating in enumerate(ratings)]
    area = Image.new("L", (box.width, box.height))
    ImageDraw.Draw(area).polygon([*points, (points[-1][0], box.height), (0, box.height)], 255)
    canvas.put(inked(area, Ink.CLOTH, Ink.WELL), box.x, box.y)
    for rating in {low, high}:
        y = box.y + round(level(rating))
        canvas.fill(Box(box.x, y - 1, box.width - pad, 2), Ink.STITCH)
        canvas.text(str(rating), box.x - 12, y, QUIET, Ink.WELL, 76, "right")
    line = Image.new("L", (box.width * _FINE, box.height * _FINE))
    ImageDraw.Draw(line).line([(x * _FINE, y * _FINE) for x, y in points], 255, 5 * _FINE, "curve")
    canvas.put(inked(line.reduce(_FINE), Ink.GOLD, Ink.WELL), box.x, box.y)
    canvas.disc(box.x + round(points[-1][0]), box.y + round(points[-1][1]), 9, Ink.PAPER, Ink.WELL)
