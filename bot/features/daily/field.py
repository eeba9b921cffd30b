"""Everyone who has played a day's deal, the computer levels included."""

from collections import Counter
from collections.abc import Mapping
from datetime import UTC, date, datetime

from bot.features.daily.store import deals
from bot.features.daily.store.deals import DayDeal
from bot.features.daily.store.rankings import Placed
from bot.runtime.clock import DAY
from bot.store.database import Reader
from engine.players import Level

COMPUTERS = (Level.EASY, Level.NORMAL, Level.EXPERT)  # each plays the deal too
_FEW = 2  # with no more people than this on a board, the computers are on it too, and take places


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
        """The percentage of the others that a margin beats; a tie is half. `ranked`: it is in the field."""
        beaten = sum(count for other, count in self._margins.items() if other < margin)
        tied, others = self._margins[margin] - ranked, self.size - ranked
        return round(100 * (beaten + tied / 2) / others) if others else 50

    def computers_among(self, people: int) -> Mapping[Level, int]:
        """The margins of the computers that share a board with this many people."""
        return self.dealt.computers if people <= _FEW else {}

    def place_of(self, placed: Placed, people: int) -> int:
        return placed.place + sum(margin > placed.figure for margin in self.computers_among(people).values())

    @property
    def shares(self) -> dict[int, int]:
        """The share of each margin in the field."""
        return {margin: self.share(margin) for margin in self._margins}
