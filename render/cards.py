"""Cards as they lie in a picture: whole, ringed, dimmed, in miniature or fanned."""

from collections.abc import Sequence
from enum import Enum, auto
from math import cos, radians, sin

import numpy as np
from PIL import Image

from engine.cards import Card, Suit
from render.canvas import Box, Canvas, Kit, inked, rounded_mask, translated
from render.deck import height_of, index_colour
from render.lettering import Face
from render.palette import DIMMED, Ink
from render.tiles import Pixels, Tile

LARGE, MEDIUM = 130, 104  # the widths that tables use
CHIP_WIDTH, _CHIP_HEIGHT = 76, 32
RING = 6
_MINIATURE = 80  # narrower cards show only their number and one emblem
_PAPER = "#fffaec"
_SOLID = 230  # coverage above this shows the drawing itself, and less only its paper


class Look(Enum):
    PLAIN = auto()
    RINGED = auto()
    DIMMED = auto()


def card_box(x: int, y: int, width: int) -> Box:
    return Box(x, y, width, height_of(width))


def draw_card(canvas: Canvas, card: Card | None, box: Box, on: int, look: Look = Look.PLAIN) -> None:
    """A card, or its back for None. It needs RING clear pixels all round, or half that as a miniature."""
    margin = _margin(box.width)
    key = ("card", card, box.width, on, look)
    canvas.piece(key, lambda: _laid(canvas.kit, card, box.width, on, look), box.x - margin, box.y - margin)


def draw_backs(canvas: Canvas, count: int, box: Box, step: int, on: int) -> None:
    """Overlapping backs, the first in `box` and each next one `step` to the right."""

    def make() -> Tile:
        pile = Canvas.blank(canvas.kit, box.width + step * (count - 1) + 1, box.height, on)
        for place in range(count):
            back = box._replace(x=place * step + 1, y=0)
            if place:
                pile.rounded(back._replace(x=back.x - 1), _radius(box.width), Ink.DARK, Ink.PAPER)
            _paste_face(pile, None, back, on, dimmed=False)
        return pile.cut_out(on)

    if count:
        canvas.piece(("backs", count, box.width, step, on), make, box.x, box.y)


def draw_emblem(canvas: Canvas, suit: Suit, x: int, y: int, radius: int, on: int) -> None:
    """A suit's emblem on a paper disc centred on x, y."""

    def make() -> Tile:
        disc = rounded_mask(2 * radius, 2 * radius, radius)
        return _on_paper(canvas.kit.indexed(canvas.kit.deck.emblem(suit, 2 * radius)), disc, on)

    canvas.piece(("emblem", suit, radius, on), make, x - radius, y - radius)


