"""Scenes in, PNG bytes out."""

from functools import cached_property
from threading import Lock
from typing import assert_never

from engine.cards import DECK
from render import png
from render.canvas import Canvas, Studio
from render.cards import LARGE, MEDIUM, card_box, draw_card
from render.palette import Ink, colours
from render.pictures import leaderboard, lesson, lobby, private, profile, public, review, sums
from render.pictures.furniture import WIDTH
from render.scenes import (
    Cloth,
    LessonScene,
    LobbyScene,
    ProfileScene,
    ReviewScene,
    Scene,
    SumScene,
    TableScene,
    TopScene,
)


class Painter:
    """Draws scenes. Keep one for the process: it caches what pictures are made of. Any thread may call it."""

    def __init__(self) -> None:
        self._lock = Lock()

    @cached_property
    def _studio(self) -> Studio:
        return Studio()

    def warm(self) -> None:
        """Rasterises the deck now, so that the first tables don't wait for it."""
        for card in (*DECK, None):
            with self._lock:
                scrap = Canvas.blank(self._studio, 1, 1)
                for width in (LARGE, MEDIUM):
                    draw_card(scrap, card, card_box(0, 0, width), Ink.CLOTH)

    def paint(self, scene: Scene) -> bytes:
        with self._lock:
            canvas = _draw(self._studio, scene)
        return _encode(canvas, Cloth.PASSPORT if isinstance(scene, TopScene | LessonScene) else scene.cloth)

    def deck_sheet(self) -> bytes:
        """The forty cards and their back."""
        with self._lock:
            canvas = lesson.draw_deck(self._studio)
        return _encode(canvas, Cloth.PASSPORT)


def card_spots(scene: Scene) -> tuple[tuple[float, float, float, float], ...]:
    """Left, top, width and height of each slot of a private screen, as fractions of the picture."""
    if not isinstance(scene, TableScene) or scene.view.seat is None:
        return ()
    return tuple(
        (box.x / WIDTH, box.y / private.HEIGHT, box.width / WIDTH, box.height / private.HEIGHT)
        for box in private.slot_boxes(scene.view)
    )


def _draw(studio: Studio, scene: Scene) -> Canvas:
    match scene:
        case TableScene():
            return public.draw(studio, scene) if scene.view.seat is None else private.draw(studio, scene)
        case LobbyScene():
            return lobby.draw(studio, scene)
        case SumScene():
            return sums.draw(studio, scene)
        case TopScene():
            return leaderboard.draw(studio, scene)
        case ProfileScene():
            return profile.draw(studio, scene)
        case ReviewScene():
            return review.draw(studio, scene)
        case LessonScene():
            return lesson.draw(studio, scene)
        case _:
            assert_never(scene)


def _encode(canvas: Canvas, cloth: Cloth) -> bytes:
    # The canvas is this call's alone, so encoding needs no lock.
    return png.encode(canvas.pixels, colours(cloth))
