"""A table waiting for its players."""

from engine.cards import AS, CABALLO, REY, SOTA, Card, Suit
from render.canvas import Box, Canvas, Kit, Style
from render.cards import MEDIUM, draw_fan
from render.lettering import Face
from render.palette import Ink
from render.pictures.common import PAIR_INKS, QUIET, WIDTH, draw_heading, draw_name, seat_name, with_table
from render.scenes import LobbyScene

_HEIGHT, _HOUSE_LINE = 490, 34
_ONE_LINE = 48  # letters of house rules
_BOTTOM, _TOP = Box(260, 354, 280, 72), Box(260, 90, 280, 72)
_LEFT, _RIGHT = Box(12, 222, 224, 72), Box(564, 222, 224, 72)
_CHAIRS = {
    2: (_BOTTOM, _TOP),
    3: (_BOTTOM, Box(484, 94, 280, 72), Box(36, 94, 280, 72)),
    4: (_BOTTOM, _RIGHT, _TOP, _LEFT),
}
_SHOWPIECE = (
    Card(SOTA, Suit.BASTOS),
    Card(CABALLO, Suit.ESPADAS),
    Card(REY, Suit.COPAS),
    Card(AS, Suit.OROS),
)


def draw(kit: Kit, scene: LobbyScene) -> Canvas:
    house = _HOUSE_LINE * (bool(scene.house) + (len(scene.house) > _ONE_LINE))
    canvas = with_table(kit, _HEIGHT + house, Box(56, 102, WIDTH - 112, 312), 150)
    draw_heading(canvas, scene.title, 44)
    draw_fan(canvas, _SHOWPIECE, WIDTH // 2, 258, MEDIUM, Ink.CLOTH)
    for seat, box in enumerate(_CHAIRS[len(scene.seats)]):
        _draw_chair(canvas, scene, seat, box)
    canvas.text(scene.details, WIDTH // 2, 458, QUIET._replace(size=31), Ink.PANEL, WIDTH - 24)
    if house:
        canvas.paragraph(scene.house, Box(12, _HEIGHT - 8, WIDTH - 24, house), Style(28, Ink.GOLD), Ink.PANEL)
    return canvas


def _draw_chair(canvas: Canvas, scene: LobbyScene, seat: int, box: Box) -> None:
    plate = scene.seats[seat]
    edge = PAIR_INKS[seat % 2] if scene.in_pairs else Ink.GOLD if plate else Ink.STITCH
    fill = Ink.PANEL if plate is None else edge if scene.in_pairs else Ink.PAPER
    canvas.rounded(box.inset(-3), 23, Ink.PANEL, Ink.PANEL)
    canvas.rounded(box, 20, edge, Ink.PANEL)
    canvas.rounded(box.inset(3), 17, fill, edge)
    line, quiet = box.inset(14), QUIET._replace(size=28)
    if plate is None:
        if expected := scene.expected[seat] if scene.expected else "":
            canvas.text(f"{expected}…", line.centre, line.middle, quiet, fill, line.width)
            return
        canvas.sign("plus", line.x + 14, line.middle, 26, Ink.SOFT, fill)
        canvas.text(scene.empty, line.centre + 16, line.middle, quiet, fill, line.width - 34)
        return
    if plate.note:
        canvas.text(
            plate.note, line.centre, line.middle + 16, Style(25, Ink.DARK, Face.PLAIN), fill, line.width
        )
        line = line._replace(y=line.y - 13)
    name = seat_name(canvas, scene.seats, seat)
    draw_name(canvas, name, plate.computer, line, Style(32, Ink.DARK), fill, centred=True)
