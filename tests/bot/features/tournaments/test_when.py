"""Start times as people type them."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.features.tournaments import when
from bot.language.words import Refused, Words

MADRID = "Europe/Madrid"
NOW = "2026-01-02 12:00"  # a Friday


def meant(words, now=NOW):
    said, zone = when.read(words), ZoneInfo(MADRID)
    moments = when.moments(
        said, said.zone or MADRID, datetime.fromisoformat(now).replace(tzinfo=zone).timestamp()
    )
    return [f"{datetime.fromtimestamp(moment, zone):%d/%m %H:%M}" for moment in moments]


@pytest.mark.parametrize(
    ("words", "start"),
    {
        "viernes 21:00": "02/01 21:00",
        "viernes 08:00": "09/01 08:00",
        "el Sábado a las 21.30": "03/01 21:30",
        "sabado a las 9 y media de la noche": "03/01 21:30",
        "mañana 9pm": "03/01 21:00",
        "mañana 21h": "03/01 21:00",
        "mañana a las 10 de la mañana": "03/01 10:00",
        "pasado mañana 21:00": "04/01 21:00",
        "esta noche a las 10": "02/01 22:00",
        "el próximo viernes 21:00": "09/01 21:00",
        "martes 21:00": "06/01 21:00",
        "15 de enero a las 21": "15/01 21:00",
        "2 de enero 21:00": "02/01 21:00",
        "jueves 15 de enero, 21:00": "15/01 21:00",
        "en 3 días a las 21": "05/01 21:00",
        "en 2 horas": "02/01 14:00",
        "vendredi 21h30": "02/01 21:30",
        "demain à 9h": "03/01 09:00",
        "le 1er février à midi": "01/02 12:00",
        "aujourd’hui 20h": "02/01 20:00",
        "dans 30 minutes": "02/01 12:30",
        "Friday at 9 p.m.": "02/01 21:00",
        "sat 4 PM": "03/01 16:00",
        "Jan 15th 9pm": "15/01 21:00",
        "tonight at midnight": "03/01 00:00",
        "in an hour": "02/01 13:00",
        "15/1 21:00": "15/01 21:00",
        "1/15 21:00": "15/01 21:00",
        "5/1 21:00": "05/01 21:00",
        "2026-01-05 21:00": "05/01 21:00",
        "21:00": "02/01 21:00",
        "08:00": "03/01 08:00",
        "viernes 21:00 Canarias": "02/01 22:00",
        "sábado 15:00 hora de Buenos Aires": "03/01 19:00",
        "friday 3pm New York time": "02/01 21:00",
        "21:00 (Europe/London)": "02/01 22:00",
        "21:00 UTC+3": "02/01 19:00",
    }.items(),
)
def test_a_time_is_read_as_it_was_meant(words, start):
    assert meant(words) == [start]


def test_an_ambiguous_time_has_each_of_its_meanings():
    assert meant("sábado a las 9") == ["03/01 09:00", "03/01 21:00"]
    assert meant("next sunday 21:00") == ["04/01 21:00", "11/01 21:00"]
    assert meant("sunday 02:30", now="2026-10-23 12:00") == ["25/10 02:30"] * 2
    assert meant("hoy a las 9") == ["02/01 21:00"], "the morning's has passed"


@pytest.mark.parametrize(
    ("words", "reason"),
    {
        "viernes 21:00 Narnia": "“Narnia”",
        "soon": "“soon”",
        "21": "“21”",
        "friday 25:00": "“25:00”",
        "31/2 21:00": "can't read",
        "mañana en 2 horas": "can't read",
        "lunes 15 de enero 21:00": "don't agree",
        "hoy 08:00": "next 30 days",
        "15 de marzo 21:00": "next 30 days",
        "friday " * 90: "can't read",
    }.items(),
)
def test_what_is_no_time_is_refused_with_the_cause(words, reason):
    with pytest.raises(Refused) as refused:
        meant(words)
    assert reason in refused.value.reason(Words("en"))
