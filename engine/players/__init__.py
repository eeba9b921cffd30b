"""Computer players. Each chooses from a `View` alone."""

from enum import StrEnum
from random import Random

from engine.actions import Action
from engine.players import easy, expert, normal
from engine.view import View

__all__ = ["Level", "choose"]


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    STRONG = "strong"  # the expert's policy, with no search
    EXPERT = "expert"


def choose(view: View, level: Level, rng: Random, *, effort: float = 1.0) -> Action:
    """The action of the seat in turn. It depends on the arguments and on nothing else, not even a clock.

    `effort` scales the expert's search; the other levels do none.
    """
    if not view.legal:
        raise ValueError("it is not this seat's turn")
    if level is Level.EASY:
        return easy.choose(view, rng)
    if level is Level.NORMAL:
        return normal.choose(view)
    return expert.choose(view, rng, 0 if level is Level.STRONG else effort)
