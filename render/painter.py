"""Scenes in, PNG bytes out."""

from functools import cached_property
from importlib import import_module
from threading import Lock

from engine.cards import DECK
from render import png
from render.canvas import Canvas, Kit
from render.cards import LARGE, MEDIUM, card_box, draw_card
from render.deck import MASTER
from render.palette import Ink, colours
from render.pictures import lesson, private
from render.pictures.common import WIDTH
from render.scenes import Cloth, Scene, TableScene


class Painter:
    """Draws scenes. Keep one for the process: it caches what pictures are made of. Any thread may call it."""

    def __init__(self) -> None:
        self._lock = Lock()

    @cached_property
    def _kit(self) -> Kit:
        return Kit()

    def warm(self) -> None:
        """Rasterise the deck now, so that the first tables don't wait for it."""
        for card in (*DECK, None):
            with self._lock:
                scrap = Canvas.blank(self._kit, 1, 1)
                for width in (MASTER, LARGE, MEDIUM):
                    draw_card(scrap, card, card_box(0, 0, width), Ink.CLOTH)

    def paint(self, scene: Scene) -> bytes:
        with self._lock:
            canvas = import_module(f"render.pictures.{scene.picture}").draw(self._kit, scene)
        return _encode(canvas, getattr(scene, "cloth", Cloth.PASSPORT))

    def deck_sheet(self) -> bytes:
        """The forty cards and their back."""
        with self._lock:
            canvas = lesson.draw_deck(self._kit)
        return _encode(canvas, Cloth.PASSPORT)


def card_spots(scene: Scene) -> tuple[tuple[float, float, float, float], ...]:
    """Left, top, width and height of each slot of a private screen, as fractions of the picture."""
    if not isinstance(scene, TableScene) or scene.view.seat is None:
        return ()
    height = private.height_for(scene.view)
    return tuple(
        (box.x / WIDTH, box.y / height, box.width / WIDTH, box.height / height)
        for box in private.slot_boxes(scene.view)
    )


def _encode(canvas: Canvas, cloth: Cloth) -> bytes:
    # The canvas is this call's alone, so encoding needs no lock.
    return png.encode(canvas.rows, colours(cloth))
