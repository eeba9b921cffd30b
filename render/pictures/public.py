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
    2: _Plan(650, ((285, 508, 230), (285, 122, 230)), ((411, 264), (263, 244)), (52, 110), (548, 256)),
    3: _Plan(
        690,
        ((295, 548, 210), (500, 124, 210), (90, 124, 210)),
        ((335, 304), (540, 244), (130, 244)),
        (60, 520),
        (520, 462),
    ),
    4: _Plan(
        800,
        ((295, 660, 210), (510, 556, 210), (295, 116, 210), (80, 556, 210)),
        ((335, 430), (550, 314), (335, 218), (120, 314)),
        (56, 136),
        (524, 110),
    ),
}
_BACK, _BACK_STEP, _BACKS_SHOW = 44, 13, 20


def draw(studio: Studio, scene: TableScene) -> Canvas:
    view, words = scene.view, scene.words
    plan = _PLANS[view.players]
    canvas = with_table(
        studio, plan.height, Box(6, play.HEADER, WIDTH - 12, plan.height - play.HEADER - 6), 96
    )
    play.draw_header(canvas, scene)
    play.draw_trumps(canvas, view.trumps, words.trumps, words.suit, Box(*plan.trumps, 220, 84), Ink.CLOTH)
    play.draw_last_trick(
        canvas, scene, Box(*plan.last_trick, 236 if view.players > 2 else 212, 190), Ink.CLOTH
    )
    if view.face_up:
        play.draw_stock(canvas, scene, view.face_up, 48, 262, MEDIUM)

    for seat, (x, y, width) in enumerate(plan.plates):
        plate = Box(x, y, width, play.PLATE_HEIGHT)
        held = view.counts[seat]
        left = plate.centre - (_BACK + _BACK_STEP * (held - 1)) // 2
        draw_backs(canvas, held, card_box(left, y - _BACKS_SHOW, _BACK), _BACK_STEP, Ink.CLOTH)
        play.draw_plate(canvas, scene, seat, plate)
        play.draw_place(canvas, scene, seat, card_box(*plan.cards[seat], LARGE))
    for seat, (x, y, width) in enumerate(plan.plates):
        play.draw_known(canvas, view, seat, x + width // 2, y + play.PLATE_HEIGHT + 11, width)
    return canvas
