"""The Spanish deck: puts the drawings in art/ together into cards."""

from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from string import Template

import resvg_py
from PIL import Image

from engine.cards import DECK, Card, Suit

WIDTH, HEIGHT = 200, 310  # card space, in which the drawings are made
MASTER = 144  # in pixels: narrower cards are reduced from one drawing of this width

_RED, _BLUE, _GREEN, _GOLD = "#cc2b2e", "#2a68b5", "#35914a", "#f5bd2f"
_DRESS = ("index", "main", "shade", "second", "lining", "horse", "flank", "mane")
_COLOURS = {
    Suit.OROS: ("#9a5a0c", "#eba21f", "#cf8a17", _RED, _GREEN, "#b9713a", "#8a4b1e", "#3b2a22"),
    Suit.COPAS: (_RED, _RED, "#a01f24", _BLUE, _GOLD, "#fffdf7", "#e4e0d8", "#dba164"),
    Suit.ESPADAS: ("#1b4a8a", _BLUE, "#1b4a8a", _RED, _GOLD, "#aab2bd", "#7d8794", "#3b2a22"),
    Suit.BASTOS: ("#1f7034", _GREEN, "#1f7034", _GOLD, _RED, "#8a4b1e", "#5a3418", "#3b2a22"),
}
_COURTS = {10: "sota", 11: "caballo", 12: "rey"}
# For each seat, a court and the part of it that shows the head.
_PORTRAITS = (
    (Card(10, Suit.BASTOS), "58 22 84 84"),
    (Card(10, Suit.OROS), "58 22 84 84"),
    (Card(10, Suit.COPAS), "58 22 84 84"),
    (Card(11, Suit.COPAS), "72 26 80 80"),
)

# By rank: the emblems' scale, then each one's centre. The top left corner is the index's.
_Pips = tuple[float, list[tuple[int, int]]]
_ROUND_PIPS: dict[int, _Pips] = {
    2: (1.5, [(104, 102), (104, 228)]),
    3: (1.16, [(141, 68), (100, 158), (59, 248)]),
    4: (1.18, [(x, y) for x in (57, 143) for y in (120, 236)]),
    5: (1.0, [(x, y) for x in (51, 149) for y in (108, 254)] + [(100, 181)]),
    6: (0.98, [(x, y) for x in (60, 140) for y in (104, 181, 258)]),
    7: (0.86, [(x, y) for x in (46, 154) for y in (100, 198, 266)] + [(100, 146)]),
}
_LONG_PIPS: dict[int, _Pips] = {
    2: (1.75, [(62, 180), (138, 180)]),
    3: (1.4, [(45, 204), (155, 204), (100, 128)]),
    4: (1.08, [(x, y) for x in (80, 144) for y in (88, 226)]),
    5: (0.93, [(x, y) for x in (46, 154) for y in (123, 240)] + [(100, 176)]),
    6: (0.93, [(x, y) for x in (46, 100, 154) for y in (123, 240)]),
    7: (0.9, [(x, y) for x in (37, 163) for y in (124, 241)] + [(79, 200), (121, 200), (100, 80)]),
}
_PEN = 'fill="none" stroke="#2b1b14" stroke-width="1.8" stroke-linejoin="round" stroke-linecap="round"'


def height_of(width: int) -> int:
    return round(width * HEIGHT / WIDTH)


def index_colour(suit: Suit) -> str:
    return _COLOURS[suit][0]


