"""The parts of a hand in play, which the public table and the private screen arrange differently."""

from engine.cards import Card, Suit
from engine.tricks import winning_card
from engine.view import View
from render.canvas import Box, Canvas, Style
from render.cards import Look, card_box, draw_backs, draw_card, draw_emblem
from render.lettering import Face
from render.palette import Ink
from render.pictures.furniture import (
    MARGIN,
    PAIR_INKS,
    QUIET,
    WIDTH,
    draw_crown,
    draw_name,
    draw_pill,
    draw_tally,
    seat_name,
)
from render.scenes import TableScene

HEADER = 58
PLATE_HEIGHT = 74
_CHEER = Style(30, Ink.PAPER, Face.TITLE)


def draw_header(canvas: Canvas, scene: TableScene) -> None:
    """Whose turn it is, and the title or a fresh cheer. Gold on a private screen always means "you"."""
    view, words, y = scene.view, scene.words, HEADER // 2
    room = WIDTH - 2 * MARGIN
    if words.turn:
        urgent = view.seat in (None, view.turn)
        ink, fill = (Ink.DARK, Ink.GOLD) if urgent else (Ink.PAPER, Ink.WELL)
        style = Style(30, ink)
        room -= MARGIN + draw_pill(canvas, words.turn, WIDTH - MARGIN, y, style, fill, Ink.PANEL, 350, -1)
    room -= room % 40  # fewer widths, so fewer labels to keep
    if words.cheer:
        draw_pill(canvas, words.cheer, MARGIN, y, _CHEER, Ink.RED, Ink.PANEL, room, 1)
    else:
        canvas.text(words.title, MARGIN + 6, y, QUIET._replace(size=27), Ink.PANEL, room - 6, "left")


