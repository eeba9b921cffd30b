"""Reads a start time as people say it: "viernes 21:00", "mañana 9pm", "15/1 21h Canarias", "in 2 hours".

The hour is read here, since dateparser takes "21h" for a day or a delay. The day is dateparser's to read.
"""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.features.tournaments import signup, time_words
from bot.language.words import LANGUAGES, Refused
from bot.language.zones import local_time, zone_named
from bot.runtime.clock import HOUR, MINUTE

LONGEST = 100  # characters

_USUAL_HOURS = (17, 18, 19, 20, 21, 22)  # offered for a day with no hour
_LONGEST_ZONE = 3  # words
_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)

_Found = re.Match[str] | None


@dataclass(frozen=True, slots=True)
class When:
    """The parts of a typed time."""

    words: str  # those that made it, as they were typed
    other_words: str
    delay: _Found
    date: _Found
    hour: _Found
    weekday: _Found
    near_day: _Found
    zone: str | None

    @property
    def needs_zone(self) -> bool:
        return self.zone is None and self.delay is None


class _Sentence:
    """A typed sentence, from which each pattern removes the words that it matches."""

    def __init__(self, text: str) -> None:
        self._text, self._left = text, time_words.folded(text)
        self._taken: set[int] = set()

    def take(self, *patterns: re.Pattern[str]) -> _Found:
        found = next(filter(None, (pattern.search(self._left) for pattern in patterns)), None)
        if found:
            self._taken.update(range(*found.span()))
            self._left = self._left[: found.start()] + "|" * len(found[0]) + self._left[found.end() :]
        return found

    def take_zone(self) -> str | None:
        words = re.findall(r"[^\s,()]+", self._left)
        for length in range(_LONGEST_ZONE, 0, -1):
            for name in (words[first : first + length] for first in range(len(words) - length + 1)):
                if "|" not in "".join(name) and (zone := zone_named(" ".join(name))):
                    source = time_words.ZONE_BEFORE + " ".join(map(re.escape, name)) + time_words.ZONE_AFTER
                    if self.take(re.compile(rf"(?<!\w)\(?{source}\)?(?!\w)".replace(" ", r"\s+"))):
                        return zone
        return None

    def words(self, *, taken: bool) -> str:
        letters = (letter if (n in self._taken) == taken else " " for n, letter in enumerate(self._text))
        return " ".join("".join(letters).split())


def find(text: str) -> When | None:
    """Find a time among other words."""
    sentence = _Sentence(text)
    delay, day = sentence.take(time_words.DELAY), sentence.take(time_words.DATE)
    hour, weekday = sentence.take(*time_words.HOURS), sentence.take(time_words.WEEKDAY)
    parts = (delay, day, hour, weekday, sentence.take(time_words.NEAR_DAY))
    if not any(parts):
        return None
    zone = sentence.take_zone()
    return When(sentence.words(taken=True), sentence.words(taken=False), *parts, zone)


def read(text: str) -> When:
    """Read words that are all about a time. Raises `Refused`."""
    when = find(text) if len(text) <= LONGEST else None
    if when is None or re.search(r"\w", when.other_words):
        raise _unreadable(when.other_words if when else text)
    if when.delay and any((when.date, when.hour, when.weekday, when.near_day)):
        raise _unreadable(text)
    return when


def moments(when: When, zone: str, now: float) -> list[float]:
    """Each start that the words can mean, soonest first. Raises `Refused` if there is none."""
    if when.delay:
        count = int(when.delay["count"]) if when.delay["count"].isdecimal() else 1
        meant = {now // MINUTE * MINUTE + count * (HOUR if when.delay["hours"] else MINUTE)}
    else:
        meant = set()
        for hour in _hours(when):
            for days in _days(when, local_time(now, zone).date()):
                ahead = ({m for m in _on_clocks(day, hour, zone) if m > now} for day in days)
                meant |= next(filter(None, ahead), set())
    if not (reachable := sorted(moment for moment in meant if signup.within_reach(moment, now))):
        raise signup.out_of_reach()
    return reachable


def is_certain(when: When, moment: float, zone: str) -> bool:
    """Whether the words name an hour, and a date such as 1/6 was not read with the month first."""
    first = re.match(r"(\d\d?)[/.-](\d\d?)", when.date["date"]) if when.date else None
    swapped = first and int(first[2]) <= 12 and int(first[1]) != local_time(moment, zone).day
    return bool(when.hour or when.delay) and not swapped


def _on_clocks(day: date, hour: timedelta, zone: str) -> set[float]:
    """The Unix times that a local time can mean: two on the night that the clocks change, else one."""
    local = datetime.combine(day, time(), ZoneInfo(zone)) + hour
    return {local.replace(fold=fold).timestamp() for fold in (0, 1)}


def _hours(when: When) -> list[timedelta]:
    if when.hour is None:
        return [timedelta(hours=hour) for hour in _USUAL_HOURS]
    said = when.hour.groupdict()
    if "hour" not in said:
        return [timedelta(hours=12 if said["noon"] else 24)]
    hour, minute = int(said["hour"]), 30 if said["half"] else int(said["minute"] or 0)
    if hour > 24 or minute > 59 or (said["morning"] and hour > 12):
        raise _unreadable(when.hour[0])
    if hour > 12 or said["hour"].startswith("0"):
        hours = [hour]
    elif said["morning"]:
        hours = [hour % 12]
    elif hour == 12:
        hours = [24 if re.search("noche|night|soir", said["evening"] or "") else 12]
    elif said["evening"] or (when.near_day and when.near_day["tonight"]):
        hours = [hour + 12]
    else:
        hours = [hour] if said["h"] or said["unit"] else [hour, hour + 12]
    return [timedelta(hours=hour, minutes=minute) for hour in hours]


def _days(when: When, today: date) -> list[list[date]]:
    """For each reading of the words, the days that it may mean. The first that is still ahead is taken."""
    weekday = _parse(when.weekday["day"], today) if when.weekday else None
    if when.date or when.near_day:
        if when.date:
            orders = ("YMD",) if when.date["iso"] else ("DMY", "MDY")
            days = {day for order in orders if (day := _parse(when.date["date"], today - _DAY, order))}
            if not days:
                raise _unreadable(when.words)
        else:
            assert when.near_day is not None
            ahead = (
                2 if when.near_day["after"] else int(when.near_day["days"] or bool(when.near_day["tomorrow"]))
            )
            days = {today + ahead * _DAY}
        if weekday and not (days := {day for day in days if day.weekday() == weekday.weekday()}):
            raise Refused("That day of the week and that date don't agree.")
        return [[day] for day in days]
    if when.weekday is None or weekday is None:
        return [[today, today + _DAY]]
    if not (when.weekday["next"] or when.weekday["coming"]):
        return [[weekday - _WEEK, weekday]]
    # "Next Friday", said on a Monday, is this week's to some and next week's to others.
    this_week = weekday.isocalendar().week == today.isocalendar().week
    return [[weekday], [weekday + _WEEK]] if this_week else [[weekday]]


def _parse(words: str, after: date, order: str = "DMY") -> date | None:
    """The first day after the given one that the words name."""
    import dateparser

    settings = {"RELATIVE_BASE": datetime.combine(after, time.max), "PREFER_DATES_FROM": "future"}
    parsed = dateparser.parse(words, languages=list(LANGUAGES), settings=settings | {"DATE_ORDER": order})
    return parsed.date() if parsed else None


def _unreadable(words: str) -> Refused:
    return Refused(
        "I can't read “{words}” as a time. Try “friday 21:00”, “tomorrow 9pm” or “15/1 21:00 Madrid”.",
        words=words[:40],
    )
