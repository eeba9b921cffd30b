import pytest

from bot.language.words import LANGUAGES, Refused, Words
from bot.language.zones import local_time, zone_name, zone_named
from bot.screens.zones import chosen_zone, zone_question
from tests.rigs.clock import START


@pytest.mark.parametrize(
    ("name", "zone"),
    {
        "madrid": "Europe/Madrid",
        "Europe/Madrid": "Europe/Madrid",
        "España": "Europe/Madrid",
        "Canarias": "Atlantic/Canary",
        "Londres": "Europe/London",
        "Ciudad de México": "America/Mexico_City",
        "Colombia": "America/Bogota",
        "UTC+2": "Etc/GMT-2",
        "gmt-03:00": "Etc/GMT+3",
        "UTC+0": "UTC",
        "UTC+15": None,
        "viernes": None,
        "": None,
    }.items(),
)
def test_a_zone_is_known_by_its_city_its_country_or_its_offset(name, zone):
    assert zone_named(name) == zone


def test_a_zone_is_named_in_the_readers_language():
    assert zone_name(Words("es"), "Europe/London") == "Londres"
    assert zone_name(Words("fr"), "Etc/GMT-2") == "UTC+2"
    assert (local_time(START, "Etc/GMT-2").hour, local_time(START, None).hour) == (2, 0)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_question_reaches_every_whole_hour_that_many_people_keep(language):
    hours, page = set(), "0"
    for _ in range(7):
        *cities, (elsewhere,) = zone_question(Words(language), START, str, page).buttons
        for button in (button for row in cities for button in row):
            time = local_time(START, chosen_zone(button.id))
            assert button.label.startswith(f"{time:%H:%M}")
            hours.add(time.hour)
        page = elsewhere.id
        assert chosen_zone(page) is None
    assert len(hours) >= 22
    with pytest.raises(Refused):
        chosen_zone("Atlantis")