def draw_place(canvas: Canvas, scene: TableScene, seat: int, box: Box) -> None:
    """A seat's card in the trick, or the hollow where it will go."""
    view = scene.view
    order = (seat - view.leader) % view.players
    if order < len(view.trick):
        card = view.trick[order]
        winning = card == winning_card(view.trick, view.trumps)
        draw_card(canvas, card, box, Ink.CLOTH, Look.RINGED if winning else Look.PLAIN)
        if winning:
            draw_crown(canvas, box.right - 8, box.y + 8)
        if order == 0 and scene.words.led:
            tag = Style(22, Ink.PAPER)
            draw_pill(canvas, scene.words.led, box.centre, box.bottom - 8, tag, Ink.DARK, Ink.DARK, box.width)
    elif seat == view.turn:
        canvas.rounded(box, 10, Ink.GOLD, Ink.CLOTH)
        canvas.rounded(box.inset(3), 7, Ink.WELL, Ink.GOLD)
        canvas.text("?", box.centre, box.middle, Style(box.width // 2, Ink.GOLD, Face.TITLE), Ink.WELL, 99)
    else:
        canvas.rounded(box, 10, Ink.WELL, Ink.CLOTH)
        canvas.sign("rosette", box.centre, box.middle, box.width // 2, Ink.CLOTH, Ink.WELL)


def draw_plate(canvas: Canvas, scene: TableScene, seat: int, box: Box) -> None:
    """Name, points and hands won; gold while it is this seat's turn."""
    view, plate = scene.view, scene.plates[seat]
    side, in_turn = view.mode.side(seat), seat == view.turn
    fill, ink = (Ink.GOLD, Ink.DARK) if in_turn else (Ink.PANEL, Ink.PAPER)
    if view.mode.in_pairs:
        canvas.rounded(box, 14, PAIR_INKS[side], Ink.CLOTH)
        canvas.rounded(box.inset(3), 11, fill, PAIR_INKS[side])
    else:
        canvas.rounded(box, 14, fill, Ink.CLOTH)
    line = Box(box.x + 8, box.y + 5, box.width - 16, 34)
    name = Style(28 if box.width > 150 else 26, ink)
    draw_name(canvas, seat_name(canvas, scene.plates, seat), plate.computer, line, name, fill, centred=True)

    y, left = box.y + 54, box.x + 12
    score = Style(30, ink if in_turn else PAIR_INKS[side] if view.mode.in_pairs else Ink.GOLD)
    quiet = ink if in_turn else Ink.SOFT
    beads = draw_tally(canvas, plate.tally, scene.hands_to_win, left, y, quiet, fill)
    room = box.width - 24 - beads - 52
    note = plate.note if room >= 50 else ""
    if note:
        canvas.text(note, left + beads + 2, y, Style(22, quiet, Face.PLAIN), fill, room, "left")
    if beads or note:
        canvas.text(str(view.points[side]), box.right - 11, y, score, fill, 60, "right")
    else:
        canvas.text(str(view.points[side]), box.centre, y, score, fill, 60)


def draw_known(canvas: Canvas, view: View, seat: int, x: int, y: int, room: int) -> None:
    """Tags centred on x, y for what all know of a seat: its songs, and the dealer's turned card."""
    tags = [(str(sung.song.points), sung.song.suit, True) for sung in view.songs if sung.seat == seat]
    if seat == view.dealer and _turned_is_held(view):
        tags.append((str(view.turned.rank), view.trumps, False))
    if not tags:
        return
    step = 68 if 68 * len(tags) <= room + 4 else min(36, room // len(tags))
    left = x - step * len(tags) // 2 + 2
    for place, (figure, suit, is_song) in enumerate(tags):
        _draw_tag(canvas, figure, suit, is_song, Box(left + place * step, y - 17, max(34, step - 3), 34))


def _draw_tag(canvas: Canvas, figure: str, suit: Suit, is_song: bool, box: Box) -> None:
    fill, ink, radius = (Ink.RED, Ink.PAPER, 17) if is_song else (Ink.PAPER, Ink.DARK, 4)
    canvas.rounded(box, radius, fill, Ink.CLOTH)
    if box.width > 40:
        canvas.text(figure, box.x + 19, box.middle, Style(24, ink), fill, 30)
    draw_emblem(canvas, suit, box.right - 17, box.middle, 15, fill)


def _turned_is_held(view: View) -> bool:
    if view.mode.has_stock or view.turned in view.trick:
        return False
    return not any(view.turned in trick.cards for trick in view.tricks)


def draw_trumps(canvas: Canvas, suit: Suit, label: str, name: str, box: Box, on: int) -> None:
    radius = box.height // 2
    canvas.disc(box.x + radius, box.middle, radius, Ink.GOLD, on)
    draw_emblem(canvas, suit, box.x + radius, box.middle, radius - 4, Ink.GOLD)
    x, room = box.x + box.height + 8, box.width - box.height - 8
    canvas.text(label, x, box.middle - 18, QUIET, on, room, "left")
    canvas.text(name, x, box.middle + 14, Style(32, Ink.PAPER, Face.TITLE), on, room, "left")


def draw_last_trick(canvas: Canvas, scene: TableScene, box: Box, on: int) -> None:
    """The trick before in the order played, and who took it. The cards are as large as the box allows."""
    view = scene.view
    if not view.tricks:
        return
    trick = view.tricks[-1]
    width = min(size for size in (48, 72) if size == 72 or box.width < 78 * view.players)
    step = width + 7
    left = box.centre - (step * view.players - 7) // 2
    canvas.text(scene.words.last_trick, box.centre, box.y + 15, QUIET, on, box.width)
    taking = trick.cards[(trick.winner - trick.leader) % view.players]
    for place, card in enumerate(trick.cards):
        spot = card_box(left + place * step, box.y + 37, width)
        draw_card(canvas, card, spot, on, Look.RINGED if card == taking else Look.PLAIN)
    y = spot.bottom + 24
    name = canvas.label(seat_name(canvas, scene.plates, trick.winner), Style(26), on, box.width - 84)
    points = canvas.label(f"+{trick.points}", Style(26, Ink.GOLD), on, 50)
    x = box.centre - (name.pixels.width + points.pixels.width + 34) // 2
    canvas.sign("crown", x + 12, y - 1, 24, Ink.GOLD, on)
    canvas.put(name, x + 28, y - 19)
    canvas.put(points, x + 34 + name.pixels.width, y - 19)


def draw_stock(canvas: Canvas, scene: TableScene, face_up: Card, x: int, y: int, width: int) -> None:
    """The face-up card half under the stock, its index showing. Takes 1.7 card widths."""
    count = scene.view.stock
    box = card_box(x, y, width)
    draw_card(canvas, face_up, box, Ink.CLOTH)
    pile = box._replace(x=x + width * 3 // 5, y=y + 8)
    depth = (count + 6) // 8 + 1
    draw_backs(canvas, depth, pile, 3, Ink.CLOTH)
    centre = pile.centre + 3 * depth - 2
    canvas.disc(centre, pile.middle, 29, Ink.DARK, Ink.DARK)
    canvas.disc(centre, pile.middle, 27, Ink.PAPER, Ink.DARK)
    canvas.text(str(count), centre, pile.middle, Style(34, Ink.DARK), Ink.PAPER, 50)
    canvas.text(scene.words.stock, x + width * 17 // 20, pile.bottom + 24, QUIET, Ink.CLOTH, width * 17 // 10)
