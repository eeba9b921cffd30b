"""How much each lane has sent, and so when it may send again."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice

from bot.delivery.priority import Priority
from bot.delivery.surface import Lane, Rate
from bot.runtime.clock import Clock

_FLIGHT_SECONDS = 0.5  # allowed for a request whose end is not seen here


@dataclass(slots=True)
class _Usage:
    sent: deque[float] = field(default_factory=deque)
    in_flight: int = 0
    idle_at: float = 0  # when its last call leaves every rate's window


class Budgets:
    def __init__(self, clock: Clock, *, limited: bool) -> None:
        self._clock, self._limited = clock, limited
        self._usages: dict[tuple[str, str], _Usage] = {}  # by lane and share
        self._held_until: dict[str, float] = {}
        self._prune_at = 0.0
        self.on_hold: Callable[[Lane, float], None] = lambda lane, seconds: None

    def wait(self, lane: Lane, priority: Priority) -> float:
        """Seconds until the lane may send; 0 if it may now."""
        free_at, now = self._held_until.get(lane.key, 0), self._clock.monotonic()
        if self._limited and (usage := self._usages.get((lane.key, lane.share))):
            free_at = max([free_at, *(_free_at(usage, rate, priority, now) for rate in lane.rates)])
        return free_at - now if free_at - now > 1e-4 else 0

    def begin(self, lane: Lane) -> None:
        """Reserve a call that is about to be made. `end` must follow."""
        self._usage(lane).in_flight += 1

    def end(self, lane: Lane, *, sent: bool, margin: float = 0) -> None:
        """Count a call from now, which is never before the platform counted it."""
        usage, now = self._usage(lane), self._clock.monotonic()
        usage.in_flight -= 1
        if not sent or not lane.rates or not self._limited:
            return
        longest = max(lane.rates, key=lambda rate: rate.seconds)
        usage.sent.append(max(now + margin, usage.sent[-1] if usage.sent else 0))
        while usage.sent[0] < now - longest.seconds:
            usage.sent.popleft()
        usage.idle_at = max(usage.idle_at, usage.sent[-1] + longest.seconds)

    async def claim(self, *lanes: Lane, patience: float, priority: Priority = Priority.ASKED) -> bool:
        """Wait until one call may be made, and count it. Return False if that takes over `patience`."""
        give_up = self._clock.monotonic() + patience
        while wait := max(self.wait(lane, priority) for lane in lanes):
            if self._clock.monotonic() + wait > give_up:
                return False
            await self._clock.sleep(wait)
        for lane in lanes:
            self.begin(lane)
            self.end(lane, sent=True, margin=_FLIGHT_SECONDS)
        return True

    def transfer(self, share: Lane, to: Lane) -> bool:
        """Move the calls that were counted on `share` to `to`. Return False if there were none."""
        apart, usage = self._usage(share), self._usage(to)
        any_calls = bool(apart.in_flight) or apart.idle_at > self._clock.monotonic()
        usage.sent = deque(sorted((*usage.sent, *apart.sent)))
        usage.idle_at = max(usage.idle_at, apart.idle_at)
        apart.sent, apart.idle_at = deque(), 0
        return any_calls

    def hold(self, lane: Lane, seconds: float) -> None:
        """Send nothing on this lane for a while."""
        now = self._clock.monotonic()
        added = now + seconds - max(self._held_until.get(lane.key, 0), now)
        if added > 0:
            self._held_until[lane.key] = now + seconds
            self.on_hold(lane, added)

    def _usage(self, lane: Lane) -> _Usage:
        now = self._clock.monotonic()
        if now >= self._prune_at:
            self._prune_at = now + 60
            self._usages = {key: a for key, a in self._usages.items() if a.in_flight or a.idle_at > now}
            self._held_until = {key: until for key, until in self._held_until.items() if until > now}
        key = lane.key, lane.share
        return self._usages.get(key) or self._usages.setdefault(key, _Usage())


def _free_at(usage: _Usage, rate: Rate, priority: Priority, now: float) -> float:
    """When this rate next has room for a call of this priority."""
    kept = 0 if priority is Priority.ASKED else rate.reserve
    if priority.can_wait:
        kept += max(rate.for_play, rate.calls // 5)
    allowed = max(1, rate.calls - kept)
    if (room := allowed - usage.in_flight) <= 0:
        return now + rate.seconds / max(1, rate.calls - rate.reserve)
    if not rate.paced or priority is Priority.ASKED:
        return usage.sent[-room] + rate.seconds if len(usage.sent) >= room else now
    # As each past call leaves the window, it frees a later one: (when, how many calls from now).
    newest_first = islice(reversed(usage.sent), room)
    freed = [(at + rate.seconds, room - n) for n, at in enumerate(newest_first, 1)]
    gap = priority.spacing * rate.seconds / allowed
    free_at = max((at - later * gap for at, later in freed), default=now)
    if priority.holds_up_play and freed:  # if that pace can't be kept, the waits are at least even
        last = usage.sent[-1]
        return min(free_at, max(last + (at - last) / (later + 1) for at, later in freed))
    return free_at
