"""Small drawings of several strokes that come again and again, kept as one tile each."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

import numpy as np

from render.canvas import Canvas
from render.tiles import Tile

P = ParamSpec("P")
Drawing = Callable[Concatenate[Canvas, int, int, P], None]

_REACH = 330  # from its x and y


def stamp(draw: Drawing[P]) -> Drawing[P]:
    """Cache a `draw(canvas, x, y, ...)` as a tile. Its other arguments must take few values: no names."""

    @wraps(draw)
    def stamped(canvas: Canvas, x: int, y: int, /, *details: P.args, **named: P.kwargs) -> None:
        def make() -> Tile:
            # What comes out the same on two different grounds is what was drawn.
            one, other = (Canvas.blank(canvas.kit, 2 * _REACH, 2 * _REACH, ink) for ink in (0, 1))
            for ground in (one, other):
                draw(ground, _REACH, _REACH, *details, **named)
            drawn = one.pixels == other.pixels
            rows, columns = np.flatnonzero(drawn.any(axis=1)), np.flatnonzero(drawn.any(axis=0))
            used = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            return Tile(one.pixels[used], drawn[used], int(columns[0]) - _REACH, int(rows[0]) - _REACH)

        canvas.piece((draw, details, *named.items()), make, x, y)

    return stamped
