"""Time zones, by the names that people give them. A zone is stored as its IANA key: "Europe/Madrid"."""

import re
from collections import defaultdict
from datetime import datetime
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from anyascii import anyascii
from babel import Locale
from babel.dates import get_timezone_location

from bot.language.words import LANGUAGES, Words

UTC = "UTC"

# Short names that have one common meaning, and countries whose name means the zone of their capital.
_SHORT_NAMES = {
    UTC: "utc gmt",
    "Europe/Brussels": "cet cest",
    "Europe/London": "bst uk",
    "America/New_York": "est edt",
    "America/Chicago": "cst cdt",
    "America/Los_Angeles": "pst pdt",
    "Europe/Madrid": "peninsular",
    "Atlantic/Canary": "canaria canaries",
}
_MAIN_ZONES = {
    "AR": "America/Argentina/Buenos_Aires",
    "CL": "America/Santiago",
    "DE": "Europe/Berlin",
    "EC": "America/Guayaquil",
    "ES": "Europe/Madrid",
    "MX": "America/Mexico_City",
    "PT": "Europe/Lisbon",
}
_OFFSET = re.compile(r"(?:utc|gmt) ?([+-])(\d\d?)(?::?00)?")


def zone_named(name: str) -> str | None:
    """The zone that a city, a country, an IANA key or an offset such as "UTC+2" stands for."""
    if offset := _OFFSET.fullmatch(anyascii(name).lower()):
        hours = int(offset[1] + offset[2])
        if not -12 <= hours <= 14:
            return None
        return f"Etc/GMT{-hours:+}" if hours else UTC  # IANA writes the sign the other way round
    return _zones_by_name().get(_folded(name))


def zone_name(w: Words, zone: str) -> str:
    """The zone's city in the reader's language, or its offset if it has no city."""
    if zone.startswith("Etc/GMT"):
        return f"UTC{-int(zone.removeprefix('Etc/GMT')):+}"
    return zone if zone == UTC else _city(zone, w.language)


def local_time(moment: float, zone: str | None) -> datetime:
    """A Unix time on a zone's clocks. A community that has not chosen a zone goes by UTC."""
    return datetime.fromtimestamp(moment, ZoneInfo(zone or UTC))


def _city(zone: str, language: str) -> str:
    return get_timezone_location(ZoneInfo(zone), locale=language, return_city=True)


def _folded(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", anyascii(name).lower())


@cache
def _zones_by_name() -> dict[str, str]:
    """Where two share a name, the later one here wins."""
    countries: dict[str, list[str]] = defaultdict(list)
    for line in (files("tzdata.zoneinfo") / "zone.tab").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            country, _, zone, *_ = line.split("\t")
            countries[country].append(zone)
    zones = [zone for in_country in countries.values() for zone in in_country]
    by_country = {country: only[0] for country, only in countries.items() if len(only) == 1} | _MAIN_ZONES
    names = {name: zone for zone in zones for name in (zone.rpartition("/")[2], zone)}
    for language in LANGUAGES:
        country_names = Locale(language).territories
        names |= {_city(zone, language): zone for zone in zones}
        names |= {country_names[country]: zone for country, zone in by_country.items()}
    names |= {name: zone for zone, short in _SHORT_NAMES.items() for name in short.split()}
    return {_folded(name): zone for name, zone in names.items()}