class Deck:
    """Rasterises the drawings, on paper and with square corners. Indices are lettered by the caller."""

    def __init__(self) -> None:
        self._drawings: dict[str, str] = {}
        self._masters: dict[Card | None, Image.Image] = {}
        self.emblem = lru_cache(maxsize=64)(self._emblem)

    def card(self, card: Card | None, width: int) -> Image.Image:
        """A card's face, or the back for None. Each is rasterised once, and narrower ones come from that."""
        if width > MASTER:
            return self._rasterise_card(card, width)
        if card not in self._masters:
            self._masters[card] = self._rasterise_card(card, MASTER)
        return self._masters[card].resize((width, height_of(width)), Image.Resampling.LANCZOS)

    def _rasterise_card(self, card: Card | None, width: int) -> Image.Image:
        body = self._back() if card is None else self._face(card)
        return _on_paper(body, (WIDTH, HEIGHT), (width, height_of(width)))

    def drawings(self) -> dict[str, str]:
        """SVG documents for a browser, by name: the cards ("12c"), "back", the suits ("c") and "face0" on."""
        whole = f"0 0 {WIDTH} {HEIGHT}"
        parts = {"back": (whole, self._back())}
        for suit in Suit:
            parts[suit] = ("0 0 100 100", self._lone_emblem(suit))
            parts |= {str(card): (whole, self._face(card)) for card in DECK if card.suit is suit}
        parts |= {f"face{n}": (crop, self._face(card)) for n, (card, crop) in enumerate(_PORTRAITS)}
        return {
            name: f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}"><g {_PEN}>{body}</g></svg>'
            for name, (box, body) in parts.items()
        }

    def _back(self) -> str:
        return self._load("back") + '<use href="#back"/>'

    def _face(self, card: Card) -> str:
        suit = card.suit.name.lower()
        if card.rank in _COURTS:
            sheets, body = ["emblems", "heads", "courts"], f'<use href="#{_COURTS[card.rank]}"/>'
        elif card.rank == 1:
            sheets, body = ["emblems", "aces"], f'<use href="#as-{suit}"/>'
        else:
            scale, centres = (_ROUND_PIPS if _is_round(card.suit) else _LONG_PIPS)[card.rank]
            sheets, body = ["emblems"], "".join(_place(suit, x, y, scale) for x, y in centres)
        colours = dict(zip(_DRESS, _COLOURS[card.suit], strict=True))
        drawings = Template("".join(map(self._load, sheets))).substitute(colours, suit=suit)
        return drawings + _frame(card.suit) + body

    def _emblem(self, suit: Suit, size: int) -> Image.Image:
        return _on_paper(self._lone_emblem(suit), (100, 100), (size, size))

    def _lone_emblem(self, suit: Suit) -> str:
        """One emblem that fills a disc 100 wide. Long ones lie aslant and are drawn stout."""
        name = suit.name.lower()
        if _is_round(suit):
            body = _place(name, 50, 50, 1.36 if suit is Suit.OROS else 1.06)
        else:
            body = f'<use href="#{name}" transform="translate(50 50) rotate(35) scale(1.15 .73)"/>'
        return self._load("emblems") + body

    def sign(self, name: str, size: int) -> Image.Image:
        """The coverage mask of a one-colour sign from signs.svg."""
        body = f'{self._load("signs")}<use href="#{name}"/>'
        return _rasterise(body, (24, 24), (size, size)).getchannel("A")

    def _load(self, sheet: str) -> str:
        if sheet not in self._drawings:
            text = (files("render") / "art" / f"{sheet}.svg").read_text(encoding="utf-8")
            self._drawings[sheet] = text[text.index("<defs>") : text.index("</svg>")]
        return self._drawings[sheet]


def _is_round(suit: Suit) -> bool:
    return suit in (Suit.OROS, Suit.COPAS)


def _place(name: str, x: int, y: int, scale: float) -> str:
    return f'<use href="#{name}" transform="translate({x} {y}) scale({scale})"/>'


def _frame(suit: Suit) -> str:
    """La pinta: the frame's breaks tell the suit, from none for oros to three for bastos."""
    breaks = list(_COLOURS).index(suit)
    dash = (184 - 14 * breaks) / (breaks + 1)
    return (
        f'<g stroke="{index_colour(suit)}" stroke-width="2" stroke-linecap="butt">'
        f'<path d="M8 7V303M192 7V303"/><path d="M8 8H192M8 302H192" stroke-dasharray="{dash} 14"/></g>'
    )


def _on_paper(body: str, space: tuple[int, int], size: tuple[int, int]) -> Image.Image:
    paper = '<rect width="100%" height="100%" fill="#fffaec"/>'
    return _rasterise(f"{paper}<g {_PEN}>{body}</g>", space, size).convert("RGB")


def _rasterise(body: str, space: tuple[int, int], size: tuple[int, int]) -> Image.Image:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
        f'viewBox="0 0 {space[0]} {space[1]}" preserveAspectRatio="none">{body}</svg>'
    )
    return Image.open(BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True))))
