from math import dist

import numpy as np

from render.palette import DIMMED, Ink, colours, ramp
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
