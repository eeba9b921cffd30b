"""A table waiting for its players."""

from engine.cards import AS, CABALLO, REY, SOTA, Card, Suit
from render.canvas import Box, Canvas, Studio, Style
from render.cards import MEDIUM, draw_fan
from render.lettering import Face
from render.palette import Ink
from render.pictures.furniture import PAIR_INKS, QUIET, WIDTH, draw_heading, draw_name, seat_name, with_table
from render.scenes import LobbyScene

_HEIGHT = 660
_BOTTOM, _TOP = Box(270, 506, 260, 80), Box(270, 166, 260, 80)
_LEFT, _RIGHT = Box(20, 335, 206, 80), Box(574, 335, 206, 80)
_CHAIRS = {
    2: (_BOTTOM, _TOP),
    3: (_BOTTOM, Box(480, 170, 260, 80), Box(60, 170, 260, 80)),
    4: (_BOTTOM, _RIGHT, _TOP, _LEFT),
}
_SHOWPIECE = (
    Card(SOTA, Suit.BASTOS),
    Card(CABALLO, Suit.ESPADAS),
    Card(REY, Suit.COPAS),
    Card(AS, Suit.OROS),
)


def draw(studio: Studio, scene: LobbyScene) -> Canvas:
    canvas = with_table(studio, _HEIGHT, Box(56, 180, WIDTH - 112, 392), 190)
    draw_heading(canvas, scene.title, 44)
    canvas.paragraph(scene.goal, Box(30, 78, WIDTH - 60, 72), Style(29, Ink.PAPER, Face.PLAIN), Ink.PANEL)
    draw_fan(canvas, _SHOWPIECE, WIDTH // 2, 376, MEDIUM, Ink.CLOTH)
    for seat, box in enumerate(_CHAIRS[len(scene.seats)]):
        _draw_chair(canvas, scene, seat, box)
    canvas.paragraph(scene.details, Box(20, 594, WIDTH - 40, 64), QUIET._replace(size=27), Ink.PANEL)
    return canvas


def _draw_chair(canvas: Canvas, scene: LobbyScene, seat: int, box: Box) -> None:
    plate = scene.seats[seat]
    edge = PAIR_INKS[seat % 2] if scene.in_pairs else Ink.GOLD if plate else Ink.STITCH
    fill = Ink.PANEL if plate is None else edge if scene.in_pairs else Ink.PAPER
    canvas.rounded(box.inset(-3), 23, Ink.PANEL, Ink.PANEL)
    canvas.rounded(box, 20, edge, Ink.PANEL)
    canvas.rounded(box.inset(3), 17, fill, edge)
    line = box.inset(14)
    if plate is None:
        canvas.sign("plus", line.x + 14, line.middle, 26, Ink.SOFT, fill)
        canvas.text(
            scene.empty, line.centre + 16, line.middle, QUIET._replace(size=28), fill, line.width - 34
        )
        return
    if plate.note:
        canvas.text(
            plate.note, line.centre, line.middle + 18, Style(26, Ink.DARK, Face.PLAIN), fill, line.width
        )
        line = line._replace(y=line.y - 12)
    name = seat_name(canvas, scene.seats, seat)
    draw_name(canvas, name, plate.computer, line, Style(32, Ink.DARK), fill, centred=True)
