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
PLATE_HEIGHT = 74  # on a private screen; the lettering of a taller plate grows with it
_LABEL = QUIET._replace(size=28)
_CHEER = Style(30, Ink.PAPER, Face.TITLE)


def draw_header(canvas: Canvas, scene: TableScene) -> None:
    """Whose turn it is, and the title or a fresh cheer. On a private screen only your own turn is gold."""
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
        canvas.text(words.title, MARGIN + 6, y, _LABEL, Ink.PANEL, room - 6, "left")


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
            tag = Style(box.width // 5 + 2, Ink.PAPER)
            draw_pill(canvas, scene.words.led, box.centre, box.bottom - 8, tag, Ink.DARK, Ink.DARK, box.width)
    elif seat == view.turn:
        canvas.rounded(box, 10, Ink.GOLD, Ink.CLOTH)
        canvas.rounded(box.inset(3), 7, Ink.WELL, Ink.GOLD)
        canvas.text("?", box.centre, box.middle, Style(box.width // 2, Ink.GOLD), Ink.WELL, 99)
    else:
        canvas.rounded(box, 10, Ink.WELL, Ink.CLOTH)
        canvas.sign("rosette", box.centre, box.middle, box.width // 2, Ink.CLOTH, Ink.WELL)


def draw_plate(canvas: Canvas, scene: TableScene, seat: int, box: Box) -> None:
    """Name, points and hands won; gold while it is this seat's turn."""
    view, plate = scene.view, scene.plates[seat]
    side, in_turn = view.mode.side(seat), seat == view.turn
    fill = Ink.GOLD if in_turn else Ink.PAPER if seat == view.seat else Ink.PANEL
    ink, quiet = (Ink.PAPER, Ink.SOFT) if fill is Ink.PANEL else (Ink.DARK, Ink.DARK)
    canvas.rounded(box, 14, fill, Ink.CLOTH)
    extra = (box.height - PLATE_HEIGHT) // 2
    line = Box(box.x + 8, box.y + 3, box.width - 16, 34 + extra)
    name = Style((28 if box.width > 150 else 26) + extra, ink)
    draw_name(canvas, seat_name(canvas, scene.plates, seat), plate.computer, line, name, fill, centred=True)

    score = Box(box.right - 66 - extra, box.bottom - 36 - extra, 60 + extra, 30 + extra)
    y, left = score.middle, box.x + 10
    left += draw_tally(canvas, plate.tally, scene.hands_to_win, left, y, quiet, fill)
    room = score.x - left - 6
    if plate.note and room >= 70:
        canvas.text(plate.note, left + 3, y, Style(23 + extra, quiet, Face.PLAIN), fill, room, "left")
    elif scene.hands_to_win < 2:
        score = score._replace(x=box.centre - score.width // 2)
    if view.mode.in_pairs:  # partners share a score, and its colour
        canvas.rounded(score, 10, PAIR_INKS[side], fill)
        fill, ink = PAIR_INKS[side], Ink.DARK
    elif fill is Ink.PANEL:
        ink = Ink.GOLD
    canvas.text(str(view.points[side]), score.centre, y, Style(30 + extra, ink), fill, score.width)


def draw_known(canvas: Canvas, view: View, seat: int, plate: Box) -> None:
    """Tags under a plate for what all know of its seat: its songs, and the dealer's turned card."""
    tags = [(str(sung.song.points), sung.song.suit, True) for sung in view.songs if sung.seat == seat]
    if seat == view.dealer and _turned_is_held(view):
        tags.append((str(view.turned.rank), view.trumps, False))
    if not tags:
        return
    height = plate.height * 23 // 50
    step = min(height * 9 // 4, (plate.width + 12) // len(tags))
    width = step - 3 if step > 1.9 * height else height  # crowded tags keep only their emblem
    left = plate.centre - (step * (len(tags) - 1) + width) // 2
    for place, (figure, suit, is_song) in enumerate(tags):
        _draw_tag(canvas, figure, suit, is_song, Box(left + place * step, plate.bottom - 5, width, height))


def _draw_tag(canvas: Canvas, figure: str, suit: Suit, is_song: bool, box: Box) -> None:
    half = box.height // 2
    fill, ink, radius = (Ink.RED, Ink.PAPER, half) if is_song else (Ink.PAPER, Ink.DARK, 4)
    canvas.rounded(box, radius, fill, Ink.CLOTH)
    if box.width > box.height:
        room = box.width - box.height
        canvas.text(figure, box.x + room // 2 + 3, box.middle, Style(box.height * 3 // 4, ink), fill, room)
    draw_emblem(canvas, suit, box.right - half, box.middle, half - 2, fill)


def _turned_is_held(view: View) -> bool:
    if view.mode.has_stock or view.turned in view.trick:
        return False
    return not any(view.turned in trick.cards for trick in view.tricks)


def draw_trumps(canvas: Canvas, suit: Suit, label: str, name: str, box: Box, on: int) -> None:
    radius = box.height // 2
    canvas.disc(box.x + radius, box.middle, radius, Ink.GOLD, on)
    draw_emblem(canvas, suit, box.x + radius, box.middle, radius - 4, Ink.GOLD)
    x, room = box.x + box.height + 8, box.width - box.height - 8
    canvas.text(label, x, box.middle - 19, _LABEL, on, room, "left")
    canvas.text(name, x, box.middle + 15, Style(34, Ink.PAPER, Face.TITLE), on, room, "left")


def draw_last_trick(canvas: Canvas, scene: TableScene, box: Box, on: int) -> None:
    """The trick before in the order played, and who took it. The cards are as large as the box allows."""
    view = scene.view
    if not view.tricks:
        return
    trick = view.tricks[-1]
    width = 72 if box.width >= 78 * view.players else 48
    step = width + 7
    left = box.centre - (step * view.players - 7) // 2
    canvas.text(scene.words.last_trick, box.centre, box.y + 14, _LABEL, on, box.width)
    taking = trick.cards[(trick.winner - trick.leader) % view.players]
    for place, card in enumerate(trick.cards):
        spot = card_box(left + place * step, box.y + 40, width)
        if card == taking:
            draw_card(canvas, card, spot._replace(y=spot.y - 4), on, Look.RINGED)
        else:
            draw_card(canvas, card, spot, on)
    y = spot.bottom + 21
    name = canvas.label(seat_name(canvas, scene.plates, trick.winner), Style(28), on, box.width - 88)
    points = canvas.label(f"+{trick.points}", Style(28, Ink.GOLD), on, 54)
    x = box.centre - (name.pixels.width + points.pixels.width + 34) // 2
    canvas.sign("crown", x + 12, y - 1, 24, Ink.GOLD, on)
    canvas.put(name, x + 28, y - name.pixels.height // 2)
    canvas.put(points, x + 34 + name.pixels.width, y - name.pixels.height // 2)


def draw_stock(canvas: Canvas, scene: TableScene, face_up: Card, x: int, y: int, width: int) -> None:
    """The stock with its count, and the face-up card in full view. Takes 1.8 card widths."""
    count = scene.view.stock
    pile = card_box(x, y, width)
    depth = (count + 6) // 8 + 1
    draw_backs(canvas, depth, pile, 3, Ink.CLOTH)
    canvas.disc(x + 44, pile.middle, 29, Ink.DARK, Ink.DARK)
    canvas.disc(x + 44, pile.middle, 27, Ink.PAPER, Ink.DARK)
    canvas.text(str(count), x + 44, pile.middle, Style(34, Ink.DARK), Ink.PAPER, 50)
    draw_card(canvas, face_up, pile._replace(x=x + width * 4 // 5), Ink.CLOTH)
    canvas.text(scene.words.stock, x + width * 9 // 10, pile.bottom + 26, _LABEL, Ink.CLOTH, width * 9 // 5)
