"""The plot of a seat's chance of winning, which goes under a review."""

from PIL import Image, ImageDraw

from render.canvas import Box, Canvas, inked
from render.palette import Ink
from render.pictures.common import MARGIN, QUIET, WIDTH
from render.scenes import ChancePlot

HEIGHT = 164
_FINE = 3  # the line is drawn this much larger, then reduced
_PAD = 12  # round the line, for its dots


def draw_chances(canvas: Canvas, plot: ChancePlot, top: int) -> None:
    panel = Box(MARGIN // 2, top, WIDTH - MARGIN, HEIGHT - 6)
    canvas.rounded(panel, 16, Ink.WELL, Ink.PANEL)
    canvas.text(plot.label, panel.x + 14, top + 21, QUIET, Ink.WELL, panel.width - 28, "left")
    box = Box(panel.x + 80, top + 38, panel.width - 88, panel.height - 40)
    steps = len(plot.percents) - 1

    def at(step: float, percent: float) -> tuple[int, int]:
        across, down = box.width - 2 * _PAD, box.height - 2 * _PAD
        return _PAD + round(across * step / steps), _PAD + round(down * (1 - percent / 100))

    (left, high), (right, low) = at(plot.step, 100), at(plot.step + 1, 0)
    canvas.fill(Box(box.x + left, box.y + high, right - left, low - high), Ink.CLOTH)
    for percent in (0, 50, 100):
        y = box.y + at(0, percent)[1]
        canvas.fill(Box(box.x + _PAD, y - 1, box.width - 2 * _PAD, 2), Ink.STITCH)
        canvas.text(f"{percent}%", box.x + 2, y - 2, QUIET._replace(size=22), Ink.WELL, 72, "right")

    points = [at(step, percent) for step, percent in enumerate(plot.percents)]
    line = Image.new("L", (box.width * _FINE, box.height * _FINE))
    ImageDraw.Draw(line).line([(x * _FINE, y * _FINE) for x, y in points], 255, 5 * _FINE, "curve")
    canvas.put(inked(line.reduce(_FINE), Ink.GOLD, Ink.WELL), box.x, box.y)
    for step in plot.marked:
        x, y = at(step + 0.5, sum(plot.percents[step : step + 2]) / 2)
        canvas.disc(box.x + x, box.y + y, 12, Ink.RED, Ink.WELL)
        canvas.sign("cross", box.x + x, box.y + y, 12, Ink.PAPER, Ink.RED)
    x, y = points[plot.step + 1]
    canvas.disc(box.x + x, box.y + y, 8, Ink.PAPER, Ink.WELL)
