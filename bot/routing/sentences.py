"""Reads a plain message that someone sends to the bot in private."""

import re

from anyascii import anyascii

from bot.language.words import LANGUAGES, Languages
from bot.model.codes import codes_in, written
from bot.model.names import MODE_NAMES
from bot.model.options import Value
from engine.modes import Mode

_LONGEST = 1000  # characters that are read
_SPOKEN_NAMES = {"subastao": Mode.SUBASTADO, "guinyote": Mode.GUINOTE, "briscola": Mode.BRISCA}


def read_sentence(text: str, languages: Languages) -> tuple[str, dict[str, Value]]:
    """The command that answers it: `join` for an invitation, else `help`, with the game that it names."""
    text = text[:_LONGEST]
    # Only a code with its dash counts, or "pasa nada" would be one.
    if code := next((written(code) for code in codes_in(text) if written(code) in text.upper()), None):
        return "join", {"code": code}
    mode = _game_in(_words(text), languages)
    return "help", {"mode": mode.value} if mode else {}


def _game_in(words: list[str], languages: Languages) -> Mode | None:
    names = _SPOKEN_NAMES | {mode.value: mode for mode in Mode if mode is not Mode.CLASSIC}
    if named := next((names[word] for word in words if word in names), None):
        return named
    # "Tute" and "in pairs" also describe other games, so they count only when none of those is named.
    classic = {"tute"}.union(*(_words(languages[code](MODE_NAMES[Mode.CLASSIC])) for code in LANGUAGES))
    return Mode.CLASSIC if any(word in classic and len(word) > 3 for word in words) else None


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+", anyascii(text).lower())
