"""The parts of a hand in play, which the public table and the private screen arrange differently."""

from engine.auction import Auction
from engine.cards import Card
from engine.view import View
from render.canvas import Box, Canvas, Style
from render.cards import Look, card_box, draw_backs, draw_card, draw_emblem
from render.deck import height_of
from render.lettering import Face
from render.palette import Ink
from render.pictures.furniture import MARGIN, QUIET, WIDTH, draw_crown, draw_pill, draw_tag, seat_name
from render.scenes import TableScene
from render.stamps import stamp

HEADER = 58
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
    """A seat's card in the trick or its word in the auction, or the hollow where that will go."""
    view = scene.view
    order = (seat - view.leader) % view.players
    if view.auction and not view.trumps and seat in dict(view.auction.spoken):
        _draw_bid(canvas, view.auction, seat, box, scene.words.passed)
    elif order < len(view.trick):
        card = view.trick[order]
        winning = card == view.rules.winning_card(view.trick, view.trumps)
        draw_card(canvas, card, box, Ink.CLOTH, Look.RINGED if winning else Look.PLAIN)
        if winning:
            draw_crown(canvas, box.right - 8, box.y + 8)
        if order == 0 and scene.words.led:
            tag = Style(box.width // 5 + 2, Ink.PAPER)
            draw_tag(canvas, box.centre, box.bottom - 16, scene.words.led, tag, Ink.DARK, box.width)
    else:
        _draw_hollow(canvas, box.x, box.y, box.width, seat == view.turn)


@stamp
def _draw_hollow(canvas: Canvas, x: int, y: int, width: int, in_turn: bool) -> None:
    box = card_box(x, y, width)
    if in_turn:
        canvas.rounded(box, 10, Ink.GOLD, Ink.CLOTH)
        canvas.rounded(box.inset(3), 7, Ink.WELL, Ink.GOLD)
        canvas.text("?", box.centre, box.middle, Style(box.width // 2, Ink.GOLD), Ink.WELL, 99)
    else:
        canvas.rounded(box, 10, Ink.WELL, Ink.CLOTH)
        canvas.sign("rosette", box.centre, box.middle, box.width // 2, Ink.CLOTH, Ink.WELL)


def _draw_bid(canvas: Canvas, auction: Auction, seat: int, box: Box, passed: str) -> None:
    """As a counter, which nobody takes for a card."""
    bid, x, y, radius = dict(auction.spoken)[seat], box.centre, box.middle, box.width // 2 + 2
    best = bid == auction.highest
    rim, fill, ink = (Ink.GOLD, Ink.PAPER, Ink.DARK) if best else (Ink.SOFT, Ink.WELL, Ink.SOFT)
    canvas.disc(x, y, radius, rim, Ink.CLOTH)
    canvas.disc(x, y, radius - (8 if best else 3), fill, rim)
    style = Style(radius * 5 // 6 if bid else radius * 3 // 5, ink, Face.TITLE)
    canvas.text(str(bid or passed), x, y, style, fill, 2 * radius - 24)
    if best:
        draw_crown(canvas, x, y - radius - 2)


def _turned_is_held(view: View) -> bool:
    if view.rules.has_stock or view.turned is None or view.turned in view.trick:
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
        if view.trumps:
            draw_emblem(canvas, view.trumps, box.x + radius, box.middle, radius - 4, Ink.GOLD)
        else:
            canvas.disc(box.x + radius, box.middle, radius - 4, on, Ink.GOLD)
            canvas.text("?", box.x + radius, box.middle, Style(radius * 4 // 3, Ink.GOLD), on, radius)
        x = box.x + box.height + 8
    canvas.text(words.trumps, x, box.middle - 19, _LABEL, on, box.right - x, "left")
    canvas.text(words.suit, x, box.middle + 15, Style(34, Ink.PAPER, Face.TITLE), on, box.right - x, "left")


def draw_last_trick(canvas: Canvas, scene: TableScene, box: Box, on: int) -> None:
    """The trick before in the order played, and who took it. The cards are as large as the box allows."""
    view = scene.view
    if not view.tricks:
        return
    trick = view.tricks[-1]
    fitting = (
        w for w in (72, 64, 60) if (w + 6) * view.players <= box.width and height_of(w) + 78 <= box.height
    )
    width = next(fitting, 46)
    step = width + 6
    left = box.centre - (step * view.players - 6) // 2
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
    worth = "" if view.points_hidden else f"+{view.rules.points_in(trick.cards)}"
    points = canvas.label(worth, Style(28, Ink.GOLD), on, 54)
    x = box.centre - (name.width + points.width + 34) // 2
    canvas.sign("crown", x + 12, y - 1, 24, Ink.GOLD, on)
    canvas.put(name, x + 28, y - name.height // 2)
    canvas.put(points, x + 34 + name.width, y - name.height // 2)


def draw_stock(canvas: Canvas, scene: TableScene, face_up: Card, pile: Box, on: int) -> None:
    """The stock with its count, and the face-up card in full view. Takes 1.8 card widths."""
    count, words = scene.view.stock, scene.words
    draw_backs(canvas, (count + 6) // 8 + 1, pile, 3, on)
    canvas.disc(pile.x + 42, pile.middle, 29, Ink.DARK, Ink.DARK)
    canvas.disc(pile.x + 42, pile.middle, 27, Ink.PAPER, Ink.DARK)
    canvas.text(str(count), pile.x + 42, pile.middle, Style(34, Ink.DARK), Ink.PAPER, 50)
    card = pile._replace(x=pile.x + pile.width * 4 // 5)
    draw_card(canvas, face_up, card, on)
    y = pile.bottom + 22
    canvas.text(words.stock, pile.x + 40, y, QUIET, on, 82)
    canvas.text(words.trumps, card.centre, y, Style(27, Ink.GOLD), on, card.width)
