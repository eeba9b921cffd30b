"""The figures of levels, chips and the rules against farming. The rooms' own are in `bot.model.rooms`."""

from datetime import UTC, datetime
from math import isqrt

from bot.model.rooms import Room
from bot.runtime.clock import DAY

KEPT_DAYS = 30  # a table or a tournament that has ended, and a community that the bot has left
WELCOME_CHIPS = 1_000
DAILY_CHIPS = 200
SOLO_POINTS_A_DAY = 100
SAME_PEOPLE_A_DAY = 10
TRICKS_BEFORE_CONCEDING = 2

_LEVEL_STEP = 25


def points_for(level: int) -> int:
    """The XP that a level takes."""
    return _LEVEL_STEP * level * (level - 1) // 2


def level_at(points: int) -> int:
    return (1 + isqrt(1 + 8 * (points // _LEVEL_STEP))) // 2


def level_progress(points: int) -> float:
    """The share of the way from the level that this XP has reached to the next."""
    level = level_at(points)
    return (points - points_for(level)) / (points_for(level + 1) - points_for(level))


def match_points(room: Room, sides: int, *, won: bool) -> int:
    return room.terms.points[sides - 2] if won else room.terms.points[0] // 4


def day_of(moment: float) -> int:
    return int(moment // DAY)


def month_of(moment: float) -> int:
    date = datetime.fromtimestamp(moment, UTC)
    return date.year * 100 + date.month
