"""The parts of a hand in play, which the public table and the private screen arrange differently."""

from engine.auction import Auction
from engine.view import View
from render.canvas import Box, Canvas, Style
from render.cards import CHIP_WIDTH, Look, card_box, draw_card, draw_chip
from render.lettering import Face
from render.palette import Ink
from render.pictures.common import MARGIN, QUIET, WIDTH, draw_crown, draw_pill, seat_name
from render.scenes import TableScene
from render.stamps import stamp

HEADER = 50
LABEL = QUIET._replace(size=27)
_WORTH = Style(27, Ink.GOLD)
_CHEER = Style(28, Ink.PAPER, Face.TITLE)


def draw_header(canvas: Canvas, scene: TableScene) -> None:
    """Whose turn it is, and a fresh cheer or the title. On a private screen only your own turn is gold."""
    view, words, y = scene.view, scene.words, HEADER // 2
    room = WIDTH - 2 * MARGIN
    if words.turn:
        urgent = view.seat in (None, view.turn)
        ink, fill = (Ink.DARK, Ink.GOLD) if urgent else (Ink.PAPER, Ink.WELL)
        style = Style(28, ink)
        room -= MARGIN + draw_pill(canvas, words.turn, WIDTH - MARGIN, y, style, fill, Ink.PANEL, 350, -1)
    room -= room % 40  # fewer widths, so fewer labels to keep
    # A private screen has no room for speech bubbles but here.
    said = " · ".join(f"{p.name}: {p.said}" for p in scene.plates if p.said and view.seat is not None)
    if said:
        draw_pill(canvas, said, MARGIN, y, _CHEER._replace(ink=Ink.WINE), Ink.PAPER, Ink.PANEL, room, 1)
    elif words.cheer:
        draw_pill(canvas, words.cheer, MARGIN, y, _CHEER, Ink.RED, Ink.PANEL, room, 1)
    else:
        canvas.text(words.title, MARGIN + 6, y, LABEL, Ink.PANEL, room - 6, "left")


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
            draw_crown(canvas, box.right + 2, box.y + 2)
        if order == 0 and view.seat is None:  # a private screen has the led card leftmost
            canvas.disc(box.x - 12, box.middle, 15, Ink.DARK, Ink.DARK)
            canvas.sign("arrow", box.x - 11, box.middle, 18, Ink.PAPER, Ink.DARK)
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
    """A seat's bid or pass, drawn as a round counter so that nobody takes it for a card."""
    bid, x, y, radius = dict(auction.spoken)[seat], box.centre, box.middle, box.width // 2 + 2
    best = bid == auction.highest
    rim, fill, ink = (Ink.GOLD, Ink.PAPER, Ink.DARK) if best else (Ink.SOFT, Ink.WELL, Ink.SOFT)
    canvas.disc(x, y, radius, rim, Ink.CLOTH)
    canvas.disc(x, y, radius - (8 if best else 3), fill, rim)
    style = Style(radius * 5 // 6 if bid else radius * 3 // 5, ink, Face.TITLE)
    canvas.text(str(bid or passed), x, y, style, fill, 2 * radius - 24)
    if best:
        draw_crown(canvas, x, y - radius - 2)


def draw_last_card(canvas: Canvas, view: View, seat: int, x: int, y: int) -> None:
    """On a private screen: a seat's card of the last trick. The winning one has the trick's points."""
    trick = view.tricks[-1]
    won = seat == trick.winner
    worth = canvas.label(_worth(view) if won else "", _WORTH, Ink.WELL, 48)
    left = x - (CHIP_WIDTH + (worth.width + 4) * won) // 2
    draw_chip(canvas, trick.cards[(seat - trick.leader) % view.players], left, y, Ink.WELL, ringed=won)
    canvas.put(worth, left + CHIP_WIDTH + 6, y - worth.height // 2)
    if seat == trick.leader:
        canvas.sign("arrow", left - 12, y, 18, Ink.SOFT, Ink.WELL)


def draw_last_trick(canvas: Canvas, scene: TableScene, box: Box) -> None:
    """On the public table: the last trick in the order played, with a name beside each card."""
    view = scene.view
    if not view.tricks:
        return
    trick = view.tricks[-1]
    width = canvas.text(scene.words.last_trick, box.x, box.y + 14, LABEL, Ink.CLOTH, box.width - 56, "left")
    canvas.text(_worth(view), box.x + width + 8, box.y + 14, _WORTH, Ink.CLOTH, 48, "left")
    for order, card in enumerate(trick.cards):
        seat, y = (trick.leader + order) % view.players, box.y + 50 + order * 38
        won = seat == trick.winner
        draw_chip(canvas, card, box.x, y, Ink.CLOTH, ringed=won)
        name, left = seat_name(canvas, scene.plates, seat), box.x + CHIP_WIDTH + 10
        canvas.text(
            name, left, y, Style(27, Ink.GOLD if won else Ink.PAPER), Ink.CLOTH, box.right - left, "left"
        )


def _worth(view: View) -> str:
    return "" if view.points_hidden else f"+{view.rules.points_in(view.tricks[-1].cards)}"
