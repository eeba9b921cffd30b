"""Finds out whether ephemeral messages spend their group's flood budget, which Telegram does not say.

The bot assumes that they do, but lets through a few edits a minute that would have to wait. If the server
takes more calls than its limit, they are free. If it answers 429, or slowly, they count.
"""

import logging
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from adapters.telegram.expiring import SavedExpiringSet
from adapters.telegram.lanes import BURST, MINUTE, ephemeral_lane_of, lane_of, trial_lane_of
from bot.club import Club
from bot.delivery.priority import Priority
from bot.delivery.surface import Flooded, Lane, Rate
from bot.runtime.clock import DAY, HOUR

log = logging.getLogger(__name__)

# The server sleeps through a short flood wait, and refuses only for a long one. Seconds more than usual:
_SHORTEST_WAIT, _SLOW = 0.8, 3.0
_AVERAGED = 5  # the usual duration is a moving average of about so many calls
_JITTER = 1.0  # seconds by which calls may have reached the server closer together than they set out
_ENOUGH_GROUPS = 3  # once so many have been warned, no other tries
_BUSY_GROUPS = 4096


class EphemeralAllowance:
    def __init__(self, club: Club) -> None:
        self._club, self._clock, self._budgets = club, club.clock, club.budgets
        self._free, self._usual = False, 0.0
        self._warned = SavedExpiringSet(club, "counted")  # groups in which every call counts
        # By group, when each of its last accepted calls set out.
        self._calls: TTLCache[int, deque[float]] = TTLCache(
            _BUSY_GROUPS, 2 * MINUTE.seconds, club.clock.monotonic
        )

    async def load(self) -> None:
        """Read the last run's warnings. Raises `StoreUnavailable`."""
        await self._warned.load()

    def lane(self, group: int, *, may_try: bool = True) -> Lane:
        """The lane for the next edit of an ephemeral message in this group."""
        shared = lane_of(group)
        if group in self._warned or len(self._warned) >= _ENOUGH_GROUPS:
            return shared
        if self._free:
            return ephemeral_lane_of(group)
        trial = trial_lane_of(group)
        held_up = self._budgets.wait(shared, Priority.NEWS) and not self._budgets.wait(trial, Priority.ASKED)
        return trial if held_up and may_try else shared

    @contextmanager
    def observe(self, chat: int) -> Iterator[None]:
        """Time a send or an edit, and learn from how it ends."""
        if chat > 0 or not self._club.config.rate_limits:
            yield
            return
        began = self._clock.monotonic()
        try:
            yield
        except Flooded:
            self._note_warning(chat, began, DAY)
            raise
        took = self._clock.monotonic() - began
        late, self._usual = took - self._usual, self._usual + (took - self._usual) / _AVERAGED
        if late > _SLOW or (late > _SHORTEST_WAIT and not self._free and not self._beyond_limit(chat)):
            self._note_warning(chat, began, HOUR)
        self._note_accepted(chat, began)

    def _beyond_limit(self, group: int) -> bool:
        """Whether a call that has just been accepted was one too many, however late it arrived."""
        # The burst limit is only hearsay, so after a warning it proves nothing.
        limits = (MINUTE,) if self._warned else (MINUTE, BURST)
        calls = self._calls.get(group, deque())
        return any(_is_full(calls, limit, self._clock.monotonic()) for limit in limits)

    def _note_accepted(self, group: int, began: float) -> None:
        if not self._free and self._beyond_limit(group):
            log.info("Telegram does not count ephemeral messages against a group: hands go at full speed.")
            self._free = True
        self._calls[group] = deque((*self._calls.get(group, ()), began), MINUTE.calls)

    def _note_warning(self, group: int, began: float, seconds: float) -> None:
        calls = self._calls.get(group, deque())
        lenient = (limit._replace(seconds=limit.seconds + _JITTER) for limit in (MINUTE, BURST))
        if not any(_is_full(calls, limit, began) for limit in lenient):
            return  # inside the limits, it has some other cause
        if not self._budgets.transfer(trial_lane_of(group), lane_of(group)):
            return
        log.info("Telegram counts ephemeral messages against chat %s: its hands go at its pace.", group)
        self._free = False
        self._warned.add(group, seconds)


def _is_full(calls: deque[float], limit: Rate, at: float) -> bool:
    """Whether these calls leave no room in the flood limit for one more at that time."""
    return len(calls) >= limit.calls and calls[-limit.calls] > at - limit.seconds