def draw_chip(canvas: Canvas, card: Card, x: int, y: int, on: int, *, ringed: bool) -> None:
    """A card as its number and emblem on one line, starting at x with its middle at y."""

    def make() -> Tile:
        kit, rim = canvas.kit, 3
        face = Image.new("RGB", (CHIP_WIDTH, _CHIP_HEIGHT), _PAPER)
        face.paste(kit.deck.emblem(card.suit, _CHIP_HEIGHT), (CHIP_WIDTH - _CHIP_HEIGHT - 3, 0))
        index = Image.fromarray(kit.lettering.mask(str(card.rank), Face.TITLE, 32, _CHIP_HEIGHT))
        face.paste(index_colour(card.suit), (22 - index.width // 2, 0), index)
        chip = Canvas.blank(kit, CHIP_WIDTH + 2 * rim, _CHIP_HEIGHT + 2 * rim, on)
        if ringed:
            chip.rounded(Box(0, 0, CHIP_WIDTH + 2 * rim, _CHIP_HEIGHT + 2 * rim), 9, Ink.GOLD, on)
        outline = rounded_mask(CHIP_WIDTH, _CHIP_HEIGHT, 6)
        chip.put(_on_paper(kit.indexed(face), outline, Ink.GOLD if ringed else on), rim, rim)
        return chip.cut_out(on)

    canvas.piece(("chip", card, on, ringed), make, x - 3, y - _CHIP_HEIGHT // 2 - 3)


def draw_fan(canvas: Canvas, cards: Sequence[Card], x: int, y: int, width: int, on: int) -> None:
    """Cards spread as in a hand, centred on x, y."""
    key = ("fan", tuple(cards), width, on)
    # The fans of last tricks hardly ever repeat, so they go with the labels.
    tile = canvas.kit.labels.get(key, lambda: _fan(canvas.kit, cards, width, on))
    canvas.put(tile, x - tile.width // 2, y - tile.height // 2)


def _margin(width: int) -> int:
    return RING if width >= _MINIATURE else RING // 2


def _radius(width: int) -> int:
    return max(4, width // 14)


def _laid(kit: Kit, card: Card | None, width: int, on: int, look: Look) -> Tile:
    margin = _margin(width)
    box = card_box(margin, margin, width)
    canvas = Canvas.blank(kit, width + 2 * margin, box.height + 2 * margin, on)
    if look is Look.RINGED:
        canvas.rounded(box.inset(-margin), _radius(width) + margin, Ink.GOLD, on)
        if margin == RING:  # a dark line keeps the gold from melting into the paper
            canvas.rounded(box.inset(-1), _radius(width) + 1, Ink.DARK, Ink.GOLD)
        on = Ink.DARK if margin == RING else Ink.GOLD
    elif on == Ink.CLOTH:
        canvas.rounded(
            box._replace(x=box.x + margin // 3, y=box.y + margin - 1), _radius(width), Ink.WELL, on
        )
    _paste_face(canvas, card, box, on, dimmed=look is Look.DIMMED)
    return Tile(canvas.pixels)


def _paste_face(canvas: Canvas, card: Card | None, box: Box, on: int, dimmed: bool) -> None:
    kit, (width, height) = canvas.kit, box[2:]
    face = kit.pieces.get(("face", card, width), lambda: Tile(kit.indexed(_lettered(kit, card, width))))
    inside = kit.pieces.get(
        ("inside", width), lambda: Tile(np.asarray(rounded_mask(width, height, _radius(width))))
    )
    canvas.rounded(box, _radius(width), DIMMED[Ink.PAPER] if dimmed else Ink.PAPER, on)
    pixels = translated(face.pixels, DIMMED) if dimmed else face.pixels
    canvas.put(Tile(pixels, inside.pixels > _SOLID), box.x, box.y)


def _lettered(kit: Kit, card: Card | None, width: int) -> Image.Image:
    if card is None:
        return kit.deck.card(None, width) if width >= _MINIATURE else _plain_back(kit, width)
    number, height = str(card.rank), height_of(width)
    if width >= _MINIATURE:
        face, size = kit.deck.card(card, width), round(width * (0.275 if card.rank > 9 else 0.3))
        index = Image.fromarray(kit.lettering.mask(number, Face.TITLE, size, size))
        corner = (round(width * (0.045 if card.rank > 9 else 0.075)), round(width * 0.045))
    else:
        face, size = Image.new("RGB", (width, height), _PAPER), round(width * 0.72)
        emblem = width - 4
        face.paste(kit.deck.emblem(card.suit, emblem), (2, height - emblem))
        index = Image.fromarray(kit.lettering.mask(number, Face.TITLE, size, size))
        corner = ((width - index.width) // 2, -1)
    face.paste(index_colour(card.suit), corner, index)
    return face


def _plain_back(kit: Kit, width: int) -> Image.Image:
    """The back without its tiling, which would turn to noise in miniature."""
    back = Image.new("RGB", (width, height_of(width)), _PAPER)
    back.paste("#a01f24", (3, 3, back.width - 3, back.height - 3))
    back.paste("#f5bd2f", (width // 4, 8), kit.deck.sign("rosette", width // 2))
    return back


def _fan(kit: Kit, cards: Sequence[Card], width: int, on: int) -> Tile:
    height, reach = height_of(width), width * 3.3
    spread = Image.new("RGBA", (width * (len(cards) + 2), height * 2))
    for place, card in enumerate(cards):
        face = _lettered(kit, card, width)
        face.putalpha(rounded_mask(width, height, _radius(width)))
        padded = Image.new("RGBA", (width + 4, height + 4))
        padded.paste(face, (2, 2))
        angle = 11 * (place - (len(cards) - 1) / 2)
        turned = padded.rotate(-angle, Image.Resampling.BICUBIC, expand=True)
        x = (spread.width - turned.width) / 2 + reach * sin(radians(angle))
        y = (spread.height - turned.height) / 2 + reach * (1 - cos(radians(angle)))
        # Its shadow falls on the cards below, and not beyond them.
        below = spread.getchannel("A")
        spread.paste("#aab2bd", (round(x) - 2, round(y)), turned)
        spread.putalpha(below)
        spread.alpha_composite(turned, (round(x), round(y)))
    spread = spread.crop(spread.getbbox())
    return _on_paper(kit.indexed(spread.convert("RGB")), spread.getchannel("A"), on)


def _on_paper(drawing: Pixels, coverage: Image.Image, on: int) -> Tile:
    tile = inked(coverage, Ink.PAPER, on)
    np.copyto(tile.pixels, drawing, where=np.asarray(coverage) > _SOLID)
    return tile
