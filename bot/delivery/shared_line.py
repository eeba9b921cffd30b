"""When a platform's overall budget is spent, its lanes wait for it in one line."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from bot.delivery.budgets import Budgets
from bot.delivery.priority import Priority
from bot.delivery.surface import Lane
from bot.runtime.clock import Clock, Timer

T = TypeVar("T", bound=Hashable)


class SharedLine(Generic[T]):
    """Passes its members to `call`, the earliest due first, as the lane's budget has room for them."""

    def __init__(self, lane: Lane, budgets: Budgets, clock: Clock, call: Callable[[T], None]) -> None:
        self._lane, self._budgets, self._clock, self._call = lane, budgets, clock, call
        self._due: dict[T, float] = {}
        self._priorities: dict[T, Priority] = {}
        self._timer: Timer | None = None

    def must_wait(self, priority: Priority) -> bool:
        return bool(self._due or self._budgets.wait(self._lane, priority))

    def join(self, who: T, due: float, priority: Priority) -> None:
        self._due[who], self._priorities[who] = due, priority
        self._move_up()

    def leave(self, who: T) -> None:
        self._due.pop(who, None)
        self._priorities.pop(who, None)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _move_up(self) -> None:
        self.close()
        while self._due:
            first = min(self._due, key=self._due.__getitem__)
            priority = self._priorities[first]
            if priority.can_wait and self._due[first] <= self._clock.monotonic():
                priority = Priority.NEWS  # or all behind it would wait for spare budget too
            if wait := self._budgets.wait(self._lane, priority):
                self._timer = self._clock.call_later(wait, self._move_up)
                return
            self.leave(first)
            self._call(first)
