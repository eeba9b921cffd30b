"""A tournament's bracket, and its list of players."""

from render.canvas import Box, Canvas, Kit, Style
from render.lettering import Face
from render.palette import Ink
from render.pictures.common import MARGIN, QUIET, SHORTEST, WIDTH, draw_crown, draw_heading, name_of
from render.scenes.tournament import ONE_COLUMN, WIDEST_TREE, BracketScene, ListRow, ListScene, MatchBox

_TOP = 112  # under the title
_HEADINGS = 34
_HEADING_LINE = _TOP + _HEADINGS - 19
_FORK = 26  # between the tree's first two rounds
_TUCKED = 124  # how far each later round reaches beyond the one before
_ROOM = 660  # the most height that rows may take
_SIGN_UP_ROOM = 528  # its message has more text and buttons
_INSIDE = WIDTH - 2 * MARGIN


def draw(kit: Kit, scene: BracketScene | ListScene) -> Canvas:
    return _draw_bracket(kit, scene) if isinstance(scene, BracketScene) else _draw_list(kit, scene)


def _draw_bracket(kit: Kit, scene: BracketScene) -> Canvas:
    down = min(len(scene.rounds[0]), WIDEST_TREE)
    step = min(150, _ROOM // down)
    canvas = _titled(kit, scene.title, scene.subtitle, _TOP + _HEADINGS + step * down + 6)
    (_draw_tree if len(scene.rounds[0]) == down else _draw_wide_round)(canvas, scene, step)
    return canvas


def _match_box(x: int, row: float, width: int, step: int) -> Box:
    height = min(step - 8, 116)
    return Box(x, _TOP + _HEADINGS + int((row + 0.5) * step) - height // 2, width, height)


def _draw_wide_round(canvas: Canvas, scene: BracketScene, step: int) -> None:
    [matches], gap = scene.rounds, 8
    across = (_INSIDE + gap) // (len(matches) // WIDEST_TREE)
    canvas.text(scene.headings[0], WIDTH // 2, _HEADING_LINE, QUIET, Ink.PANEL, _INSIDE)
    for slot, match in enumerate(matches):
        column, row = divmod(slot, WIDEST_TREE)
        _draw_match(canvas, match, _match_box(MARGIN + column * across, row, across - gap, step))


def _draw_tree(canvas: Canvas, scene: BracketScene, step: int) -> None:
    """From the third round on, a match lies between the two that feed it. That leaves room for names."""
    width = (_INSIDE - _FORK - _TUCKED * (len(scene.rounds) - 2)) // 2
    before: list[Box] = []
    for column, (heading, matches) in enumerate(zip(scene.headings, scene.rounds, strict=True)):
        x = MARGIN + (width + _FORK + _TUCKED * (column - 1) if column else 0)
        span, own = 1 << column, _TUCKED if column > 1 else width
        canvas.text(heading, x + width - own // 2, _HEADING_LINE, QUIET, Ink.PANEL, own)
        boxes = [_match_box(x, slot * span + (span - 1) / 2, width, step) for slot in range(len(matches))]
        for slot, feeder in enumerate(before):
            _draw_branch(canvas, feeder, boxes[slot // 2])
        for match, box in zip(matches, boxes, strict=True):
            _draw_match(canvas, match, box)
        before = boxes
    [final], [box] = scene.rounds[-1], before
    if final.upper.won or final.lower.won:
        canvas.sign("crown", box.right - 46, box.y - 34, 60, Ink.GOLD, Ink.PANEL)


def _draw_list(kit: Kit, scene: ListScene) -> Canvas:
    count = len(scene.rows)
    columns = 1 if count <= (ONE_COLUMN if scene.columns else 5) else 2 if count <= 32 else 4
    down, room = max(1, -(-count // columns)), _ROOM if scene.columns else _SIGN_UP_ROOM
    step, top = min(66, room // down), _TOP + (_HEADINGS if scene.columns else 8)
    canvas = _titled(kit, scene.title, scene.subtitle, top + step * down + 8)
    if not scene.rows:
        canvas.sign("crown", WIDTH // 2, 236, 160, Ink.GOLD, Ink.PANEL)
        canvas.text(scene.empty, WIDTH // 2, 370, Style(32, face=Face.PLAIN), Ink.PANEL, _INSIDE)
    width = (_INSIDE - 6 * (columns - 1)) // columns
    cells = {1: (110, 110, 110), 2: (52, 58), 4: (22,)}[columns][: len(scene.columns)]
    for number, row in enumerate(scene.rows):
        box = Box(MARGIN + number // down * (width + 6), top + number % down * step, width, step - 4)
        _draw_row(canvas, row, box, cells)
        if number % down == 0:
            for heading, x, cell in zip(scene.columns, _centres(box, cells), cells, strict=False):
                x, room = (x, cell - 2) if columns < 4 else (x - 20, 70)
                canvas.text(heading, x, _HEADING_LINE, QUIET._replace(size=23), Ink.PANEL, room)
    return canvas


def _titled(kit: Kit, title: str, subtitle: str, height: int) -> Canvas:
    canvas = Canvas.blank(kit, WIDTH, max(SHORTEST, height))
    draw_heading(canvas, name_of(canvas, title, ""), 38)
    canvas.text(subtitle, WIDTH // 2, 86, Style(29), Ink.PANEL, _INSIDE)
    return canvas


def _draw_branch(canvas: Canvas, feeder: Box, fed: Box) -> None:
    x = feeder.right + _FORK // 2
    top, bottom = sorted((feeder.middle, fed.middle))
    canvas.fill(Box(feeder.right, feeder.middle - 1, _FORK // 2 + 1, 3), Ink.RAIL)
    canvas.fill(Box(x - 1, top - 1, 3, bottom - top + 3), Ink.RAIL)
    canvas.fill(Box(x, fed.middle - 1, _FORK // 2, 3), Ink.RAIL)


def _draw_match(canvas: Canvas, match: MatchBox, box: Box) -> None:
    """A match in play is the brightest thing in the picture, and a winner is in gold."""
    fill = Ink.PAPER if match.in_play else Ink.WELL
    canvas.rounded(box, 10, fill, Ink.PANEL)
    canvas.fill(Box(box.x + 8, box.middle - 1, box.width - 16, 2), Ink.SILVER if match.in_play else Ink.PANEL)
    size = min(34, box.height * 3 // 8)
    for side, player in zip((-1, 1), (match.upper, match.lower), strict=True):
        ink = Ink.DARK if match.in_play else Ink.GOLD if player.won else Ink.PAPER
        style = Style(size, Ink.SOFT, Face.PLAIN) if player.faded else Style(size, ink)
        if player.name:
            name, y = name_of(canvas, player.name, "?"), box.middle + side * box.height // 4
            canvas.text(name, box.x + 9, y, style, fill, box.width - 16, "left")


def _centres(box: Box, cells: tuple[int, ...]) -> list[int]:
    return [box.right - 4 - sum(cells[number:]) + cell // 2 for number, cell in enumerate(cells)]


def _draw_row(canvas: Canvas, row: ListRow, box: Box, cells: tuple[int, ...]) -> None:
    fill = Ink.CLOTH if row.crowned or row.ticked else Ink.WELL
    size = min(34, box.height * 3 // 4, 25 if box.width < 200 else 34)
    margin = 32 if box.width < 200 else size * 7 // 4
    quiet = Style(size * 5 // 6, Ink.SOFT, Face.PLAIN)
    canvas.rounded(box, 10, fill, Ink.PANEL)
    x, y = box.x + margin // 2 + 1, box.middle
    if row.crowned:
        draw_crown(canvas, x, y, min(box.height, margin) // 2 - 2)
    elif row.ticked:
        canvas.sign("tick", x, y, size // 2 * 2, Ink.GOLD, fill)
    elif row.place:
        canvas.text(row.place, x, y, quiet, fill, margin)
    style = quiet._replace(size=size) if row.faded else Style(size, Ink.GOLD if row.crowned else Ink.PAPER)
    room = box.width - margin - sum(cells) - 8
    canvas.text(name_of(canvas, row.name, "?"), box.x + margin + 2, y, style, fill, room, "left")
    for number, (figure, x) in enumerate(zip(row.figures, _centres(box, cells), strict=False)):
        canvas.text(figure, x, y, quiet if number else Style(size, Ink.GOLD), fill, cells[number])
