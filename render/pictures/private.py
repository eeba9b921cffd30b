"""A player's own screen: the trick in the order of play, and under it the hand, laid out like its buttons."""

from engine.view import View
from render.canvas import Box, Canvas, Studio
from render.cards import LARGE, MEDIUM, Look, card_box, draw_card
from render.palette import Ink
from render.pictures import play
from render.pictures.furniture import WIDTH, with_table
from render.scenes import TableScene, cards_per_row

_HEIGHT = WIDTH
_GAP = 14


def draw(studio: Studio, scene: TableScene) -> Canvas:
    canvas = _three_rows(studio, scene) if scene.view.players == 3 else _two_rows(studio, scene)
    play.draw_header(canvas, scene)
    return canvas


def _two_rows(studio: Studio, scene: TableScene) -> Canvas:
    view, words = scene.view, scene.words
    canvas = with_table(studio, _HEIGHT, Box(4, play.HEADER, WIDTH - 8, 302), 24)
    step = 137 if view.players == 4 else 174 if view.face_up else 220
    left = 16 if view.players == 4 or view.face_up else 70
    for order, seat in reversed(list(enumerate(_in_order_of_play(view)))):
        plate = Box(left + order * step, 246, step - 5, play.PLATE_HEIGHT)
        play.draw_plate(canvas, scene, seat, plate)
        play.draw_known(canvas, view, seat, plate.centre, plate.bottom + 17, plate.width)
        play.draw_place(canvas, scene, seat, card_box(plate.centre - MEDIUM // 2, 76, MEDIUM))
    if view.face_up:
        play.draw_stock(canvas, scene, view.face_up, 376, 88, MEDIUM)
    play.draw_trumps(canvas, view.trumps, words.trumps, words.suit, Box(574, 76, 206, 76), Ink.CLOTH)
    play.draw_last_trick(canvas, scene, Box(566, 160, 218, 180), Ink.CLOTH)
    _draw_hand(canvas, view, WIDTH // 2, 372, LARGE, 20)
    return canvas


def _three_rows(studio: Studio, scene: TableScene) -> Canvas:
    """Twelve cards are tall and narrow, so trumps and the last trick move beside them."""
    view, words = scene.view, scene.words
    canvas = with_table(studio, _HEIGHT, Box(4, play.HEADER, WIDTH - 8, 206), 24)
    for order, seat in enumerate(_in_order_of_play(view)):
        card = card_box(22 + order * 256, 80, MEDIUM)
        plate = Box(card.right + 9, 114, 133, play.PLATE_HEIGHT)
        play.draw_plate(canvas, scene, seat, plate)
        play.draw_known(canvas, view, seat, plate.centre, plate.bottom + 22, plate.width)
        play.draw_place(canvas, scene, seat, card)
    side = Box(520, 278, 268, 511)
    canvas.rounded(side, 20, Ink.WELL, Ink.PANEL)
    play.draw_trumps(canvas, view.trumps, words.trumps, words.suit, Box(536, 340, 240, 96), Ink.WELL)
    canvas.sign("flourish", side.centre, 490, 48, Ink.STITCH, Ink.WELL)
    play.draw_last_trick(canvas, scene, Box(side.x + 10, 536, side.width - 20, 190), Ink.WELL)
    _draw_hand(canvas, view, 260, 278, MEDIUM, 20)
    return canvas


def _in_order_of_play(view: View) -> list[int]:
    return [(view.leader + order) % view.players for order in range(view.players)]


def _draw_hand(canvas: Canvas, view: View, centre: int, top: int, width: int, gap: int) -> None:
    slots = view.slots
    across = cards_per_row(len(slots))
    left = centre - (across * (width + gap) - gap) // 2
    for place, card in enumerate(slots):
        row, column = divmod(place, across)
        box = card_box(left + column * (width + gap), top, width)
        box = box._replace(y=top + row * (box.height + _GAP))
        if card is None:
            canvas.rounded(box, 10, Ink.WELL, Ink.PANEL)
            canvas.rounded(box.inset(2), 8, Ink.PANEL, Ink.WELL)
        elif not view.legal:
            draw_card(canvas, card, box, Ink.PANEL)
        else:
            draw_card(canvas, card, box, Ink.PANEL, Look.RINGED if card in view.legal else Look.DIMMED)
