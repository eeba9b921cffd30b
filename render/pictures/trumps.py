"""What shows the trump suit: its emblem, the card that was turned up, or the stock."""

from engine.cards import Card
from engine.view import View
from render.canvas import Box, Canvas, Style
from render.cards import card_box, draw_backs, draw_card, draw_emblem
from render.deck import height_of
from render.lettering import Face
from render.palette import Ink
from render.pictures.common import QUIET
from render.pictures.play import LABEL
from render.scenes import TableScene

_SUIT = Style(34, Ink.PAPER, Face.TITLE)


def draw_panel(canvas: Canvas, scene: TableScene, box: Box) -> None:
    """On a private screen: the stock, the turned card or the emblem, above the suit's name."""
    view, words, foot, room = scene.view, scene.words, box.bottom - 60, box.width - 10
    middle = (box.y + foot) // 2 + 2
    canvas.rounded(box, 14, Ink.WELL, Ink.CLOTH)
    if view.face_up:
        width = 88 if box.width < 200 else 96
        showing = min(box.width - width - 20, 80)
        pile = card_box(box.centre - (width + showing) // 2, middle - height_of(width) // 2, width)
        _draw_pile(canvas, view, view.face_up, pile, showing, Ink.WELL)
    elif turned := _still_held(view):
        card = card_box(box.centre - 36, box.y + 12, 72)
        draw_card(canvas, turned, card, Ink.WELL)
        canvas.text(words.holder, box.centre, card.bottom + 19, QUIET._replace(size=23), Ink.WELL, room)
    else:
        _draw_suit(canvas, view, box.centre, middle, 58, Ink.WELL)
    canvas.text(words.trumps, box.centre, foot + 10, QUIET, Ink.WELL, room)
    canvas.text(words.suit, box.centre, foot + 37, _SUIT._replace(size=31), Ink.WELL, room)


def draw_line(canvas: Canvas, scene: TableScene, box: Box) -> None:
    """On the public table: the emblem, or the turned card and who holds it, beside the suit's name."""
    view, words = scene.view, scene.words
    if turned := _still_held(view):
        card = card_box(box.x + 4, box.y, box.height * 2 // 3)
        draw_card(canvas, turned, card, Ink.CLOTH)
        canvas.text(words.holder, card.x, card.bottom + 20, LABEL, Ink.CLOTH, box.width, "left")
        x = card.right + 12
    else:
        _draw_suit(canvas, view, box.x + box.height // 2, box.middle, box.height // 2, Ink.CLOTH)
        x = box.x + box.height + 8
    canvas.text(words.trumps, x, box.middle - 19, LABEL, Ink.CLOTH, box.right - x, "left")
    canvas.text(words.suit, x, box.middle + 15, _SUIT, Ink.CLOTH, box.right - x, "left")


def draw_stock(canvas: Canvas, scene: TableScene, face_up: Card, pile: Box) -> None:
    """On the public table: the stock and the face-up card, each named. Takes 1.8 card widths."""
    showing, y = pile.width * 4 // 5, pile.bottom + 22
    _draw_pile(canvas, scene.view, face_up, pile, showing, Ink.CLOTH)
    canvas.text(scene.words.stock, pile.x + showing // 2, y, QUIET, Ink.CLOTH, showing)
    canvas.text(scene.words.trumps, pile.centre + showing, y, Style(27, Ink.GOLD), Ink.CLOTH, pile.width)


def _draw_pile(canvas: Canvas, view: View, face_up: Card, pile: Box, showing: int, on: int) -> None:
    """The stock, of which `showing` pixels show from under the face-up card, with its count."""
    draw_backs(canvas, min((view.stock + 6) // 8 + 1, showing // 16), pile, 3, on)
    draw_card(canvas, face_up, pile._replace(x=pile.x + showing), on)
    x, radius = pile.x + showing // 2 - 2, min(29, showing // 2)
    canvas.disc(x, pile.middle, radius, Ink.DARK, Ink.DARK)
    canvas.disc(x, pile.middle, radius - 2, Ink.PAPER, Ink.DARK)
    canvas.text(str(view.stock), x, pile.middle, Style(radius + 6, Ink.DARK), Ink.PAPER, 2 * radius - 8)


def _draw_suit(canvas: Canvas, view: View, x: int, y: int, radius: int, on: int) -> None:
    """The emblem in a gold ring, or a question mark during the auction."""
    canvas.disc(x, y, radius, Ink.GOLD, on)
    if view.trumps:
        draw_emblem(canvas, view.trumps, x, y, radius - 4, Ink.GOLD)
    else:
        canvas.disc(x, y, radius - 4, on, Ink.GOLD)
        canvas.text("?", x, y, Style(radius * 4 // 3, Ink.GOLD), on, radius)


def _still_held(view: View) -> Card | None:
    """The card that the dealer turned up and kept, until they play it."""
    played = view.turned in view.trick or any(view.turned in trick.cards for trick in view.tricks)
    return None if view.rules.has_stock or played else view.turned
