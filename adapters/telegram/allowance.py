"""Finds out whether ephemeral messages spend their group's flood budget, which Telegram does not say.

They are taken to. But a few edits a minute that would have to wait are let through, and the server answers:
by taking more calls than its limit, or by a 429 or a slow call.
"""

import json
import logging
from collections import OrderedDict, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from adapters.telegram.lanes import BURST, MINUTE, ephemeral_lane_of, lane_of, trial_lane_of
from bot.club import Club
from bot.delivery.budgets import Need
from bot.delivery.surface import Flooded, Lane, Rate
from bot.runtime.clock import DAY, HOUR
from bot.store.database import StoreUnavailable

log = logging.getLogger(__name__)

# The server sleeps through a short flood wait, and refuses only for a long one. Seconds more than usual:
_SHORTEST_WAIT, _SLOW = 0.8, 3.0
_AVERAGED = 5  # about so many calls say what is usual
_WAY_THERE = 1.0  # by which calls may have reached the server closer together than they set out
_ENOUGH_GROUPS = 3  # once so many have been warned, no other tries
_NOTE = "telegram:counted"


class EphemeralAllowance:
    def __init__(self, club: Club) -> None:
        self._club, self._clock, self._budgets = club, club.clock, club.budgets
        self._free, self._usual = False, 0.0
        self._warned: dict[int, float] = {}  # the last few groups, and until when all their calls count
        self._calls: OrderedDict[int, deque[float]] = OrderedDict()  # when each that was taken had set out

    async def recall(self) -> None:
        """Raises `StoreUnavailable`."""
        self._warned = dict(json.loads(await self._club.db.note(_NOTE) or "[]"))

    def lane(self, group: int, *, may_try: bool = True) -> Lane:
        """For the next edit of an ephemeral message."""
        shared, warned = lane_of(group), self._standing_warnings()
        if group in warned or len(warned) >= _ENOUGH_GROUPS:
            return shared
        if self._free:
            return ephemeral_lane_of(group)
        trial = trial_lane_of(group)
        held_up = self._budgets.wait(shared, Need.OWED) and not self._budgets.wait(trial, Need.NOW)
        return trial if held_up and may_try else shared

    @contextmanager
    def watching(self, chat: int) -> Iterator[None]:
        """Around every send and edit."""
        if chat > 0 or not self._club.config.rate_limits:
            yield
            return
        began = self._clock.monotonic()
        try:
            yield
        except Flooded:
            self._blame(chat, began, DAY)
            raise
        took = self._clock.monotonic() - began
        late, self._usual = took - self._usual, self._usual + (took - self._usual) / _AVERAGED
        if late > _SLOW or (late > _SHORTEST_WAIT and not self._free and not self._beyond_limit(chat)):
            self._blame(chat, began, HOUR)
        self._credit(chat, began)

    def _beyond_limit(self, group: int) -> bool:
        """Whether a call that has just been taken was one too many, however late it arrived."""
        # The burst limit is only hearsay, so after a warning it proves nothing.
        limits = (MINUTE,) if self._standing_warnings() else (MINUTE, BURST)
        return any(_fill(self._calls.get(group, deque()), limit, self._clock.monotonic()) for limit in limits)

    def _credit(self, group: int, began: float) -> None:
        if not self._free and self._beyond_limit(group):
            log.info("Telegram does not count ephemeral messages against a group: hands go at full speed.")
            self._free = True
        self._calls.setdefault(group, deque(maxlen=MINUTE.calls)).append(began)
        self._calls.move_to_end(group)
        while next(iter(self._calls.values()))[-1] < began - MINUTE.seconds:
            self._calls.popitem(last=False)

    def _blame(self, group: int, began: float, seconds: float) -> None:
        calls = self._calls.get(group, deque())
        lenient = (limit._replace(seconds=limit.seconds + _WAY_THERE) for limit in (MINUTE, BURST))
        if not any(_fill(calls, limit, began) for limit in lenient):
            return  # inside the limits, it has some other cause
        if not self._budgets.transfer(trial_lane_of(group), lane_of(group)):
            return
        log.info("Telegram counts ephemeral messages against chat %s: its hands go at its pace.", group)
        warned = self._standing_warnings() | {group: self._clock.now() + seconds}
        self._free, self._warned = False, dict(list(warned.items())[-_ENOUGH_GROUPS:])
        self._club.tasks.spawn(self._remember(), "noting a flood warning")

    def _standing_warnings(self) -> dict[int, float]:
        return {group: until for group, until in self._warned.items() if until > self._clock.now()}

    async def _remember(self) -> None:
        with suppress(StoreUnavailable):  # after a restart it is found out again
            await self._club.db.set_note(_NOTE, json.dumps(list(self._warned.items())))


def _fill(calls: deque[float], limit: Rate, at: float) -> bool:
    """Whether these calls leave no room for one more at that time."""
    return len(calls) >= limit.calls and calls[-limit.calls] > at - limit.seconds
