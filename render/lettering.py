"""Fonts, and turning any text into something that they can draw in the room there is."""

import unicodedata
from enum import Enum
from functools import lru_cache

import font_source_sans_pro
import font_source_serif_pro
from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

MAX_CHARACTERS = 400  # of one text; the rest could never fit
_UNASSIGNED = "\U0010ffff"
_SMALLEST = 0.8  # text shrinks to this share of its size before it is cut


class Face(Enum):
    PLAIN = font_source_sans_pro.SourceSansProSemibold
    BOLD = font_source_sans_pro.SourceSansProBold
    TITLE = font_source_serif_pro.SourceSerifProBlack


class Lettering:
    """Not thread-safe: FreeType faces keep state."""

    def __init__(self) -> None:
        self._font = lru_cache(maxsize=96)(_open_font)
        self._drawable = lru_cache(maxsize=4096)(self._find_drawable)

    def clean(self, text: str, face: Face = Face.BOLD) -> str:
        """The text without emoji and control characters, transliterated where the font lacks a glyph."""
        composed = unicodedata.normalize("NFC", text[:MAX_CHARACTERS])
        return " ".join("".join(self._drawable(character, face) for character in composed).split())

    def width(self, text: str, face: Face, size: int) -> float:
        return self._font(face, size).getlength(text)

    def fit(self, text: str, face: Face, size: int, room: int) -> tuple[str, int]:
        """The clean text and its size: first made a little smaller, then cut with an ellipsis."""
        text = self.clean(text, face)
        full = self.width(text, face, size)
        if full <= room:
            return text, size
        size = max(int(size * room / full), round(size * _SMALLEST))
        if self.width(text, face, size) <= room + 2:
            return text, size
        fits, too_long = 0, len(text)
        while too_long - fits > 1:
            middle = (fits + too_long) // 2
            if self.width(text[:middle] + "…", face, size) <= room:
                fits = middle
            else:
                too_long = middle
        return text[:fits].rstrip() + "…", size

    def wrap(self, text: str, face: Face, size: int, room: int, most: int) -> tuple[str, ...]:
        """At most `most` lines; the last takes whatever is left."""
        lines: list[str] = []
        for word in self.clean(text, face).split():
            if lines and (len(lines) == most or self.width(f"{lines[-1]} {word}", face, size) <= room):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return tuple(lines)

    def mask(self, text: str, face: Face, size: int, line: int) -> Image.Image:
        """The coverage of a clean text on a line `line` high, with its capitals centred."""
        font = self._font(face, size)
        mask = Image.new("L", (round(font.getlength(text)) + 2, line))
        ImageDraw.Draw(mask).text((1, round(line / 2 + size * 0.33)), text, 255, font, anchor="ls")
        return mask

    def _find_drawable(self, character: str, face: Face) -> str:
        if character.isspace():
            return " "
        category = unicodedata.category(character)
        if category[0] == "C":
            return ""
        if category[0] != "M" and self._has_glyph(character, face):
            return character
        plain = unicodedata.normalize("NFKC", character)
        if plain != character:
            return "".join(self._drawable(part, face) for part in plain)
        spelt = anyascii(character)
        is_emoji = category in ("So", "Sk") or (len(spelt) > 2 and spelt[0] == spelt[-1] == ":")
        return "" if is_emoji else spelt

    def _has_glyph(self, character: str, face: Face) -> bool:
        # Pillow can't be asked, so compare with the box that it draws for a missing glyph.
        drawn, missing = (self.mask(text, face, 20, 30) for text in (character, _UNASSIGNED))
        return drawn.tobytes() != missing.tobytes()


def _open_font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face.value, size)
