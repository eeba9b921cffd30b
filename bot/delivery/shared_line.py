"""When a platform's overall budget is spent, its lanes wait for it in one line."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from bot.delivery.budgets import Budgets, Need
from bot.delivery.surface import Lane
from bot.runtime.clock import Clock, Timer

T = TypeVar("T", bound=Hashable)


class SharedLine(Generic[T]):
    def __init__(self, lane: Lane, budgets: Budgets, clock: Clock, call: Callable[[T], None]) -> None:
        """Whoever is due first is called, and leaves the line, as soon as the budget has room for them."""
        self._lane, self._budgets, self._clock, self._call = lane, budgets, clock, call
        self._due: dict[T, float] = {}
        self._needs: dict[T, Need] = {}
        self._timer: Timer | None = None

    def in_the_way(self, need: Need) -> bool:
        return bool(self._due or self._budgets.wait(self._lane, need))

    def join(self, who: T, due: float, need: Need) -> None:
        self._due[who], self._needs[who] = due, need
        self._move_up()

    def leave(self, who: T) -> None:
        self._due.pop(who, None)
        self._needs.pop(who, None)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _move_up(self) -> None:
        self.close()
        while self._due:
            first = min(self._due, key=self._due.__getitem__)
            need = self._needs[first]
            if need is Need.SPARE and self._due[first] <= self._clock.monotonic():
                need = Need.OWED  # or all behind it would wait for a surplus too
            if wait := self._budgets.wait(self._lane, need):
                self._timer = self._clock.call_later(wait, self._move_up)
                return
            self.leave(first)
            self._call(first)
