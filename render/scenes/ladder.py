"""The ladder for one."""

from dataclasses import dataclass

from render.scenes import Cloth, Scene


@dataclass(frozen=True, slots=True)
class LadderStep:
    cloth: Cloth
    name: str
    stake: str  # "" for none
    won: bool
    open: bool
    chosen: bool


@dataclass(frozen=True, slots=True)
class LadderScene(Scene):
    picture = "ladder"

    title: str
    steps: tuple[LadderStep, ...]  # from the lowest
