"""A player's own screen: the trick in the order of play, and under it the hand, laid out like its buttons."""

from engine.view import View
from render.canvas import Box, Canvas, Studio
from render.cards import LARGE, MEDIUM, Look, card_box, draw_card
from render.deck import height_of
from render.palette import Ink
from render.pictures import play
from render.pictures.furniture import WIDTH, with_table
from render.scenes import TableScene, cards_per_row

HEIGHT = WIDTH
_ACROSS, _DOWN = 20, 14  # the gaps between cards


def draw(studio: Studio, scene: TableScene) -> Canvas:
    canvas = _three_rows(studio, scene) if scene.view.players == 3 else _two_rows(studio, scene)
    play.draw_header(canvas, scene)
    _draw_hand(canvas, scene.view)
    return canvas


def slot_boxes(view: View) -> list[Box]:
    """Where each of the view's slots lies."""
    centre, top, width = (260, 278, MEDIUM) if view.players == 3 else (WIDTH // 2, 372, LARGE)
    count = len(view.slots)
    across = cards_per_row(count)
    left = centre - (across * (width + _ACROSS) - _ACROSS) // 2
    return [
        card_box(
            left + place % across * (width + _ACROSS),
            top + place // across * (height_of(width) + _DOWN),
            width,
        )
        for place in range(count)
    ]


def _two_rows(studio: Studio, scene: TableScene) -> Canvas:
    view = scene.view
    canvas = with_table(studio, HEIGHT, Box(4, play.HEADER, WIDTH - 8, 302), 24)
    step = 137 if view.players == 4 else 174 if view.face_up else 220
    left = 16 if view.players == 4 or view.face_up else 70
    for order, seat in reversed(list(enumerate(_in_order_of_play(view)))):
        plate = Box(left + order * step, 245, step - 5, play.PLATE_HEIGHT)
        play.draw_plate(canvas, scene, seat, plate)
        play.draw_tags(canvas, scene, seat, plate)
        play.draw_place(canvas, scene, seat, card_box(plate.centre - MEDIUM // 2, 76, MEDIUM))
    if view.face_up:
        play.draw_stock(canvas, scene, view.face_up, 376, 88, MEDIUM)
    play.draw_trumps(canvas, scene, Box(574, 74, 206, 76), Ink.CLOTH)
    top = 160 if view.mode.has_stock else 194  # under the line that says who holds the turned card
    play.draw_last_trick(canvas, scene, Box(566, top, 218, 340 - top), Ink.CLOTH)
    return canvas


def _three_rows(studio: Studio, scene: TableScene) -> Canvas:
    """Twelve cards are tall and narrow, so trumps and the last trick move beside them."""
    view = scene.view
    canvas = with_table(studio, HEIGHT, Box(4, play.HEADER, WIDTH - 8, 206), 24)
    for order, seat in enumerate(_in_order_of_play(view)):
        card = card_box(20 + order * 260, 80, MEDIUM)
        plate = Box(card.right + 9, 116, 129, play.PLATE_HEIGHT)
        if order:  # a rail between seats ties each plate to the card on its left
            canvas.fill(Box(card.x - 13, play.HEADER + 4, 5, 198), Ink.RAIL)
        play.draw_plate(canvas, scene, seat, plate)
        play.draw_tags(canvas, scene, seat, plate)
        play.draw_place(canvas, scene, seat, card)
    side = Box(520, 278, 268, 511)
    canvas.rounded(side, 20, Ink.WELL, Ink.PANEL)
    play.draw_trumps(canvas, scene, Box(536, 320, 240, 96), Ink.WELL)
    canvas.sign("flourish", side.centre, 490, 48, Ink.STITCH, Ink.WELL)
    play.draw_last_trick(canvas, scene, Box(side.x + 10, 536, side.width - 20, 190), Ink.WELL)
    return canvas


def _in_order_of_play(view: View) -> list[int]:
    return [(view.leader + order) % view.players for order in range(view.players)]


def _draw_hand(canvas: Canvas, view: View) -> None:
    for card, box in zip(view.slots, slot_boxes(view), strict=True):
        if card is None:
            canvas.rounded(box, 10, Ink.WELL, Ink.PANEL)
            canvas.rounded(box.inset(2), 8, Ink.PANEL, Ink.WELL)
        elif not view.legal:
            draw_card(canvas, card, box, Ink.PANEL)
        else:
            draw_card(canvas, card, box, Ink.PANEL, Look.RINGED if card in view.legal else Look.DIMMED)
