"""Small finished pieces of picture, and the bounded cache that keeps them."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from PIL import Image

_BOOKKEEPING = 1500  # bytes that a tile costs beside its pixels


class Tile(NamedTuple):
    pixels: Image.Image  # mode L, holding palette indices
    mask: Image.Image | None = None  # mode 1; None for an opaque tile

    @property
    def weight(self) -> int:
        width, height = self.pixels.size
        return (width + 8) * height * (1 if self.mask is None else 2) + _BOOKKEEPING


class TileCache:
    """Keeps the most recently used tiles, up to a number of bytes."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._tiles: OrderedDict[Hashable, Tile] = OrderedDict()
        self.weight = 0

    def get(self, key: Hashable, make: Callable[[], Tile]) -> Tile:
        tile = self._tiles.get(key)
        if tile is not None:
            self._tiles.move_to_end(key)
            return tile
        tile = self._tiles[key] = make()
        self.weight += tile.weight
        while self.weight > self._limit:
            self.weight -= self._tiles.popitem(last=False)[1].weight
        return tile
