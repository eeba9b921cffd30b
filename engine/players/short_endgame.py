"""The last few tricks of any game for two, solved exactly by plain alpha-beta."""

from math import inf

from engine.actions import Action
from engine.players.bits import each
from engine.players.position import Position

MOST_CARDS = 6  # in a hand; more would take too long
_WIN = 1000  # in points of margin, which only choose among equal chances


class ShortEndgame:
    """Slower than `Endgame`, but it plays by whatever rules the position has."""

    def __init__(self, position: Position, seat: int) -> None:
        self._position, self._seat = position, seat

    def chance(self, action: Action | None) -> float:
        """Against the best defence: 1 for a win, 0 for a loss, and in between if vueltas follow."""
        return self._after(action, -inf)[1]

    def best(self, actions: list[Action]) -> Action:
        """The best chance, then the widest margin; of equals, the first."""
        choice, most = actions[0], -inf
        for action in actions:
            if (value := self._after(action, most)[0]) > most:
                choice, most = action, value
        return choice

    def _after(self, action: Action | None, low: float) -> tuple[float, float]:
        position = self._position.copy()
        if action:
            position.take(action)
        return self._search(position, low, inf)

    def _search(self, position: Position, low: float, high: float) -> tuple[float, float]:
        """The value for the seat, exact if it lies between `low` and `high`, and the chance behind it."""
        if position.live and position.has_tute():
            position.call_tute()
        if not position.live:
            chance = position.chance(self._seat)
            return _WIN * chance + position.margin(self._seat), chance
        mine, songs = position.turn == self._seat, position.songs()
        best = (-inf if mine else inf, 0.0)
        for card in reversed(each(songs or position.cards())):
            after = position.copy()
            if songs:  # singing never costs anything
                after.sing(card)
            else:
                after.play(card)
            found = self._search(after, low, high)
            best = max(best, found) if mine else min(best, found)
            low, high = (max(low, best[0]), high) if mine else (low, min(high, best[0]))
            if low >= high:
                break
        return best
