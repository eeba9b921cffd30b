"""What a table plays, and how."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.model.rooms import Room
from engine.modes import Mode
from engine.rules import HANDS_TO_WIN, HouseRule, Rules

Value = str | int | bool  # of a command's option

_HOUSE_CODES = {rule[:2]: rule for rule in HouseRule}  # their whole names would not fit a button's id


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

    @property
    def words(self) -> tuple[str, ...]:
        """The game, without its room and pace, as arguments for a button. `from_words` reads them."""
        house = "-".join(code for code, rule in _HOUSE_CODES.items() if rule in self.house)
        return self.mode, str(self.players), str(self.hands), str(int(self.tute)), house

    @classmethod
    def from_words(cls, words: Sequence[str]) -> "Options":
        """Read what `words` wrote. Raises ValueError unless it describes a game that can be played."""
        mode, players, hands, tute, codes = words
        house = frozenset(rule for code, rule in _HOUSE_CODES.items() if code in codes.split("-"))
        rules = Mode(mode).rules(int(players), tute=tute == "1", house=house)
        if int(hands) not in HANDS_TO_WIN:
            raise ValueError(f"no match goes to {hands}")
        return cls(Mode(mode), rules.players, int(hands), rules.tute, house=house)
