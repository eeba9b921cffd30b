"""The stretches of time that a board can cover. All are in UTC, and a week begins on Monday."""

from enum import StrEnum

from bot.language.words import mark
from bot.ledger.store.boards import DAYS, WEEKS, WHOLE_SEASON
from bot.model import terms

_THURSDAY = 3  # day 0 was one


class Period(StrEnum):
    """A button names one by its place here, so the order stays."""

    ALL = "all"
    MONTH = "month"
    WEEK = "week"
    TODAY = "today"

    def key(self, now: float) -> int:
        """As the store knows the one that holds this moment."""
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
