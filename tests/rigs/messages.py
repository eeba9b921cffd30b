"""Finds the messages to translate. `python -m tests.rigs.messages` writes them to the template."""

import ast
from functools import cache

from babel.messages import Catalog, pofile

from bot.language.words import LOCALES

KEYWORDS = {"w", "public_w", "rich", "plural", "mark", "Refused"}
ROOT = LOCALES.parents[2]
TEMPLATE = LOCALES / "tute.pot"


@cache
def messages_in(path):
    """Each is a text, or a singular and its plural.

    By the syntax tree, since Babel's extractor misses a call inside another's arguments.
    """
    found = []
    for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(call, ast.Call) and call.args and isinstance(call.args[0], ast.Constant):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            if name in KEYWORDS:
                found.append(
                    tuple(a.value for a in call.args[:2]) if name == "plural" else call.args[0].value
                )
    return found


def template():
    catalogue = Catalog(project="Tute", fuzzy=False)
    for path in sorted(path for package in ("adapters", "bot") for path in (ROOT / package).rglob("*.py")):
        for message in messages_in(path):
            catalogue.add(message, locations=[(path.relative_to(ROOT).as_posix(), None)])
    return catalogue


if __name__ == "__main__":
    with TEMPLATE.open("wb") as file:
        pofile.write_po(file, template(), width=0, omit_header=True)
