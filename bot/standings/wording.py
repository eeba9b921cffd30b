"""Names and figures as the standings write them."""

import unicodedata

from bot.language.words import Words

_TURNS_TEXT_AROUND = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def short(name: str, limit: int = 24) -> str:
    """A name on one line, in at most `limit` UTF-16 units, which is how Telegram measures a message."""
    kept = (c for c in " ".join(name.split()) if unicodedata.category(c) not in ("Cc", "Cs"))
    units = "".join(c for c in kept if c not in _TURNS_TEXT_AROUND).strip().encode("utf-16-le")
    if len(units) <= 2 * limit:
        return units.decode("utf-16-le") or "?"
    return units[: 2 * limit - 2].decode("utf-16-le", "ignore").rstrip() + "…"


def signed(w: Words, n: int) -> str:
    return f"{'−' if n < 0 else '+'}{w.number(abs(n))}"


def points(w: Words, n: int) -> str:
    return w.plural("{n} point", "{n} points", n)


def chips(w: Words, n: int) -> str:
    return w.plural("{n} chip", "{n} chips", n)


def out_of(w: Words, wins: int, matches: int) -> str:
    return w("{wins} of {matches}", wins=w.number(wins), matches=w.number(matches))
