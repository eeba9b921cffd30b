"""A player's own screen: the trick in the order of play, and under it the hand, laid out like its buttons."""

from typing import NamedTuple

from engine.cards import Card
from engine.view import View
from render.canvas import Box, Canvas, Kit, Style
from render.cards import LARGE, MEDIUM, Look, card_box, draw_card
from render.deck import height_of
from render.palette import Ink
from render.pictures import play, seats
from render.pictures.furniture import WIDTH, draw_tag, with_table
from render.scenes import TableScene, cards_per_row, slots_of
from render.stamps import stamp

_TOP = 306  # of the hand


class _HandPlan(NamedTuple):
    height: int
    card: int  # its width
    top: int
    step: int  # from row to row
    side: int  # where the panel beside the hand begins


# By rows of cards. Three overlap a little, so that the message fits a phone.
_PLANS = {
    1: _HandPlan(690, 168, _TOP + 56, 0, 580),
    2: _HandPlan(730, LARGE, _TOP, 214, 580),
    3: _HandPlan(756, MEDIUM, _TOP, 141, 504),
}


def draw(kit: Kit, scene: TableScene) -> Canvas:
    canvas = with_table(kit, height_for(scene.view), Box(4, play.HEADER, WIDTH - 8, 228), 24)
    play.draw_header(canvas, scene)
    _draw_trick(canvas, scene)
    _draw_side(canvas, scene)
    _draw_hand(canvas, scene)
    return canvas


def _plan(view: View) -> _HandPlan:
    count = view.rules.hand_size
    return _PLANS[-(-count // cards_per_row(count))]


def height_for(view: View) -> int:
    return _plan(view).height


def slot_boxes(view: View) -> list[Box]:
    """The part of each of the view's slots that no other covers."""
    plan, count = _plan(view), view.rules.hand_size
    across, whole = cards_per_row(count), height_of(plan.card)
    pitch = min((plan.side - 12) // across, plan.card + 36)
    left = (plan.side - pitch * (across - 1) - plan.card) // 2
    return [
        Box(
            left + place % across * pitch,
            plan.top + place // across * plan.step,
            plan.card,
            min(whole, plan.step) if place + across < count else whole,
        )
        for place in range(count)
    ]


def _draw_trick(canvas: Canvas, scene: TableScene) -> None:
    view = scene.view
    pitch, width = {2: (330, 230), 3: (256, 230), 4: (194, 187)}[view.players]
    left = (WIDTH - pitch * (view.players - 1) - width) // 2
    for order in range(view.players):
        seat, card = (view.leader + order) % view.players, card_box(left + order * pitch + 3, 72, MEDIUM)
        strip = Box(card.x - 3, card.bottom + 6, width, 37)
        play.draw_place(canvas, scene, seat, card)
        column = Box(card.right + 8, card.y, strip.right - card.right - 8, card.height)
        seats.draw_figures(canvas, scene, seat, column)
        seats.draw_name_strip(canvas, scene, seat, strip)
        seats.draw_role(canvas, scene, seat, strip.centre, strip.bottom + 11, width)
        seats.draw_said(canvas, scene, seat, strip.centre, strip.y - 26, width)


def _draw_side(canvas: Canvas, scene: TableScene) -> None:
    """The stock or the trumps, and the last trick."""
    view = scene.view
    plan = _plan(view)
    side = Box(plan.side, _TOP, WIDTH - 6 - plan.side, plan.height - _TOP - 8)
    canvas.rounded(side, 18, Ink.WELL, Ink.PANEL)
    if view.face_up:
        play.draw_stock(canvas, scene, view.face_up, card_box(side.x + 13, side.y + 12, MEDIUM), Ink.WELL)
    else:
        margin, height = (8, 62) if side.width < 250 else (22, 96)
        trumps = Box(side.x + margin, side.y + 80 - height // 2, side.width - 2 * margin, height)
        play.draw_trumps(canvas, scene, trumps, Ink.WELL)
        canvas.sign("flourish", side.centre, side.y + 194, 48, Ink.STITCH, Ink.WELL)
    top = side.y + (236 if side.height > 430 else 216)
    play.draw_last_trick(canvas, scene, Box(side.x + 2, top, side.width - 4, side.bottom - top), Ink.WELL)


def _draw_hand(canvas: Canvas, scene: TableScene) -> None:
    view = scene.view
    slots = list(zip(slots_of(view), slot_boxes(view), strict=True))
    for card, seen in slots:
        if card is None:
            _draw_empty_slot(canvas, seen.x, seen.y, seen.width)
    playable = [action for action in view.legal if isinstance(action, Card)]
    for card, seen in slots:
        if card is None:
            continue
        marked = card in playable or (card == scene.chosen and not playable)
        look = Look.RINGED if marked else Look.DIMMED if playable else Look.PLAIN
        draw_card(canvas, card, card_box(seen.x, seen.y, seen.width), Ink.PANEL, look)
        if scene.words.worth and (points := view.rules.points(card)):
            tag, style = f"{points} {scene.words.worth}", Style(seen.width // 8 + 9, Ink.GOLD)
            draw_tag(canvas, seen.centre, seen.bottom - 23, tag, style, Ink.DARK, seen.width)
        if marked and not playable:
            canvas.disc(seen.right - 22, seen.y + 22, 24, Ink.GREEN, Ink.PAPER)
            canvas.sign("tick", seen.right - 22, seen.y + 22, 28, Ink.PAPER, Ink.GREEN)


@stamp
def _draw_empty_slot(canvas: Canvas, x: int, y: int, width: int) -> None:
    box = card_box(x, y, width)
    canvas.rounded(box, 10, Ink.WELL, Ink.PANEL)
    canvas.rounded(box.inset(2), 8, Ink.PANEL, Ink.WELL)
