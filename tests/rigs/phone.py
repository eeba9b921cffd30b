"""A screen as a phone 375 px wide shows it, on each platform: its height, what doesn't fit, and a drawing.

The measures are those of the Android apps at their usual text size, in a group, where there is least room.
"""

import io
import re
import struct
from dataclasses import dataclass, field
from functools import cache

import font_roboto
from PIL import Image, ImageDraw, ImageFont

from bot.language.text import Span, plain
from bot.model.people import MAX_NAME
from bot.screens.hand_buttons import is_slot
from bot.ui.buttons import Verb, verb_in
from bot.ui.screen import MAX_ALT, MAX_ROW, MAX_ROWS, MAX_TEXT, Screen, Tone
from render.scenes import LobbyScene
from tests.rigs.stage import shared_painter

WIDTH, MAX_HEIGHT = 375, 620
MESSAGE = 300  # what is left beside the avatar
PLATFORMS = ("telegram", "discord")
LONG_NAMES = (
    "María del Carmen Ordóñez",
    "Jean-François de la Tour",
    "Maximiliano Montemayor G",
    "Wenceslao Domínguez Mora",
)
assert {len(name) for name in LONG_NAMES} == {MAX_NAME}

_COUNTDOWN = {"telegram": "in 59 seconds", "discord": "dans 59 secondes"}  # as the app words it
_EMOJI = "[\u231a-\u23ff\u25b6\u25c0\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
_BLANK = "\u2800"
_UNSEEN = dict.fromkeys(map(ord, "\ufe0f\u200d\u2060\u2063"))
_EMOJI_COLOURS = {"🟡": "#f5bd2f", "🍷": "#b0203a", "⚔": "#a9d3f2", "🌿": "#5cb85c"}
_TONES = {Tone.PLAIN: "#4a4f59", Tone.BLUE: "#4f66e8", Tone.GREEN: "#248046", Tone.RED: "#d0383c"}
_BACKGROUNDS = {"telegram": "#0e1621", "discord": "#313338"}


@cache
def _font(size, bold):
    return ImageFont.truetype(font_roboto.RobotoMedium if bold else font_roboto.Roboto, size)


def _pieces(text):
    return [piece for piece in re.split(f"({_EMOJI}|{_BLANK})", text.translate(_UNSEEN)) if piece]


@cache
def _width(text, size, bold=False):
    def of(piece):
        if piece == _BLANK:
            return size * 0.7
        return size * 1.25 if re.fullmatch(_EMOJI, piece) else _font(size * 8, bold).getlength(piece) / 8

    return sum(map(of, _pieces(text)))


def _broken(word, size, room, bold):
    """A word that is wider than a line, such as a link, breaks where the line ends."""
    if word.isspace() or _width(word, size, bold) <= room:
        return [word]
    cut = next(n for n in range(1, len(word)) if _width(word[: n + 1], size, bold) > room)
    return [word[:cut], *_broken(word[cut:], size, room, bold)]


def _wrapped(text, size, room, platform):
    """Lines of (x, word, bold)."""
    lines, x = [[]], 0
    for span in text:
        shown = _COUNTDOWN[platform] if span.until else "@" * bool(span.mention) + span.text
        words = re.findall(r"\n| +|[^ \n]+", shown)
        for word in (part for whole in words for part in _broken(whole, size, room, span.bold)):
            width = 0 if word == "\n" else _width(word, size, span.bold)
            if word == "\n" or (x and x + width > room and word.strip()):
                lines.append([])
                x = 0
            if word != "\n":
                lines[-1].append((x, word, span.bold))
                x += width
    return lines if text else []


@dataclass
class Layout:
    platform: str
    height: int = 0
    misfits: list[str] = field(default_factory=list)  # rows that wrap, and labels that are cut
    _boxes: list = field(default_factory=list)
    _words: list = field(default_factory=list)
    _picture: tuple | None = None

    def _text(self, text, left, size, step, room, most=None, colour="#f2f3f5"):
        for line in _wrapped(text, size, room, self.platform)[:most]:
            self._words += [(left + x, self.height + step / 2, *rest, size, colour) for x, *rest in line]
            self.height += step

    def _photo(self, png, tallest):
        width, height = struct.unpack(">II", png[16:24])
        scale = min(MESSAGE / width, tallest / height)
        self._picture = (png, self.height, round(width * scale), round(height * scale))
        self.height += round(height * scale)

    def _button(self, button, left, width, height):
        self._boxes.append((left, self.height, width, height, _TONES[button.tone]))
        x = left + (width - _width(button.label, 14, True)) / 2
        colour = "#ffffff" if button.enabled else "#9a9da3"
        self._words.append((x, self.height + height / 2, button.label, True, 14, colour))

    def draw(self, scale=1):
        """Emoji are drawn as discs."""
        fine, left = 2, 63
        image = Image.new("RGB", (WIDTH * fine, self.height * fine), _BACKGROUNDS[self.platform])
        pen = ImageDraw.Draw(image)
        for x, y, width, height, colour in self._boxes:
            pen.rounded_rectangle([fine * n for n in (left + x, y, left + x + width, y + height)], 12, colour)
        if self._picture:
            png, y, width, height = self._picture
            picture = Image.open(io.BytesIO(png)).convert("RGB").resize((width * fine, height * fine))
            image.paste(picture, (left * fine, y * fine))
        for x, y, word, bold, size, colour in self._words:
            for piece in _pieces(word):
                at = ((left + x) * fine, y * fine)
                if re.fullmatch(_EMOJI, piece):
                    pen.circle((at[0] + size * 1.25, at[1]), size, _EMOJI_COLOURS.get(piece, "#c98f5a"))
                elif piece != _BLANK:
                    pen.text(at, piece, colour, _font(size * fine, bold), "lm")
                x += _width(piece, size, bold)
        return image.resize((round(WIDTH * scale), round(self.height * scale)), Image.Resampling.LANCZOS)


