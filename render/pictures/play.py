"""The parts of a hand in play, which the public table and the private screen arrange differently."""

from engine.cards import Card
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
from render.scenes import TableScene, partner_of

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
    """Name, points and the tally of hands; gold while it is this seat's turn."""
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
    y, left = score.middle, box.x + (10 if box.width > 150 else 6)
    lost = view.mode.middle_loses
    bead = 11 if lost and box.width > 200 else 8
    left += draw_tally(canvas, plate.tally, scene.hands_to_win, left, y, quiet, fill, lost, bead)
    room = score.x - left - 6
    if plate.note and room >= 70:
        canvas.text(plate.note, left + 3, y, Style(23 + extra, quiet, Face.PLAIN), fill, room, "left")
    elif scene.hands_to_win < 2:
        score = score._replace(x=box.centre - score.width // 2)
    if view.mode.in_pairs:  # partners share a score, and its colour
        if fill is not Ink.PANEL:  # the pale colours melt into gold and paper
            canvas.rounded(score.inset(-3), 13, Ink.DARK, fill)
            fill = Ink.DARK
        canvas.rounded(score, 10, PAIR_INKS[side], fill)
        fill, ink = PAIR_INKS[side], Ink.DARK
    elif fill is Ink.PANEL:
        ink = Ink.GOLD
    canvas.text(str(view.points[side]), score.centre, y, Style(30 + extra, ink), fill, score.width)


def draw_tags(canvas: Canvas, scene: TableScene, seat: int, plate: Box) -> None:
    """What hangs under a plate: its songs, or until it has any, that it is the viewer's partner."""
    view, height = scene.view, plate.height * 23 // 50
    row = Box(plate.x, plate.bottom - 3, plate.width, height)
    if any(sung.seat == seat for sung in view.songs):
        draw_songs(canvas, view, seat, row)
    elif scene.words.partner and seat == partner_of(view):
        fill = PAIR_INKS[view.mode.side(seat)]
        canvas.rounded(row, 12, fill, Ink.CLOTH)
        canvas.text(scene.words.partner, row.centre, row.middle - 1, Style(24, Ink.DARK), fill, row.width - 8)


def draw_songs(canvas: Canvas, view: View, seat: int, row: Box) -> None:
    songs = [sung.song for sung in view.songs if sung.seat == seat]
    if not songs:
        return
    half = row.height // 2
    step = min(row.height * 9 // 4, (row.width + 3) // len(songs))
    width = step - 3 if step > 1.9 * row.height else row.height  # crowded tags keep only their emblem
    left = row.centre - (step * (len(songs) - 1) + width) // 2
    for place, song in enumerate(songs):
        box = row._replace(x=left + place * step, width=width)
        canvas.rounded(box, half, Ink.RED, Ink.CLOTH)
        if room := width - row.height:
            style = Style(row.height * 3 // 4)
            canvas.text(str(song.points), box.x + room // 2 + 3, box.middle, style, Ink.RED, room)
        draw_emblem(canvas, song.suit, box.right - half, box.middle, half - 2, Ink.RED)


def _turned_is_held(view: View) -> bool:
    if view.mode.has_stock or view.turned in view.trick:
        return False
    return not any(view.turned in trick.cards for trick in view.tricks)


def draw_trumps(canvas: Canvas, scene: TableScene, box: Box, on: int) -> None:
    """The suit's emblem; while the dealer holds the turned card, that card, and under the box who has it."""
    view, words = scene.view, scene.words
    if _turned_is_held(view):
        width = box.height * 2 // 3
        card = card_box(box.x + 4, box.y, width)
        draw_card(canvas, view.turned, card, on)
        canvas.text(words.holder, card.x, card.bottom + 20, _LABEL._replace(size=26), on, box.width, "left")
        x = card.right + 12
    else:
        radius = box.height // 2
        canvas.disc(box.x + radius, box.middle, radius, Ink.GOLD, on)
        assert view.trumps
        draw_emblem(canvas, view.trumps, box.x + radius, box.middle, radius - 4, Ink.GOLD)
        x = box.x + box.height + 8
    canvas.text(words.trumps, x, box.middle - 19, _LABEL, on, box.right - x, "left")
    canvas.text(words.suit, x, box.middle + 15, Style(34, Ink.PAPER, Face.TITLE), on, box.right - x, "left")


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
