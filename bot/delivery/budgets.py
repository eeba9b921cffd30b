"""How much each lane has sent, and so when it may send again."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice

from bot.delivery.surface import Lane, Rate
from bot.runtime.clock import Clock

_FLIGHT_SECONDS = 0.5  # allowed for a request whose end is not seen here


class Need(Enum):
    NOW = auto()  # someone asked and is waiting: may use the reserve
    SOON = auto()  # play depends on it
    OWED = auto()  # a screen says what is no longer so
    SPARE = auto()  # only with budget that play won't miss


# A call on a paced rate must leave enough for one more in every so many of the rate's even intervals.
_LEAVES = {Need.SOON: 1.6, Need.OWED: 1.35, Need.SPARE: 1.1}


@dataclass(slots=True)
class _Account:
    sent: deque[float] = field(default_factory=deque)
    in_flight: int = 0
    idle_at: float = 0  # when none of this matters any more


class Budgets:
    def __init__(self, clock: Clock, *, limited: bool) -> None:
        self._clock, self._limited = clock, limited
        self._accounts: dict[tuple[str, str], _Account] = {}  # by lane and share
        self._held_until: dict[str, float] = {}
        self._prune_at = 0.0
        self.on_hold: Callable[[Lane, float], None] = lambda lane, seconds: None

    def wait(self, lane: Lane, need: Need) -> float:
        """Seconds until the lane may send; 0 if it may now."""
        free_at, now = self._held_until.get(lane.key, 0), self._clock.monotonic()
        if self._limited and (account := self._accounts.get((lane.key, lane.share))):
            free_at = max([free_at, *(_free_at(account, rate, need, now) for rate in lane.rates)])
        return free_at - now if free_at - now > 1e-4 else 0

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
        account.idle_at = max(account.idle_at, account.sent[-1] + longest.seconds)

    async def claim(self, *lanes: Lane, patience: float, need: Need = Need.NOW) -> bool:
        """Take one call ahead of the queue. False if that would mean waiting longer than `patience`."""
        give_up = self._clock.monotonic() + patience
        while wait := max(self.wait(lane, need) for lane in lanes):
            if self._clock.monotonic() + wait > give_up:
                return False
            await self._clock.sleep(wait)
        for lane in lanes:
            self.begin(lane)
            self.end(lane, sent=True, margin=_FLIGHT_SECONDS)
        return True

    def transfer(self, share: Lane, to: Lane) -> bool:
        """Calls that were counted apart turn out to count with the rest. False if there were none."""
        apart, account = self._account(share), self._account(to)
        any_calls = bool(apart.in_flight) or apart.idle_at > self._clock.monotonic()
        account.sent = deque(sorted((*account.sent, *apart.sent)))
        account.idle_at = max(account.idle_at, apart.idle_at)
        apart.sent, apart.idle_at = deque(), 0
        return any_calls

    def hold(self, lane: Lane, seconds: float) -> None:
        """Send nothing on this lane for a while."""
        now = self._clock.monotonic()
        added = now + seconds - max(self._held_until.get(lane.key, 0), now)
        if added > 0:
            self._held_until[lane.key] = now + seconds
            self.on_hold(lane, added)

    def _account(self, lane: Lane) -> _Account:
        now = self._clock.monotonic()
        if now >= self._prune_at:
            self._prune_at = now + 60
            self._accounts = {key: a for key, a in self._accounts.items() if a.in_flight or a.idle_at > now}
            self._held_until = {key: until for key, until in self._held_until.items() if until > now}
        key = lane.key, lane.share
        return self._accounts.get(key) or self._accounts.setdefault(key, _Account())


def _free_at(account: _Account, rate: Rate, need: Need, now: float) -> float:
    kept = 0 if need is Need.NOW else rate.reserve
    if need is Need.SPARE:
        kept += max(rate.for_play, rate.calls // 5)
    allowed = max(1, rate.calls - kept)
    if (room := allowed - account.in_flight) <= 0:
        return now + rate.seconds / max(1, rate.calls - rate.reserve)
    if not rate.paced or need is Need.NOW:
        return account.sent[-room] + rate.seconds if len(account.sent) >= room else now
    # Each call in the window makes room for a later one as it leaves: when, and for which from now.
    newest_first = islice(reversed(account.sent), room)
    freed = [(at + rate.seconds, room - n) for n, at in enumerate(newest_first, 1)]
    gap = _LEAVES[need] * rate.seconds / allowed
    free_at = max((at - later * gap for at, later in freed), default=now)
    if need is Need.SOON and freed:  # if that pace can't be kept, the waits are at least even
        last = account.sent[-1]
        return min(free_at, max(last + (at - last) / (later + 1) for at, later in freed))
    return free_at
