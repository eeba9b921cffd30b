"""A player's own screen: the trick in the order of play, and under it their cards, whole and large."""

from engine.cards import Card
from engine.view import View
from render.canvas import Box, Canvas, Kit, Style
from render.cards import LARGE, MEDIUM, Look, card_box, draw_card
from render.deck import height_of
from render.palette import Ink
from render.pictures import play, seats, trumps
from render.pictures.common import WIDTH, draw_tag, with_table
from render.scenes import TableScene, slots_of
from render.stamps import stamp

_TABLE = Box(4, play.HEADER, WIDTH - 8, 282)
_CARDS_TOP, _PLATES_TOP = _TABLE.y + 14, _TABLE.y + 180
_LAST_TRICK = Box(_TABLE.x + 5, _TABLE.bottom - 42, _TABLE.width - 10, 37)
_HAND_TOP = _TABLE.bottom + 14
_ROW_GAP = 16

# By the number of cards dealt: how many lie in a row, their width, and the gap between them.
_HANDS = {3: (3, 208, 36), 6: (3, 144, 44), 8: (4, 144, 36), 10: (5, LARGE, 24), 12: (6, 118, 13)}
# By the number of players: the width of the column for trumps, and of each seat's.
_COLUMNS = {2: (250, 260), 3: (190, 198), 4: (174, 152)}


def draw(kit: Kit, scene: TableScene) -> Canvas:
    canvas = with_table(kit, height_for(scene.view), _TABLE, 24)
    play.draw_header(canvas, scene)
    _draw_table(canvas, scene)
    _draw_hand(canvas, scene)
    return canvas


def height_for(view: View) -> int:
    foot = 7 if view.rules.hand_size == 10 else 12  # ten cards' buttons leave a phone no more room
    return slot_boxes(view)[-1].bottom + foot


def slot_boxes(view: View) -> list[Box]:
    """Where each of `slots_of(view)` lies."""
    count = view.rules.hand_size
    across, width, gap = _HANDS[count]
    left = (WIDTH - across * (width + gap) + gap) // 2
    down = height_of(width) + _ROW_GAP
    return [
        card_box(left + place % across * (width + gap), _HAND_TOP + place // across * down, width)
        for place in range(count)
    ]


def _draw_table(canvas: Canvas, scene: TableScene) -> None:
    """A column for trumps, then one for each seat: its card, its plate, and its card of the last trick."""
    view = scene.view
    first, step = _COLUMNS[view.players]
    width = min(step - 8, 200)
    heading = Box(_TABLE.x + 12, _TABLE.y + 12, first - 16, _LAST_TRICK.y - _TABLE.y - 15)
    trumps.draw_panel(canvas, scene, heading)
    if view.tricks:
        canvas.rounded(_LAST_TRICK, 18, Ink.WELL, Ink.CLOTH)
        label = scene.words.last_trick
        canvas.text(label, heading.centre, _LAST_TRICK.middle, play.LABEL, Ink.WELL, heading.width - 8)
    for order in range(view.players):
        seat = (view.leader + order) % view.players
        plate = Box(_LAST_TRICK.x + first + order * step + (step - 6 - width) // 2, _PLATES_TOP, width, 57)
        card = card_box(plate.centre - MEDIUM // 2 - 7 * (view.players == 4), _CARDS_TOP, MEDIUM)
        play.draw_place(canvas, scene, seat, card)
        seats.draw_beside_card(canvas, scene, seat, card)
        seats.draw_small_plate(canvas, scene, seat, plate)
        if view.tricks:
            play.draw_last_card(canvas, view, seat, plate.centre, _LAST_TRICK.middle)


def _draw_hand(canvas: Canvas, scene: TableScene) -> None:
    view = scene.view
    playable = [action for action in view.legal if isinstance(action, Card)]
    slots = list(zip(slots_of(view), slot_boxes(view), strict=True))
    for card, box in slots:
        if card is None:
            _draw_empty_slot(canvas, box.x, box.y, box.width)
            continue
        marked = card in playable or (card == scene.chosen and not playable)
        look = Look.RINGED if marked else Look.DIMMED if playable else Look.PLAIN
        draw_card(canvas, card, box, Ink.PANEL, look)
    # Badges sit on a card's edge, clear of its figure. They come last, since they reach past it.
    for card, box in slots:
        if card and scene.words.worth and (points := view.rules.points(card)):
            worth = f"{points} {scene.words.worth}"
            draw_tag(canvas, box.right - 38, box.y - 5, worth, Style(21, Ink.GOLD), Ink.DARK, 90, 24)
        if card and card == scene.chosen and not playable:
            canvas.disc(box.right - 4, box.bottom - 12, 19, Ink.GREEN, Ink.GOLD)
            canvas.sign("tick", box.right - 4, box.bottom - 12, 24, Ink.PAPER, Ink.GREEN)


@stamp
def _draw_empty_slot(canvas: Canvas, x: int, y: int, width: int) -> None:
    box = card_box(x, y, width)
    canvas.rounded(box, 10, Ink.WELL, Ink.PANEL)
    canvas.rounded(box.inset(2), 8, Ink.PANEL, Ink.WELL)
