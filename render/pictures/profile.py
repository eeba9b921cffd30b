"""A player's card: level, rooms, figures, rating and last matches."""

from PIL import Image, ImageDraw

from render.canvas import Box, Canvas, Kit, Style, inked
from render.palette import Ink, swatch
from render.pictures.furniture import HEADING, MARGIN, QUIET, SHORTEST, WIDTH, draw_pill, name_of
from render.scenes import ProfileScene

_INNER = WIDTH - 2 * MARGIN
_FINE = 3


def draw(kit: Kit, scene: ProfileScene) -> Canvas:
    figures = scene.figures[:6]
    plot_top = 278 + 108 * ((len(figures) + 2) // 3)
    plot = 288 if scene.ratings else 124 if scene.recent else 72
    canvas = Canvas.blank(kit, WIDTH, max(SHORTEST, plot_top + plot + MARGIN))
    _draw_level(canvas, scene, Box(MARGIN, MARGIN, _INNER, 176))
    _draw_rooms(canvas, scene, 200)
    for place, (label, figure) in enumerate(figures):
        row, column = divmod(place, 3)
        box = Box(MARGIN + column * 262, 278 + row * 108, 252, 98)
        canvas.rounded(box, 16, Ink.WELL, Ink.PANEL)
        size = 42 if len(figure) < 11 else 32
        canvas.text(
            name_of(canvas, figure, "?"), box.centre, box.y + 35, Style(size), Ink.WELL, box.width - 20
        )
        canvas.text(label, box.centre, box.y + 75, QUIET, Ink.WELL, box.width - 16)
    _draw_ratings(canvas, scene, Box(MARGIN, plot_top, _INNER, plot))
    return canvas


def _draw_level(canvas: Canvas, scene: ProfileScene, box: Box) -> None:
    canvas.rounded(box, 26, Ink.RAIL, Ink.PANEL)
    canvas.rounded(box.inset(5), 21, Ink.CLOTH, Ink.RAIL)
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
    for place, won in enumerate(recent):
        x, fill = box.right - 34 - 38 * (len(recent) - 1 - place), Ink.GREEN if won else Ink.RED
        canvas.disc(x, box.y + 34, 17, fill, Ink.WELL)
        canvas.sign("tick" if won else "cross", x, box.y + 34, 18, Ink.PAPER, fill)
    if not scene.ratings:
        style = QUIET._replace(size=28)
        canvas.text(scene.ratings_label, box.centre, box.bottom - 36, style, Ink.WELL, box.width - 32)
        return
    room = box.width - 56 - 38 * len(recent)
    canvas.text(scene.ratings_label, box.x + 20, box.y + 34, Style(28), Ink.WELL, room, "left")
    _draw_plot(canvas, scene.ratings, Box(box.x + 96, box.y + 70, box.width - 116, box.height - 84))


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
