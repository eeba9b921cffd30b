"""The stretches of time that a board can cover. All are in UTC, and a week begins on Monday."""

from enum import StrEnum

from bot.language.words import mark
from bot.ledger.store.boards import DAYS, WEEKS, WHOLE_SEASON
from bot.model import terms

_THURSDAY = 3  # day 0 was one


class Period(StrEnum):
    """Buttons name a period by its position here, so the order must not change."""

    ALL = "all"
    MONTH = "month"
    WEEK = "week"
    TODAY = "today"

    def key(self, now: float) -> int:
        """The number under which the store keeps the period that holds this moment."""
        match self:
            case Period.ALL:
                return WHOLE_SEASON
            case Period.MONTH:
                return terms.month_of(now)
            case Period.WEEK:
                return WEEKS + (terms.day_of(now) + _THURSDAY) // 7
            case Period.TODAY:
                return DAYS + terms.day_of(now)


PERIOD_NAMES: dict[str, str] = {
    Period.ALL: mark("All time"),
    Period.MONTH: mark("This month"),
    Period.WEEK: mark("This week"),
    Period.TODAY: mark("Today"),
}
