"""What most pictures have: the table, headings, name plates and badges."""

from collections.abc import Sequence

from render.canvas import Box, Canvas, Kit, Style
from render.lettering import Face
from render.names import drawable_name
from render.palette import Ink
from render.scenes import Plate
from render.stamps import stamp
from render.tiles import Tile

WIDTH = 800  # of every picture; a phone shows it at 45%
SHORTEST = WIDTH * 3 // 5
MARGIN = 12
MOST_BEADS = 3  # a longer match's tally is written in figures
PAIR_INKS = (Ink.SKY, Ink.ROSE)

QUIET = Style(25, Ink.SOFT, Face.PLAIN)
HEADING = Style(48, Ink.GOLD, Face.TITLE)


def with_table(kit: Kit, height: int, table: Box, radius: int) -> Canvas:
    """A new picture with a table in it: a rail, the cloth, and a line of stitching."""

    def make() -> Tile:
        canvas = Canvas.blank(kit, WIDTH, height)
        rail = 10 if radius > 40 else 5
        canvas.rounded(table, radius, Ink.RAIL, Ink.PANEL)
        canvas.rounded(table.inset(rail), radius - rail, Ink.WELL, Ink.RAIL)
        canvas.rounded(table.inset(rail * 3 // 2), radius - rail * 3 // 2, Ink.CLOTH, Ink.WELL)
        if radius > 40:
            canvas.rounded(table.inset(23), radius - 23, Ink.STITCH, Ink.CLOTH)
            canvas.rounded(table.inset(25), radius - 25, Ink.CLOTH, Ink.STITCH)
        return Tile(canvas.rows)

    return Canvas(kit, kit.pieces.get(("table", height, table, radius), make).pixels.copy())


def draw_heading(canvas: Canvas, text: str, y: int, on: int = Ink.PANEL) -> None:
    """A centred title, between flourishes where there is room for them."""
    width = canvas.text(text, WIDTH // 2, y, HEADING, on, WIDTH - 48)
    if 2 < width < WIDTH - 190:
        for side in (-1, 1):
            canvas.sign("flourish", WIDTH // 2 + side * (width // 2 + 44), y, 48, Ink.RAIL, on)


def name_of(canvas: Canvas, name: str, fallback: str) -> str:
    """The name, or the fallback when none of it can be drawn or spelt."""
    name = drawable_name(name, fallback)
    return name if canvas.kit.lettering.clean(name) else fallback


def seat_name(canvas: Canvas, plates: Sequence[Plate | None], seat: int) -> str:
    plate = plates[seat]
    return name_of(canvas, plate.name if plate else "", f"#{seat + 1}")


def draw_name(
    canvas: Canvas, name: str, computer: bool, box: Box, style: Style, on: int, centred: bool
) -> int:
    """A name in its box, after the computer's sign if one plays the seat. Returns where it ends."""
    sign = style.size + 2 if computer else 0
    label = canvas.label(name, style, on, box.width - sign)
    width = sign + label.width
    x = box.centre - width // 2 if centred else box.x
    if computer:
        canvas.sign("computer", x + sign // 2 - 2, box.middle - 1, sign - 4, style.ink, on)
    canvas.put(label, x + sign, box.middle - label.height // 2)
    return x + width


def draw_tally(
    canvas: Canvas, tally: int, out_of: int, x: int, y: int, ink: int, on: int, lost: bool, radius: int = 8
) -> int:
    """A bead for each hand of the match: filled if won, a red cross if lost. Returns the width taken."""
    if out_of < 2:
        return 0
    if out_of > MOST_BEADS:
        return canvas.text(f"{tally}/{out_of}", x, y, Style(25, ink), on, 60, "left") + 4
    for bead in range(out_of):
        draw_bead(canvas, x + radius + (2 * radius + 2) * bead, y, bead < tally, ink, on, lost, radius)
    return (2 * radius + 2) * out_of


@stamp
def draw_bead(
    canvas: Canvas, x: int, y: int, counted: bool, ink: int, on: int, lost: bool, radius: int
) -> None:
    """One hand of a tally: hollow until it is counted, then filled, or a red cross where losses count."""
    if lost and counted:
        fill, cross = (Ink.PAPER, Ink.RED) if on == Ink.RED else (Ink.RED, Ink.PAPER)
        canvas.disc(x, y, radius + 1, fill, on)
        canvas.sign("cross", x, y, (radius * 3 // 4) * 2, cross, fill)
        return
    canvas.disc(x, y, radius, ink, on)
    if not counted:
        canvas.disc(x, y, radius - 2, on, ink)


@stamp
def draw_crown(canvas: Canvas, x: int, y: int, radius: int = 18) -> None:
    """The badge of the card that takes the trick."""
    _draw_badge(canvas, x, y, radius, "crown")


@stamp
def draw_star(canvas: Canvas, x: int, y: int, radius: int = 18) -> None:
    """The badge of a side that has won a coto."""
    _draw_badge(canvas, x, y, radius, "star")


def _draw_badge(canvas: Canvas, x: int, y: int, radius: int, sign: str) -> None:
    canvas.disc(x, y, radius, Ink.DARK, Ink.DARK)
    canvas.disc(x, y, radius - 2, Ink.GOLD, Ink.DARK)
    canvas.sign(sign, x, y - 1, radius * 5 // 4, Ink.DARK, Ink.GOLD)


def draw_pill(
    canvas: Canvas, text: str, x: int, y: int, style: Style, fill: int, on: int, room: int, side: int = 0
) -> int:
    """Text on a tag that is centred on x, or starts (side 1) or ends (-1) there. Returns its width."""
    height = style.size * 3 // 2
    label = canvas.label(text, style, fill, room - style.size)
    width = label.width + style.size
    left = x + (side - 1) * width // 2
    canvas.rounded(Box(left, y - height // 2, width, height), height // 2, fill, on)
    canvas.put(label, left + style.size // 2, y - label.height // 2)
    return width


@stamp
def draw_tag(
    canvas: Canvas, x: int, y: int, text: str, style: Style, fill: int, room: int, height: int = 0
) -> None:
    """A pill with a set phrase, centred on x, y over anything."""
    height = height or style.size * 3 // 2
    label = canvas.label(text, style, fill, room - height * 2 // 3)
    width = label.width + height * 2 // 3
    canvas.rounded(Box(x - width // 2, y - height // 2, width, height), height // 2, fill, fill)
    canvas.put(label, x - label.width // 2, y - label.height // 2)
