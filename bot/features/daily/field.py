"""Everyone who has played a day's deal, the computer levels included."""

from collections import Counter
from datetime import UTC, date, datetime

from bot.features.daily.store import deals
from bot.features.daily.store.deals import DayDeal
from bot.runtime.clock import DAY
from bot.store.database import Reader


def date_of(day: int) -> date:
    return datetime.fromtimestamp(day * DAY, UTC).date()


def month_of(day: int) -> int:
    return date_of(day).year * 100 + date_of(day).month


class DayField:
    def __init__(self, dealt: DayDeal, people: dict[int, int]) -> None:
        self.dealt = dealt
        self._margins = Counter(people) + Counter(dealt.computers.values())
        self.size = self._margins.total()

    @classmethod
    async def of(cls, db: Reader, dealt: DayDeal) -> "DayField":
        return cls(dealt, await deals.margins(db, dealt.day))

    def share(self, margin: int, *, ranked: bool = True) -> int:
        """Of the others, in percent, a tie being half. A margin that is `ranked` is in the field itself."""
        beaten = sum(count for other, count in self._margins.items() if other < margin)
        tied, others = self._margins[margin] - ranked, self.size - ranked
        return round(100 * (beaten + tied / 2) / others) if others else 50

    @property
    def shares(self) -> dict[int, int]:
        """By margin."""
        return {margin: self.share(margin) for margin in self._margins}
