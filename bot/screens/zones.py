"""The question of a community's time zone, for whichever feature first needs it."""

from collections.abc import Callable

from bot.language.text import lines
from bot.language.words import Words
from bot.language.zones import local_time, zone_name, zone_named
from bot.ui.buttons import unknown_button
from bot.ui.screen import Button, Screen, in_rows

_A_PAGE = 8
# Each is the argument of a button, and a name that `zone_named` knows.
_FIRST = {
    "en": "London Madrid New_York Chicago Denver Los_Angeles Sydney UTC",
    "es": "Madrid Canary Mexico_City Bogota Caracas Santiago Buenos_Aires Montevideo",
    "fr": "Paris Brussels Zurich Madrid Toronto Martinique Casablanca Reunion",
}
_WORLD = """
    Honolulu Anchorage Los_Angeles Phoenix Denver Mexico_City Chicago Bogota Lima Havana New_York Caracas
    Halifax Santiago Buenos_Aires Sao_Paulo Azores UTC Canary London Lagos Madrid Paris Johannesburg Athens
    Cairo Moscow Tehran Dubai Karachi Kolkata Dhaka Bangkok Manila Tokyo Adelaide Brisbane Sydney Noumea
    Auckland
"""


def zone_question(w: Words, now: float, id_for: Callable[[str], str], page: str = "0") -> Screen:
    """Offer cities with their present time. `id_for` makes a button's id from its last argument.

    Give that argument to `chosen_zone`. If it returns None, ask again with the argument as `page`.
    """
    first = _FIRST.get(w.language, _FIRST["en"]).split()
    cities = [*first, *(city for city in _WORLD.split() if city not in first)]
    start = int(page) * _A_PAGE if int(page) * _A_PAGE < len(cities) else 0
    choices = [Button(_label(w, city, now), id_for(city)) for city in cities[start : start + _A_PAGE]]
    elsewhere = Button(w("Elsewhere"), id_for(str(start // _A_PAGE + 1)))
    question = w.rich("🕘 *What time is it where you play?* I will remember it for this chat.")
    return Screen(lines(question), buttons=(*in_rows(choices, 2), (elsewhere,)))


def chosen_zone(argument: str) -> str | None:
    """The zone that a button of `zone_question` chose, or None if it asks for another page."""
    if argument.isdecimal():
        return None
    if (zone := zone_named(argument)) is None:
        raise unknown_button()
    return zone


def _label(w: Words, city: str, now: float) -> str:
    zone = zone_named(city)
    assert zone is not None
    name = zone_name(w, zone).removeprefix("Ciudad de ").removesuffix(" de Chile")  # two share a row
    return f"{local_time(now, zone):%H:%M} {name}"
