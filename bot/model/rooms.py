"""The five rooms and their figures."""

from enum import StrEnum
from typing import NamedTuple

from render.scenes import Cloth


class Terms(NamedTuple):
    level: int
    stake: int
    points: tuple[int, int, int]  # XP for a win among 2, 3 and 4 sides


class Room(StrEnum):
    PASSPORT = "passport"
    TOURIST = "tourist"
    PRIORITY = "priority"
    BUSINESS = "business"
    LUXURY = "luxury"

    @property
    def terms(self) -> Terms:
        return _TERMS[self]

    @property
    def cloth(self) -> Cloth:
        return Cloth(self.value)


_TERMS = {
    Room.PASSPORT: Terms(level=1, stake=0, points=(20, 30, 40)),
    Room.TOURIST: Terms(level=3, stake=100, points=(40, 60, 80)),
    Room.PRIORITY: Terms(level=6, stake=500, points=(60, 90, 120)),
    Room.BUSINESS: Terms(level=10, stake=2_000, points=(100, 150, 200)),
    Room.LUXURY: Terms(level=15, stake=10_000, points=(160, 240, 320)),
}
