"""Invitation codes: drawing one, and reading one as people send it."""

import re
import secrets
import unicodedata

# Of each pair that looks alike (O 0, I L 1, Z 2, S 5, G 6, B 8, U V) one at most is kept.
ALPHABET = "ABCDEFGHJKMNPQRSTVWXYZ3479"
_TRIED = 3  # of the words in one text that could be a code

_HALF = f"([{ALPHABET}]{{4}})"
_FORMS = [re.compile(rf"(?<![^\W_]){_HALF}{dash}{_HALF}(?![^\W_])") for dash in (" ?[-‐‑–—−] ?", "", " ")]


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(8))


def written(code: str) -> str:
    return f"{code[:4]}-{code[4:]}"


def codes_in(text: str) -> list[str]:
    """Find what may be codes in a text, likeliest first: those with a dash, and in capitals."""
    text = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    found = ("".join(m.groups()) for form in _FORMS for t in (text, text.upper()) for m in form.finditer(t))
    return list(dict.fromkeys(found))[:_TRIED]
