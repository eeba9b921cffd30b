"""A duel's scorecard."""

from dataclasses import dataclass

from render.scenes import Scene


@dataclass(frozen=True, slots=True)
class DuelRow:
    label: str  # "Deal 1"
    margins: tuple[str, str]  # "+12", or "?" for one that is not known yet
    better: int | None = None  # the column that did better


@dataclass(frozen=True, slots=True)
class DuelScene(Scene):
    picture = "duel"

    title: str
    names: tuple[str, str]
    deals: tuple[DuelRow, ...]  # three
    total: DuelRow
    winner: int | None = None
