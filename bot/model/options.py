"""What a table plays, and how."""

from dataclasses import dataclass
from enum import StrEnum

from bot.model.rooms import Room
from engine.modes import Mode
from engine.rules import HouseRule, Rules

Value = str | int | bool  # of a command's option


class Pace(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    SLOW = "slow"

    @property
    def seconds(self) -> int:
        """The time allowed for one move."""
        return {Pace.QUICK: 30, Pace.NORMAL: 90, Pace.SLOW: 24 * 3600}[self]


@dataclass(frozen=True, slots=True)
class Options:
    mode: Mode = Mode.CLASSIC
    players: int = 4
    hands: int = 1
    tute: bool = True
    room: Room = Room.PASSPORT
    pace: Pace = Pace.NORMAL
    house: frozenset[HouseRule] = frozenset()

    @classmethod
    def usual(cls, mode: Mode, players: int | None = None) -> "Options":
        """A game as it is usually played."""
        rules = mode.rules(players)
        return cls(mode, rules.players, mode.usual_hands, rules.tute)

    @property
    def rules(self) -> Rules:
        return self.mode.rules(self.players, tute=self.tute, house=self.house)
