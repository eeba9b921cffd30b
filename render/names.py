"""Names as a picture can write them. It has no emoji, so a name made only of those is spelt out."""

import unicodedata

from anyascii import anyascii


def drawable_name(name: str, fallback: str) -> str:
    """The name as a picture writes it: "🦊" becomes "Fox". `fallback` is for one that can't be spelt."""
    if any(unicodedata.category(c)[0] in "LN" and anyascii(c).strip() for c in name):
        return name
    if name.isascii():
        return name if name.strip() and name.isprintable() else fallback
    words = "".join(c if c.isalnum() else " " for c in anyascii(name[:24])).split()
    spelt = " ".join(list(dict.fromkeys(words))[:2])
    return spelt[:1].upper() + spelt[1:] or fallback
