from math import dist

import numpy as np
import pytest
from PIL import Image

from render.canvas import Canvas, Kit
from render.palette import DIMMED, Ink, colours, ramp
from render.pictures.common import draw_crown
from render.scenes import Cloth
from render.tiles import Tile, TileCache


def tile():
    return Tile(np.zeros((40, 100), np.uint8))


def test_the_cache_stays_in_bounds_and_keeps_what_is_in_use():
    cache = TileCache(10 * tile().weight)
    kept, dropped = cache.get("kept", tile), cache.get("dropped", tile)
    for name in range(100):
        cache.get(name, tile)
        assert cache.get("kept", tile) is kept
        assert cache.weight <= 10 * kept.weight
    assert cache.get("dropped", tile) is not dropped


def test_every_room_has_a_full_palette_with_smooth_edges():
    for cloth in Cloth:
        palette = colours(cloth)
        assert len(palette) == 3 * 256
        for on in (Ink.CLOTH, Ink.WELL, Ink.PANEL):
            paper, under = (palette[3 * ink : 3 * ink + 3] for ink in (Ink.PAPER, on))
            for coverage, index in enumerate(ramp(Ink.PAPER, on)):
                blend = [u + (p - u) * coverage / 255 for p, u in zip(paper, under, strict=True)]
                assert dist(blend, palette[3 * index : 3 * index + 3]) < 50


def test_dimming_darkens_by_about_a_quarter_and_keeps_the_colour():
    palette = colours(Cloth.PASSPORT)
    red, green, _ = palette[3 * DIMMED[Ink.RED] :][:3]
    assert 0.7 < red / palette[3 * Ink.RED] < 0.8
    assert red > 3 * green


@pytest.mark.parametrize("x", [-9, -2, 0, 3, 6, 20])
@pytest.mark.parametrize("y", [-9, -1, 2, 5, 20])
def test_a_tile_is_pasted_and_cut_off_as_pillow_does_it(x, y):
    pixels = np.arange(12, dtype=np.uint8).reshape(3, 4)
    for shows in (None, pixels % 3 > 0):
        ours, theirs = np.full((7, 8), 99, np.uint8), Image.new("L", (8, 7), 99)
        Tile(pixels, shows).paste(ours, x, y)
        theirs.paste(Image.fromarray(pixels), (x, y), None if shows is None else Image.fromarray(shows))
        assert ours.tobytes() == theirs.tobytes()


def test_a_stamp_leaves_the_pixels_of_its_strokes():
    kit = Kit()
    stamped, stroked = (Canvas.blank(kit, 90, 60, Ink.CLOTH) for _ in range(2))
    for x, radius in ((5, 20), (50, 20), (70, 12)):
        draw_crown(stamped, x, 30, radius=radius)
        draw_crown.__wrapped__(stroked, x, 30, radius=radius)
    assert np.array_equal(stamped.rows, stroked.rows)
