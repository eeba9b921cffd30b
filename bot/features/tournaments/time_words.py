"""Finds the words for a day and an hour in a sentence, in any of the bot's languages at once."""

import re
import unicodedata
from collections.abc import Iterable

from babel.dates import get_day_names, get_month_names

from bot.language.words import LANGUAGES


def folded(text: str) -> str:
    """The text in lower case and without accents, with every letter still at its position."""
    return "".join(unicodedata.normalize("NFD", letter)[0].lower() for letter in text).replace("’", "'")


def _either(words: Iterable[str]) -> str:
    return "|".join(sorted({re.escape(folded(word).rstrip(".")) for word in words}, key=len, reverse=True))


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w:/+-])(?:{source})(?![\w:/])".replace(" ", r"\s+"))


_WEEKDAY = _either(
    [
        *(day for language in LANGUAGES for day in get_day_names("wide", locale=language).values()),
        *get_day_names("abbreviated", locale="en").values(),
    ]
)
_MONTH = _either(
    month
    for language in LANGUAGES
    for width in ("wide", "abbreviated")
    for month in get_month_names(width, locale=language).values()
)
_THE = r"(?:(?:on|the|this|el|este|le|ce) )*"
_NUMBERED = r"\d\d?(?:st|nd|rd|th|er)?"
_MORNING = r"a\.?m\.?|de la manana|du matin|in the morning"
_EVENING = r"p\.?m\.?|de la tarde|de la noche|du soir|de l'apres-midi|in the (?:afternoon|evening)|at night"

WEEKLY = _pattern(
    r"weekly|every week|semanal(?:mente)?|cada semana|todas las semanas"
    r"|hebdo(?:madaire)?|chaque semaine|toutes les semaines"
    rf"|(?:every|cada|todos los|chaque|tous les)(?= (?:{_WEEKDAY})s?\b)"
)
DELAY = _pattern(
    r"(?:in|en|dentro de|dans) (?P<count>\d{1,3}|an?|une?|una)\s*"
    r"(?:(?P<hours>h|hours?|horas?|heures?)|min|mins|minutes?|minutos?)"
)
# Tried in this order. A bare number is no hour, since it may count hands or players.
HOURS = (
    _pattern(r"(?:(?:at|al?) )?(?:(?P<noon>noon|mediodia|midi)|(?P<midnight>midnight|medianoche|minuit))"),
    _pattern(
        r"(?:(?P<at>at|a las?) |(?:a|vers) )?(?P<hour>\d\d?)"
        r"(?:(?:[:.]|(?P<h>h))(?P<minute>\d\d)| (?P<half>y media))?"
        rf"(?:\s*(?:(?P<morning>{_MORNING})|(?P<evening>{_EVENING})|(?P<unit>h|hs|horas|heures?)))?"
        r"(?(minute)|(?(at)|(?(morning)|(?(evening)|(?(unit)|(?!))))))"
    ),
)
DATE = _pattern(
    rf"{_THE}(?P<date>(?P<iso>\d{{4}}-\d\d-\d\d)|\d\d?[/-]\d\d?(?:[/-]\d\d(?:\d\d)?)?|\d\d?\.\d\d?\.\d{{4}}"
    rf"|{_NUMBERED} (?:(?:de|of) )?(?:{_MONTH})(?: (?:de )?\d{{4}})?"
    rf"|(?:{_MONTH}) {_NUMBERED}(?![.h]\d|\s*[ap]m)(?:,? \d{{4}})?)"
)
WEEKDAY = _pattern(
    rf"{_THE}(?P<next>(?:next|proximo) )?(?P<day>{_WEEKDAY})s?(?P<coming> (?:prochain|proximo|que viene))?"
)
NEAR_DAY = _pattern(
    r"(?P<after>(?:the )?day after tomorrow|pasado manana|apres-demain)|(?P<tomorrow>tomorrow|manana|demain)"
    r"|(?:in|en|dentro de|dans) (?P<days>\d\d?) (?:days?|dias?|jours?)"
    r"|(?P<tonight>tonight|this evening|esta noche|esta tarde|ce soir)|today|hoy|aujourd'hui"
)
ZONE_BEFORE = r"(?:(?:hora de|hora|heure de|in|en) )?"
ZONE_AFTER = r"(?: time)?"
