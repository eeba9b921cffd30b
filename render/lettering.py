"""Fonts, and turning any text into something that they can draw in the room there is."""

import re
import unicodedata
from bisect import bisect_right
from enum import StrEnum
from functools import lru_cache
from itertools import accumulate, pairwise

import font_source_sans_pro  # type: ignore[import-untyped]
import font_source_serif_pro  # type: ignore[import-untyped]
import numpy as np
from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from render.tiles import Pixels

MAX_CHARACTERS = 400  # of one text; the rest could never fit
_UNASSIGNED = "\U0010ffff"
_WORDS = re.compile(r"(?:« )?\S+(?: [:;!?»·])*")  # spaced punctuation stays with its word
_EM = 1000
_SMALLEST = 0.8  # text shrinks to this share of its size before it is cut


class Face(StrEnum):
    PLAIN = font_source_sans_pro.SourceSansProSemibold
    BOLD = font_source_sans_pro.SourceSansProBold
    TITLE = font_source_serif_pro.SourceSerifProBlack


class Lettering:
    """Sets text from cached glyphs, since FreeType takes a millisecond over a name. Not thread-safe."""

    def __init__(self) -> None:
        self._font = lru_cache(maxsize=48)(_open_font)
        self._glyph = lru_cache(maxsize=3000)(self._draw_glyph)
        self._advance = lru_cache(maxsize=8192)(self._measure_advance)
        self._drawable = lru_cache(maxsize=4096)(self._find_drawable)
        self.clean = lru_cache(maxsize=4096)(self._clean)
        self.wrap = lru_cache(maxsize=256)(self._wrap)

    def _clean(self, text: str, face: Face = Face.BOLD) -> str:
        """The text without emoji and control characters, transliterated where the font lacks a glyph."""
        composed = unicodedata.normalize("NFC", text[:MAX_CHARACTERS])
        return " ".join("".join(self._drawable(character, face) for character in composed).split())

    def width(self, text: str, face: Face, size: int) -> float:
        return size * sum(self._advance(a, b, face) for a, b in pairwise(text + " "))

    def fit(self, text: str, face: Face, size: int, room: int) -> tuple[str, int]:
        """The clean text and its size: first made a little smaller, then cut with an ellipsis."""
        text = self.clean(text, face)
        full = self.width(text, face, size)
        if full <= room:
            return text, size
        size = max(int(size * room / full), round(size * _SMALLEST))
        if self.width(text, face, size) <= room + 2:
            return text, size
        ends = accumulate(size * self._advance(a, b, face) for a, b in pairwise(text))
        fits = bisect_right(list(ends), room - self.width("…", face, size))
        return text[:fits].rstrip() + "…", size

    def _wrap(self, text: str, face: Face, size: int, room: int, most: int) -> tuple[str, ...]:
        """Break text into at most `most` lines of about equal length. The last takes whatever is left."""
        words = _WORDS.findall(self.clean(text, face))
        lines = self._fill(words, face, size, room, len(words))
        if len(lines) > most:  # share out the excess: each line will be set a little smaller
            room = round(self.width(" ".join(words), face, size) / most) + 2 * size
            return self._fill(words, face, size, room, most)
        while len(lines) > 1 and room > size:
            room -= size
            narrower = self._fill(words, face, size, room, len(words))
            if len(narrower) > len(lines):
                break
            lines = narrower
        return lines

    def _fill(self, words: list[str], face: Face, size: int, room: int, most: int) -> tuple[str, ...]:
        lines: list[str] = []
        for word in words:
            if lines and (len(lines) == most or self.width(f"{lines[-1]} {word}", face, size) <= room):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return tuple(lines)

    def mask(self, text: str, face: Face, size: int, line: int) -> Pixels:
        """The coverage of a clean text on a line `line` high, with its capitals centred."""
        placed, x, width = [], 1.0, 0
        for character, following in pairwise(text + " "):
            glyph, left = self._glyph(character, face, size, line)
            placed.append((glyph, start := max(0, round(x) + left)))
            width = max(width, start + len(glyph))
            x += size * self._advance(character, following, face)
        # Column by column, so that each glyph is one stretch of memory.
        columns = np.zeros((max(width, round(x) + 1), line), np.uint8)
        for glyph, start in placed:
            under = columns[start : start + len(glyph)]
            under |= glyph
        return np.ascontiguousarray(columns.T)

    def _draw_glyph(self, character: str, face: Face, size: int, line: int) -> tuple[Pixels, int]:
        """A glyph's columns of coverage, and how far to the right of the pen they start."""
        font = self._font(face, size)
        left, _, right, _ = map(int, font.getbbox(character, anchor="ls"))
        glyph = Image.new("L", (max(1, right - left), line))
        ImageDraw.Draw(glyph).text((-left, round(line / 2 + size * 0.31)), character, 255, font, anchor="ls")
        inked = glyph.getbbox()
        return np.asarray(glyph).T[: inked[2] if inked else 0].copy(), left

    def _measure_advance(self, character: str, following: str, face: Face) -> float:
        """How far the pen moves for a character: in ems, with kerning, so that it serves every size."""
        font = self._font(face, _EM)
        if character == "f":  # measured in a pair, it could turn into a ligature
            return font.getlength(character) / _EM
        return (font.getlength(character + following) - font.getlength(following)) / _EM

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
        drawn, missing = self._draw_glyph(character, face, 20, 30), self._glyph(_UNASSIGNED, face, 20, 30)
        return not np.array_equal(drawn[0], missing[0])


def _open_font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face.value, size)
