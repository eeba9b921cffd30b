"""The one palette of every picture. A room changes a few of its entries and no pixel."""

from enum import IntEnum
from functools import cache
from math import dist

from PIL import Image, ImageColor

from render.scenes import Cloth


class Ink(IntEnum):
    """A palette index with a name."""

    PAPER = 0
    DARK = 1
    GOLD = 2
    RED = 3
    GREEN = 4
    BRONZE = 5
    WINE = 6
    SILVER = 7
    COPPER = 8
    SKY = 9
    ROSE = 10
    # From here on the colour is the room's.
    CLOTH = 250
    WELL = 251  # a hollow or a shadow on the cloth
    PANEL = 252  # the dark round the table
    SOFT = 253  # quiet text
    RAIL = 254
    STITCH = 255


_ROOM_INKS = (Ink.CLOTH, Ink.WELL, Ink.PANEL, Ink.SOFT, Ink.RAIL, Ink.STITCH)
_ROOMS = {
    Cloth.PASSPORT: "#1c6b46 #145436 #0c2a1e #b5dcc3 #8a5429 #3c8a62",
    Cloth.TOURIST: "#12708a #0c586e #082a36 #b2e0ec #c99a5b #3892ab",
    Cloth.PRIORITY: "#7c2236 #5f1829 #2b0c15 #f0c2c8 #a9683a #a04458",
    Cloth.BUSINESS: "#2c4373 #20325a #10172b #bfcdee #9aa5b5 #4c6599",
    Cloth.LUXURY: "#4b2670 #381a57 #170b24 #dac5f2 #d9a738 #8a6a78",
}
# The named inks in order, then the other flat colours of the drawings.
_FLAT = (
    "#fffaec #2b1b14 #f5bd2f #cc2b2e #35914a #9a5a0c #7d1420 #aab2bd #dba164 #a9d3f2 #f2a58c "
    "#ffe48a #5a3418 #cf8a17 #2a68b5 #f8d2aa #a01f24 #8a4b1e #1b4a8a #eba21f #e4e0d8 #c9601f "
    "#b9713a #8cc63f #1f7034 #d9dfa4 #7d8794"
)
# Where two flat colours often meet, and how many steps lie between them.
_EDGES = {
    ("#fffaec", "#2b1b14"): 7,
    ("#f5bd2f", "#2b1b14"): 5,
    **{("#fffaec", index): 4 for index in ("#9a5a0c", "#cc2b2e", "#1b4a8a", "#1f7034")},
    **{("#2b1b14", flat): 2 for flat in ("#35914a", "#2a68b5", "#f8d2aa")},
    **{("#f5bd2f", flat): 2 for flat in ("#cc2b2e", "#fffaec")},
    **{("#2b1b14", flat): 3 for flat in ("#a9d3f2", "#f2a58c")},
    ("#a9d3f2", "#2a68b5"): 2,
    ("#fffaec", "#35914a"): 2,
    ("#cc2b2e", "#2b1b14"): 2,
    ("#7d1420", "#f5bd2f"): 2,
    ("#8cc63f", "#1f7034"): 1,
    ("#f5bd2f", "#2a68b5"): 1,
    ("#7d1420", "#2b1b14"): 1,
}
_ROOM_EDGES = {
    **{(ink, on): 5 for ink in (Ink.PAPER, Ink.GOLD, Ink.SOFT) for on in (Ink.CLOTH, Ink.PANEL)},
    **{(ink, Ink.WELL): 4 for ink in (Ink.PAPER, Ink.GOLD, Ink.SOFT)},
    **{(ink, Ink.PANEL): 3 for ink in (Ink.RAIL, Ink.SKY, Ink.ROSE)},
    **{(Ink.WELL, on): 2 for on in (Ink.CLOTH, Ink.PANEL, Ink.RAIL)},
    (Ink.STITCH, Ink.CLOTH): 2,
    (Ink.RED, Ink.PANEL): 2,
}
_DIM = 0.28
_SWATCHES = Ink.CLOTH - len(_ROOMS)

_Entry = tuple[float, ...]  # red, green and blue in each room in turn


def _everywhere(colour: str) -> _Entry:
    return ImageColor.getrgb(colour) * len(_ROOMS)


def _mix(under: _Entry, over: _Entry, share: float) -> _Entry:
    return tuple(a + (b - a) * share for a, b in zip(under, over, strict=True))


def _between(one: _Entry, other: _Entry, steps: int) -> list[_Entry]:
    return [_mix(one, other, (step + 1) / (steps + 1)) for step in range(steps)]


def _build() -> tuple[tuple[_Entry, ...], int]:
    art = [_everywhere(colour) for colour in _FLAT.split()]
    for (one, other), steps in _EDGES.items():
        art += _between(_everywhere(one), _everywhere(other), steps)
    entries = art + [_mix(entry, _everywhere("#1c1408"), _DIM) for entry in art]
    rooms = [[ImageColor.getrgb(colour) for colour in _ROOMS[cloth].split()] for cloth in Cloth]
    named = dict(enumerate(art))
    for place, ink in enumerate(_ROOM_INKS):
        named[ink] = tuple(channel for room in rooms for channel in room[place])
    for (ink, on), steps in _ROOM_EDGES.items():
        entries += _between(named[ink], named[on], steps)
    entries += [art[0]] * (_SWATCHES - len(entries))
    entries += [room[0] * len(rooms) for room in rooms]
    return (*entries, *(named[ink] for ink in _ROOM_INKS)), len(art)


_ENTRIES, _ART_COLOURS = _build()
DIMMED = bytes(index + _ART_COLOURS if index < _ART_COLOURS else index for index in range(256))


@cache
def colours(cloth: Cloth) -> bytes:
    start = 3 * list(Cloth).index(cloth)
    return bytes(round(channel) for entry in _ENTRIES for channel in entry[start : start + 3])


def swatch(cloth: Cloth) -> int:
    """The entry that shows this room's cloth in any room."""
    return _SWATCHES + list(Cloth).index(cloth)


@cache
def ramp(ink: int, on: int) -> bytes:
    """A table from coverage, 0 to 255, to the entry nearest to that much `ink` over `on` in every room."""
    blends = _between(_ENTRIES[on], _ENTRIES[ink], 14)
    nearest = [min(range(256), key=lambda index: dist(_ENTRIES[index], blend)) for blend in blends]
    levels = [on, *nearest, ink]
    return bytes(levels[round(coverage / 17)] for coverage in range(256))


def art_palette() -> Image.Image:
    """The palette that drawings are reduced to: the entries that no room changes and that can be dimmed."""
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours(Cloth.PASSPORT)[: 3 * _ART_COLOURS])
    return palette
