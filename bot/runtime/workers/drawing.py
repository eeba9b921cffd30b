"""The drawing worker's jobs. Pillow and the deck are loaded only in the process that runs them."""

import gc
from functools import cache
from typing import TYPE_CHECKING

from render.scenes import Scene

if TYPE_CHECKING:
    from render.painter import Painter


@cache
def _painter() -> "Painter":
    from render.painter import Painter

    return Painter()


def warm() -> None:
    _painter().warm()
    gc.freeze()


def paint(scene: Scene) -> bytes:
    return _painter().paint(scene)
