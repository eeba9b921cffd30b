"""How much each lane has sent, and so when it may send again."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.delivery.surface import Lane, Rate
from bot.runtime.clock import Clock

# Over a long window, calls are spread out: spending a minute's budget at once would freeze a table
# for the rest of that minute.
_LONG_WINDOW = 10
_FLIGHT_SECONDS = 0.5  # allowed for a request whose end is not seen here


class Need(Enum):
    NOW = auto()  # someone asked and is waiting: may use the reserve
    SOON = auto()  # play depends on it
    SPARE = auto()  # only with budget that play won't miss


@dataclass(slots=True)
class _Account:
    sent: deque[float] = field(default_factory=deque)
    in_flight: int = 0
    held_until: float = 0
    paid_until: float = 0  # when the calls so far would have ended at an even pace
    idle_at: float = 0  # when none of this matters any more


class Budgets:
    def __init__(self, clock: Clock, *, limited: bool) -> None:
        self._clock, self._limited = clock, limited
        self._accounts: dict[str, _Account] = {}
        self._prune_at = 0.0
        self.on_hold: Callable[[Lane, float], None] = lambda lane, seconds: None

    def wait(self, lane: Lane, need: Need) -> float:
        """Seconds until the lane may send; 0 if it may now."""
        account, now = self._accounts.get(lane.key), self._clock.monotonic()
        if account is None:
            return 0
        rates = lane.rates if self._limited else ()
        wait = max([account.held_until, *(_free_at(account, rate, need, now) for rate in rates)]) - now
        return wait if wait > 1e-4 else 0

    def begin(self, lane: Lane) -> None:
        self._account(lane).in_flight += 1

    def end(self, lane: Lane, *, sent: bool, margin: float = 0) -> None:
        """A call counts from its end, which is never before the platform counted it."""
        account, now = self._account(lane), self._clock.monotonic()
        account.in_flight -= 1
        if not sent or not lane.rates or not self._limited:
            return
        longest = max(lane.rates, key=lambda rate: rate.seconds)
        account.sent.append(max(now + margin, account.sent[-1] if account.sent else 0))
        while account.sent[0] < now - longest.seconds:
            account.sent.popleft()
        paid_until = max(account.paid_until, now) + _interval(longest)
        account.paid_until = min(paid_until, now + longest.seconds / 3)
        account.idle_at = max(account.idle_at, account.sent[-1] + longest.seconds)

    async def claim(self, *lanes: Lane, patience: float) -> bool:
        """Take one call ahead of the queue. False if that would mean waiting longer than `patience`."""
        give_up = self._clock.monotonic() + patience
        while wait := max(self.wait(lane, Need.NOW) for lane in lanes):
            if self._clock.monotonic() + wait > give_up:
                return False
            await self._clock.sleep(wait)
        for lane in lanes:
            self.begin(lane)
            self.end(lane, sent=True, margin=_FLIGHT_SECONDS)
        return True

    def hold(self, lane: Lane, seconds: float) -> None:
        """Send nothing on this lane for a while."""
        account, now = self._account(lane), self._clock.monotonic()
        added = now + seconds - max(account.held_until, now)
        if added > 0:
            account.held_until = now + seconds
            account.idle_at = max(account.idle_at, account.held_until)
            self.on_hold(lane, added)

    def _account(self, lane: Lane) -> _Account:
        now = self._clock.monotonic()
        if now >= self._prune_at:
            self._prune_at = now + 60
            self._accounts = {key: a for key, a in self._accounts.items() if a.in_flight or a.idle_at > now}
        return self._accounts.get(lane.key) or self._accounts.setdefault(lane.key, _Account())


def _interval(rate: Rate) -> float:
    return rate.seconds / max(1, rate.calls - rate.reserve)


def _free_at(account: _Account, rate: Rate, need: Need, now: float) -> float:
    kept = {Need.NOW: 0, Need.SOON: rate.reserve, Need.SPARE: rate.reserve + rate.calls // 5}[need]
    room = max(1, rate.calls - kept) - account.in_flight
    if room <= 0:
        return now + _interval(rate)
    free_at = account.sent[-room] + rate.seconds if len(account.sent) >= room else now
    if rate.seconds > _LONG_WINDOW and need is not Need.NOW:
        ahead = rate.seconds / 3 - _interval(rate) if need is Need.SOON else _interval(rate)
        free_at = max(free_at, account.paid_until - ahead)
    return free_at