def _telegram(screen, png):
    """The picture, its caption with the alt text in a quote that folds to three lines, and equal buttons."""
    layout = Layout("telegram")
    if png:
        layout._photo(png, 400)
    layout.height += 6 if png else 28  # only a text shows its sender
    layout._text(screen.text, 10, 16, 20, MESSAGE - 20)
    said = set(plain(screen.text).splitlines())
    if alt := "\n".join(line for line in screen.alt.splitlines() if line not in said):
        layout.height += 6
        layout._text((Span(alt),), 20, 14, 17, MESSAGE - 44, 3 if png else None, "#9fb4c7")
    layout.height += 16  # the time
    layout._boxes.append((0, 0, MESSAGE, layout.height, "#182533"))
    for row in screen.buttons:
        layout.height += 3
        width = (MESSAGE + 3) / len(row) - 3
        for place, button in enumerate(row):
            layout._button(button, place * (width + 3), width, 39)
            if _width(button.label, 14, True) > width - 8:
                layout.misfits.append(f"Telegram cuts the label {button.label!r} in a row of {len(row)}")
        layout.height += 39
    return layout


def _discord(screen, png):
    """The text, the picture, and buttons as wide as their labels."""
    layout = Layout("discord")
    layout._text((Span("Tute", bold=True),), 0, 16, 22, MESSAGE)
    words = (Span("\n\n" + screen.alt),) if screen.alt and not png else ()
    layout._text((*screen.text, *words), 0, 16, 21, MESSAGE)
    if png:
        layout.height += 4
        layout._photo(png, 350)
    for row in screen.buttons:
        x, wraps = 0, False
        layout.height += 8
        for button in row:
            width = max(60, _width(button.label, 14, True) + 24)
            if width > MESSAGE:
                layout.misfits.append(f"Discord cuts the label {button.label!r}")
            if x and x + width > MESSAGE:
                x, wraps = 0, True
                layout.height += 40
            layout._button(button, x, width, 32)
            x += width + 8
        layout.height += 32
        if wraps and not all(map(is_slot, row)):  # cards keep their order however they wrap
            layout.misfits.append(f"Discord wraps the row {[button.label for button in row]}")
    if screen.about is None:  # any but a live table's public message may be private
        layout.height += 4
        layout._text((Span("Only you can see this · Dismiss message"),), 0, 12, 18, MESSAGE, 1, "#949ba4")
    return layout


def lay_out(screen: Screen, platform: str) -> Layout:
    png = shared_painter().paint(screen.scene) if screen.scene else None
    return {"telegram": _telegram, "discord": _discord}[platform](screen, png)


def _others(screen):
    return sum(verb_in(button.id) != Verb.PLAY for row in screen.buttons for button in row)


def _most_others(screen):
    """The game comes first: a hand has three buttons besides its moves, and a lobby six."""
    if any(verb_in(button.id) == Verb.PLAY for row in screen.buttons for button in row):
        return 3
    return 6 if isinstance(screen.scene, LobbyScene) else MAX_ROWS * MAX_ROW


def misfits(screen: Screen) -> list[str]:
    """All that keeps a screen from being seen whole on a phone."""
    found = []
    for platform in PLATFORMS:
        layout = lay_out(screen, platform)
        found += layout.misfits
        if layout.height > MAX_HEIGHT:
            found.append(f"{layout.height} px tall on {platform.title()}")
    sizes = (
        ("buttons besides cards and calls", _others(screen), _most_others(screen)),
        ("rows", len(screen.buttons), MAX_ROWS),
        ("buttons in a row", max(map(len, screen.buttons), default=0), MAX_ROW),
        ("characters of text", len(plain(screen.text)), MAX_TEXT),
        ("characters of alt text", len(screen.alt), MAX_ALT),
    )
    return found + [f"{count} {what}" for what, count, most in sizes if count > most]


def contact_sheet(screens: dict[str, Screen], platforms=PLATFORMS, across=4) -> Image.Image:
    """Each screen under its name and height, which are red if it doesn't fit."""
    layouts = [(name, lay_out(screen, on)) for name, screen in screens.items() for on in platforms]
    rows = [layouts[start : start + across] for start in range(0, len(layouts), across)]
    heights = [max(layout.height for _, layout in row) + 36 for row in rows]
    sheet = Image.new("RGB", ((WIDTH + 8) * len(rows[0]), sum(heights)), "white")
    for number, row in enumerate(rows):
        for place, (name, layout) in enumerate(row):
            x, y = place * (WIDTH + 8), sum(heights[:number])
            colour = "red" if layout.misfits or layout.height > MAX_HEIGHT else "black"
            ImageDraw.Draw(sheet).text((x + 4, y + 8), f"{layout.height} px  {name}", colour, _font(14, True))
            sheet.paste(layout.draw(), (x, y + 28))
    return sheet
