"""The games, each as its difference from plain Tute."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Any

from engine.cards import AS, CABALLO, REY, SOTA
from engine.rules import HouseRule, Rules


class Mode(StrEnum):
    HABANERO = "habanero"
    CLASSIC = "classic"
    CABRON = "cabron"
    CABRERO = "cabrero"
    GUINOTE = "guinote"
    BRISCA = "brisca"
    SUBASTADO = "subastado"

    def rules(
        self, players: int | None = None, *, tute: bool | None = None, house: Iterable[str] = frozenset()
    ) -> Rules:
        """The rules at a table, or ValueError. What is not given is as usual in this game.

        In a game that has no Tute call, it stays off.
        """
        return _rules(self, players, tute, frozenset(house))

    @property
    def player_counts(self) -> tuple[int, ...]:
        """The default comes first."""
        preset = _PRESETS[self]
        return (preset.usual.players, *preset.also_for)

    @property
    def house_rules(self) -> tuple[HouseRule, ...]:
        """Those that a table may turn on."""
        allowed = (*_PRESETS[self].house, HouseRule.HIDDEN_POINTS)
        return tuple(rule for rule in HouseRule if rule in allowed)

    @property
    def usual_hands(self) -> int:
        """The default of "hands to win"."""
        return _PRESETS[self].hands

    @property
    def allows_tute(self) -> bool:
        rules = _PRESETS[self].usual
        return rules.has_songs and not rules.auction


@dataclass(frozen=True, slots=True)
class _Preset:
    usual: Rules
    also_for: tuple[int, ...] = ()  # other numbers of players
    house: tuple[HouseRule, ...] = ()  # besides hidden points, which suit every game
    hands: int = 1


_PRESETS = {
    Mode.HABANERO: _Preset(
        Rules(players=2, dealt=8),
        house=(HouseRule.ROTATE_DEAL, HouseRule.TO_101, HouseRule.FOLLOW_TRUMPS),
    ),
    Mode.CLASSIC: _Preset(
        Rules(players=4, partners=True),
        house=(HouseRule.ROTATE_DEAL, HouseRule.TO_101, HouseRule.BOTH_SING),
    ),
    Mode.CABRON: _Preset(Rules(players=3), also_for=(4,), house=(HouseRule.ROTATE_DEAL,)),
    Mode.CABRERO: _Preset(Rules(players=3, middle_loses=True, rotate_deal=True), also_for=(4,)),
    Mode.GUINOTE: _Preset(
        Rules(
            players=4,
            dealt=6,
            partners=True,
            ranks=(AS, 3, REY, SOTA, CABALLO, 7, 6, 5, 4, 2),
            partner_relief=True,
            both_sing=True,
            use_it_or_lose_it=False,
            tute=False,
            exchange_ranks=(7,),
            last_chance=True,
            to_101=True,
            last_taker_deals=True,
        ),
        also_for=(2,),
        house=(HouseRule.ROTATE_DEAL, HouseRule.TWO_COTOS),
        hands=3,
    ),
    Mode.BRISCA: _Preset(
        Rules(
            players=2,
            dealt=3,
            partners=True,
            duties=False,
            last_trick_points=0,
            has_songs=False,
            tute=False,
            tricks_break_ties=True,
            rotate_deal=True,
        ),
        also_for=(3, 4),
        house=(HouseRule.NO_EXCHANGE,),
    ),
    Mode.SUBASTADO: _Preset(Rules(players=3, auction=True, tute=False, rotate_deal=True)),
}


@cache
def _rules(mode: Mode, players: int | None, tute: bool | None, house: frozenset[str]) -> Rules:
    usual = _PRESETS[mode].usual
    players = usual.players if players is None else players
    if players not in mode.player_counts:
        raise ValueError(f"{mode} is not played by {players}")
    if strange := house.difference(mode.house_rules):
        raise ValueError(f"{min(strange)} is not a house rule of {mode}")
    tute = usual.tute if tute is None else tute and mode.allows_tute
    changes: dict[str, Any] = dict.fromkeys(house, True)
    return replace(usual, players=players, tute=tute, house=frozenset(map(HouseRule, house)), **changes)
