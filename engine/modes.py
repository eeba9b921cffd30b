"""The games, each as its difference from plain Tute."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from engine.rules import Rules, pack

__all__ = ["Mode", "pack"]


class Mode(StrEnum):
    HABANERO = "habanero"
    CLASSIC = "classic"
    CABRON = "cabron"
    CABRERO = "cabrero"

    def rules(
        self, players: int | None = None, *, tute: bool | None = None, house: frozenset[str] = frozenset()
    ) -> Rules:
        """The rules at a table, or ValueError. What is not given is as usual in this game."""
        return _rules(self, players, tute, house)

    @property
    def player_counts(self) -> tuple[int, ...]:
        """The default comes first."""
        preset = _PRESETS[self]
        return (preset.usual.players, *preset.also_for)

    # These say what holds at the game's usual table. `rules` answers for any table.

    @property
    def in_pairs(self) -> bool:
        return self.rules().in_pairs

    @property
    def has_stock(self) -> bool:
        return self.rules().has_stock

    @property
    def middle_loses(self) -> bool:
        return self.rules().middle_loses

    def side(self, seat: int) -> int:
        return self.rules().side(seat)

    def sides(self, players: int) -> int:
        return replace(self.rules(), players=players).sides

    def hand_size(self, players: int) -> int:
        return replace(self.rules(), players=players).hand_size


@dataclass(frozen=True, slots=True)
class _Preset:
    usual: Rules
    also_for: tuple[int, ...] = ()  # other numbers of players


_PRESETS = {
    Mode.HABANERO: _Preset(Rules(players=2, dealt=8)),
    Mode.CLASSIC: _Preset(Rules(players=4, partners=True)),
    Mode.CABRON: _Preset(Rules(players=3), also_for=(4,)),
    Mode.CABRERO: _Preset(Rules(players=3, middle_loses=True), also_for=(4,)),
}


@cache
def _rules(mode: Mode, players: int | None, tute: bool | None, house: frozenset[str]) -> Rules:
    usual = _PRESETS[mode].usual
    players = usual.players if players is None else players
    if players not in mode.player_counts:
        raise ValueError(f"{mode} is not played by {players}")
    if house:
        raise ValueError(f"{min(house)} is not a house rule of {mode}")
    return replace(usual, players=players, tute=usual.tute if tute is None else tute)
