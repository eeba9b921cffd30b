"""Where computer players think."""

from random import Random

from engine.actions import Action
from engine.players import Level, choose
from engine.view import View


class Thinker:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    async def move(self, view: View, level: Level) -> Action:
        """Never fails, and never holds up the event loop."""
        return choose(view, level, self._rng)

    async def close(self) -> None:
        pass
