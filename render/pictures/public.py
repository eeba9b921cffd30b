"""The public table, seen from seat 0. Seats rise anticlockwise."""

from typing import NamedTuple

from render.canvas import Box, Canvas, Kit
from render.cards import LARGE, MEDIUM, card_box, draw_backs
from render.palette import Ink
from render.pictures import play, seats, trumps
from render.pictures.common import WIDTH, with_table
from render.scenes import TableScene

_Point = tuple[int, int]


class _Plan(NamedTuple):
    height: int
    plates: tuple[tuple[int, int, int], ...]  # left, top and width, by seat
    cards: tuple[_Point, ...]
    trumps: _Point
    stock: _Point
    last_trick: _Point


_PLANS = {
    2: _Plan(
        680, ((280, 524, 240), (280, 118, 240)), ((411, 280), (263, 260)), (50, 112), (48, 278), (562, 300)
    ),
    3: _Plan(
        720,
        ((285, 558, 230), (480, 120, 250), (70, 120, 250)),
        ((335, 314), (540, 258), (130, 258)),
        (54, 516),
        (66, 476),
        (548, 490),
    ),
    4: _Plan(
        800,
        ((275, 664, 250), (500, 548, 250), (285, 100, 230), (50, 548, 250)),
        ((335, 438), (560, 318), (335, 228), (110, 318)),
        (52, 136),
        (72, 98),
        (544, 92),
    ),
}
_PLATE_HEIGHT = 86
_BACK, _BACK_STEP, _BACKS_SHOW = 44, 13, 18


def draw(kit: Kit, scene: TableScene) -> Canvas:
    view = scene.view
    plan = _PLANS[view.players]
    canvas = with_table(kit, plan.height, Box(6, play.HEADER, WIDTH - 12, plan.height - play.HEADER - 6), 96)
    play.draw_header(canvas, scene)
    if view.players == 2 or not view.face_up:  # else the stock lies there, and shows them
        trumps.draw_line(canvas, scene, Box(*plan.trumps, 220, 84))
    play.draw_last_trick(canvas, scene, Box(*plan.last_trick, 206, 190))
    if view.face_up:
        trumps.draw_stock(canvas, scene, view.face_up, card_box(*plan.stock, MEDIUM))

    for seat, (x, y, width) in enumerate(plan.plates):
        plate = Box(x, y, width, _PLATE_HEIGHT)
        held = view.counts[seat]
        left = plate.centre - (_BACK + _BACK_STEP * (held - 1)) // 2
        draw_backs(canvas, held, card_box(left, y - _BACKS_SHOW, _BACK), _BACK_STEP, Ink.CLOTH)
        seats.draw_plate(canvas, scene, seat, plate)
        play.draw_place(canvas, scene, seat, card_box(*plan.cards[seat], LARGE))
    for seat, (x, y, width) in enumerate(plan.plates):
        tags = Box(x, y + _PLATE_HEIGHT - 3, width, 39)
        if seat == 0 and view.players == 4:  # the rail leaves no room under this plate
            tags = Box(x + width + 6, y + 24, 176, 39)
        if not seats.draw_songs(canvas, view, seat, tags):
            seats.draw_role(canvas, scene, seat, tags.centre, tags.middle, tags.width)
        seats.draw_said(canvas, scene, seat, x + width // 2, y - 16, width)
    return canvas
