"""The public table, seen from seat 0. Seats rise anticlockwise."""

from typing import NamedTuple

from render.canvas import Box, Canvas, Studio
from render.cards import LARGE, MEDIUM, card_box, draw_backs
from render.palette import Ink
from render.pictures import play
from render.pictures.furniture import WIDTH, with_table
from render.scenes import TableScene

_Point = tuple[int, int]


class _Plan(NamedTuple):
    height: int
    plates: tuple[tuple[int, int, int], ...]  # left, top and width, by seat
    cards: tuple[_Point, ...]
    trumps: _Point
    last_trick: _Point


_PLANS = {
    2: _Plan(640, ((280, 512, 240), (280, 118, 240)), ((407, 258), (263, 236)), (50, 108), (530, 250)),
    3: _Plan(
        680,
        ((295, 552, 210), (578, 166, 184), (38, 166, 184)),
        ((335, 314), (430, 100), (240, 100)),
        (62, 454),
        (516, 364),
    ),
    4: _Plan(
        800,
        ((295, 680, 210), (612, 402, 180), (295, 96, 210), (8, 402, 180)),
        ((335, 436), (475, 326), (335, 220), (195, 326)),
        (54, 128),
        (524, 104),
    ),
}
_BACK, _BACK_STEP, _BACKS_SHOW = 40, 11, 26


def draw(studio: Studio, scene: TableScene) -> Canvas:
    view, words = scene.view, scene.words
    plan = _PLANS[view.players]
    canvas = with_table(
        studio, plan.height, Box(6, play.HEADER, WIDTH - 12, plan.height - play.HEADER - 6), 96
    )
    play.draw_header(canvas, scene)
    play.draw_trumps(canvas, view.trumps, words.trumps, words.suit, Box(*plan.trumps, 220, 84), Ink.CLOTH)
    play.draw_last_trick(canvas, scene, Box(*plan.last_trick, 236, 190), Ink.CLOTH)
    if view.face_up:
        play.draw_stock(canvas, scene, view.face_up, 52, 256, MEDIUM)

    for seat, (x, y, width) in enumerate(plan.plates):
        plate = Box(x, y, width, play.PLATE_HEIGHT)
        held = view.counts[seat]
        left = plate.centre - (_BACK + _BACK_STEP * (held - 1)) // 2
        draw_backs(canvas, held, card_box(left, y - _BACKS_SHOW, _BACK), _BACK_STEP, Ink.CLOTH)
        play.draw_plate(canvas, scene, seat, plate)
        play.draw_known(canvas, view, seat, plate.centre, plate.bottom + 18, width)
    # From right to left, so that no card covers the crown on its neighbour.
    for seat in sorted(range(view.players), key=lambda seat: -plan.cards[seat][0]):
        play.draw_place(canvas, scene, seat, card_box(*plan.cards[seat], LARGE))
    return canvas
