"""Languages. English is the source; every other has gettext catalogues in `locales/<language>/*.po`.

By convention a `Words` is named `w`, because messages are found by the calls `w(...)`, `w.rich(...)`,
`w.plural(...)`, `mark(...)` and `Refused(...)`. Values go in `{braces}` and are never read as markup.
"""

import io
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter

from babel import Locale
from babel.lists import format_list
from babel.messages import mofile, pofile
from babel.numbers import format_decimal
from babel.support import Translations

from bot.language.text import Span, Text

LANGUAGES = {"en": "English", "es": "Español", "fr": "Français"}
NEAREST = {"ca": "es", "gl": "es", "eu": "es"}  # Catalan, Galician and Basque speakers read Spanish
LOCALES = Path(__file__).with_name("locales")
_FEATURES = Path(__file__).parents[1] / "features"  # each has a `locales` of its own


def mark(message: str) -> str:
    """Mark a message that is translated later, by `w(message)`."""
    return message


class Words:
    def __init__(self, language: str) -> None:
        self.language = language
        self._locale = Locale(language)
        # A copy of its own to merge into, and any catalogue carries the language's rule for plurals.
        first = next((LOCALES / language).glob("*.po"), None)
        self._catalogue = Translations(io.BytesIO(_compiled(first)) if first else None)
        self._included: set[Path] = set()
        self._translated = lru_cache(maxsize=4096)(self._catalogue.gettext)
        for locales in (LOCALES, *sorted(_FEATURES.glob("*/locales"))):
            self.include(locales)

    def include(self, locales: Path) -> None:
        if locales in self._included:
            return
        self._included.add(locales)
        for path in sorted((locales / self.language).glob("*.po")):
            self._catalogue.merge(_catalogue(path))
        self._translated.cache_clear()

    def __call__(self, message: str, /, **values: object) -> str:
        return self._translated(message).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """Translate the form that suits `n`. `{n}` stands for the number, written the local way."""
        return self._catalogue.ngettext(one, many, n).format(n=self.number(n), **values)

    def rich(self, message: str, /, **values: str | int | Text) -> Text:
        """Translate into `Text`: `*stars*` in the message make bold, and a value may itself be a `Text`."""
        spans: list[Span] = []
        for literal, field, bold in _parse(self._translated(message)):
            value = literal if field is None else values[field]
            spans += value if isinstance(value, tuple) else (Span(str(value), bold),)
        return tuple(spans)

    def number(self, n: int) -> str:
        return str(n) if abs(n) < 1000 else format_decimal(n, locale=self._locale)

    def listed(self, items: Sequence[str], *, either: bool = False) -> str:
        """Items joined with "and", or with "or"."""
        return format_list(items, "or" if either else "standard", locale=self._locale)


class Languages:
    """Every language's words, loaded once."""

    def __init__(self) -> None:
        self._words = {language: Words(language) for language in LANGUAGES}

    def __getitem__(self, language: str) -> Words:
        return self._words[language]

    def include(self, locales: Path) -> None:
        """Add an adapter's own catalogues."""
        for words in self._words.values():
            words.include(locales)

    def first_of(self, *locales: str | None) -> Words:
        """The first of these locales that the bot speaks, else English."""
        codes = (locale.replace("_", "-").partition("-")[0].lower() for locale in locales if locale)
        spoken = (NEAREST.get(code, code) for code in codes)
        return self._words[next((language for language in spoken if language in LANGUAGES), "en")]


class Refused(Exception):
    """A request turned down, with a reason for the one who made it. Nothing has changed.

    A value may be a function of `Words`, when it needs translating itself.
    """

    def __init__(self, message: str, /, **values: str | int | Callable[[Words], str]) -> None:
        super().__init__(message)
        self._values = values

    def reason(self, w: Words) -> str:
        return w(self.args[0], **{key: v(w) if callable(v) else v for key, v in self._values.items()})


@lru_cache(maxsize=2048)
def _parse(message: str) -> tuple[tuple[str, str | None, bool], ...]:
    parts: list[tuple[str, str | None, bool]] = []
    for index, stretch in enumerate(message.split("*")):
        for literal, field, _, _ in Formatter().parse(stretch):
            if literal:
                parts.append((literal, None, index % 2 == 1))
            if field:
                parts.append(("", field, index % 2 == 1))
    return tuple(parts)


@cache
def _compiled(path: Path) -> bytes:
    """Compile a catalogue in memory, so that there is no build step and no stale .mo file."""
    compiled = io.BytesIO()
    with path.open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    return compiled.getvalue()


@cache
def _catalogue(path: Path) -> Translations:
    return Translations(io.BytesIO(_compiled(path)))
