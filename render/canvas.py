"""Drawing in palette indices. Edges are smooth because each call says what colour lies under it."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from render.deck import Deck
from render.lettering import Face, Lettering
from render.palette import Ink, art_palette, ramp
from render.tiles import Pixels, Tile, TileCache, area

Align = Literal["left", "centre", "right"]

_MEGABYTE = 2**20
_FINE = 4  # shapes are drawn this much larger, then reduced
_FAINT = 24  # coverage up to this leaves what is under it


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> int:
        return self.x + self.width // 2

    @property
    def middle(self) -> int:
        return self.y + self.height // 2

    def inset(self, by: int) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)


class Style(NamedTuple):
    size: int
    ink: int = Ink.PAPER
    face: Face = Face.BOLD


class Kit:
    """What canvases share: drawings, fonts and caches. For one thread at a time."""

    def __init__(self) -> None:
        self.deck = Deck()
        self.lettering = Lettering()
        # Apart, so that a stream of new names never pushes out a card.
        self.pieces = TileCache(36 * _MEGABYTE)
        self.labels = TileCache(16 * _MEGABYTE)
        self._art_palette = art_palette()

    def indexed(self, drawing: Image.Image) -> Pixels:
        """An RGB drawing in palette indices."""
        return np.asarray(drawing.quantize(palette=self._art_palette, dither=Image.Dither.NONE))


class Canvas:
    def __init__(self, kit: Kit, rows: Pixels) -> None:
        """Draw on `rows`. Each starts with a spare 0, as a PNG's rows do, so encoding copies nothing."""
        self.kit, self.rows, self.pixels = kit, rows, rows[:, 1:]

    @classmethod
    def blank(cls, kit: Kit, width: int, height: int, ink: int = Ink.PANEL) -> "Canvas":
        rows = np.full((height, 1 + width), ink, np.uint8)
        rows[:, 0] = 0
        return cls(kit, rows)

    def put(self, tile: Tile, x: int, y: int) -> None:
        tile.paste(self.pixels, x, y)

    def piece(self, key: Hashable, make: Callable[[], Tile], x: int, y: int) -> None:
        self.kit.pieces.get(key, make).paste(self.pixels, x, y)

    def fill(self, box: Box, ink: int) -> None:
        area(self.pixels, *box).fill(ink)

    def rounded(self, box: Box, radius: int, ink: int, on: int) -> None:
        x, y, width, height = box
        radius = min(radius, width // 2, height // 2)
        # Only the ends are cached, so that boxes of every width share them.
        for left, start in ((x, 0), (x + width - radius, radius)):
            key = ("end", start, radius, height, ink, on)
            self.piece(key, partial(_rounded_end, start, radius, height, ink, on), left, y)
        area(self.pixels, x + radius, y, width - 2 * radius, height).fill(ink)

    def disc(self, x: int, y: int, radius: int, ink: int, on: int) -> None:
        """A disc centred on x, y."""
        size = 2 * radius
        key = ("disc", radius, ink, on)
        self.piece(key, lambda: inked(rounded_mask(size, size, radius), ink, on), x - radius, y - radius)

    def sign(self, name: str, x: int, y: int, size: int, ink: int, on: int) -> None:
        """A sign from signs.svg, centred on x, y."""
        key = ("sign", name, size, ink, on)
        self.piece(key, lambda: inked(self.kit.deck.sign(name, size), ink, on), x - size // 2, y - size // 2)

    def label(self, text: str, style: Style, on: int, room: int) -> Tile:
        """One line of text, no wider than `room`."""

        def make() -> Tile:
            lettering = self.kit.lettering
            fitted, size = lettering.fit(text, style.face, style.size, room)
            return inked(lettering.mask(fitted, style.face, size, style.size * 4 // 3), style.ink, on)

        return self.kit.labels.get((text, style, on, room), make)

    def text(
        self, text: str, x: int, y: int, style: Style, on: int, room: int, align: Align = "centre"
    ) -> int:
        """Write one line with its middle at y, and return its width."""
        tile = self.label(text, style, on, room)
        width, height = tile.width, tile.height
        self.put(tile, x - {"left": 0, "centre": width // 2, "right": width}[align], y - height // 2)
        return width

    def paragraph(self, text: str, box: Box, style: Style, on: int) -> None:
        """Write text centred in the box, on as many lines as it has room for."""
        step = style.size * 6 // 5
        lines = self.kit.lettering.wrap(text, style.face, style.size, box.width, max(1, box.height // step))
        top = box.middle - step * (len(lines) - 1) // 2
        for number, line in enumerate(lines):
            self.text(line, box.centre, top + number * step, style, on, box.width)

    def cut_out(self, on: int) -> Tile:
        """The canvas as a tile through which whatever is under `on` shows."""
        return Tile(self.pixels, self.pixels != on)


def inked(coverage: Image.Image | Pixels, ink: int, on: int) -> Tile:
    levels = np.asarray(coverage)
    return Tile(translated(levels, ramp(ink, on)), levels > _FAINT)


def translated(pixels: Pixels, table: bytes) -> Pixels:
    return np.frombuffer(pixels.tobytes().translate(table), np.uint8).reshape(pixels.shape)


def rounded_mask(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (width * _FINE, height * _FINE))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * _FINE, 255)
    return mask.reduce(_FINE)


def _rounded_end(start: int, radius: int, height: int, ink: int, on: int) -> Tile:
    return inked(rounded_mask(2 * radius, height, radius).crop((start, 0, start + radius, height)), ink, on)
