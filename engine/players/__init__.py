"""Computer players. Each chooses from a `View` alone."""

from enum import StrEnum
from random import Random

from engine.actions import Action
from engine.view import View


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


def choose(view: View, level: Level, rng: Random) -> Action:
    """The action of the seat in turn. It depends on the view and the generator, and on nothing else."""
    return rng.choice(view.legal)
