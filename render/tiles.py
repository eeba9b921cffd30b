"""Small finished pieces of picture, and the bounded cache that keeps them."""

from collections.abc import Callable, Hashable

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]  # rows of palette indices, or of coverage from 0 to 255

_BOOKKEEPING = 700  # bytes that a tile costs beside its pixels


class Tile:
    """A finished piece of picture. Pasting is two passes over whole bytes, not a choice at each pixel."""

    __slots__ = ("gaps", "height", "left", "pixels", "top", "weight", "width")

    def __init__(
        self, pixels: Pixels, shows: NDArray[np.bool_] | None = None, left: int = 0, top: int = 0
    ) -> None:
        """`shows` masks the pixels, and `left` and `top` offset them from the point of pasting."""
        self.left, self.top = left, top
        self.height, self.width = len(pixels), int(pixels.shape[1])
        self.pixels = pixels if shows is None else pixels * shows
        self.gaps = None if shows is None else shows.view(np.uint8) - np.uint8(1)  # 255 in a gap, else 0
        self.weight = pixels.size * (1 if shows is None else 2) + _BOOKKEEPING

    def paste(self, onto: Pixels, x: int, y: int) -> None:
        """Paste the tile at x, y, cutting off what falls outside."""
        x, y = x + self.left, y + self.top
        pixels, gaps, under = self.pixels, self.gaps, onto[y : y + self.height, x : x + self.width]
        if x < 0 or y < 0 or under.shape != pixels.shape:
            under = area(onto, x, y, self.width, self.height)
            pixels = area(pixels, -x, -y, *onto.shape[::-1])
            gaps = None if gaps is None else area(gaps, -x, -y, *onto.shape[::-1])
        if gaps is None:
            under[...] = pixels
        else:
            under &= gaps
            under |= pixels


def area(pixels: Pixels, x: int, y: int, width: int, height: int) -> Pixels:
    """A view, not a copy, of as much of a rectangle as lies within the pixels."""
    return pixels[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]


class TileCache:
    """Keeps the most recently used tiles, up to a number of bytes."""

    def __init__(self, limit: int) -> None:
        self._tiles = LRUCache[Hashable, Tile](limit, getsizeof=lambda tile: tile.weight)

    @property
    def weight(self) -> float:
        return self._tiles.currsize

    def get(self, key: Hashable, make: Callable[[], Tile]) -> Tile:
        try:
            return self._tiles[key]
        except KeyError:
            tile = make()
        if tile.weight <= self._tiles.maxsize:
            self._tiles[key] = tile
        return tile
