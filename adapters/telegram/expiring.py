"""Sets whose members drop out after a while."""

from collections.abc import Hashable
from contextlib import suppress

from cachetools import TTLCache

from bot.club import Club, StoreUnavailable
from bot.runtime.clock import Clock

_MOST_MEMBERS = 10_000


class ExpiringSet:
    """A set whose members drop out after a while. It is kept in memory only."""

    def __init__(self, clock: Clock, seconds: float) -> None:
        self._members: TTLCache[Hashable, None] = TTLCache(_MOST_MEMBERS, seconds, clock.monotonic)

    def __contains__(self, member: Hashable) -> bool:
        return member in self._members

    def add(self, member: Hashable) -> None:
        self._members[member] = None

    def discard(self, member: Hashable) -> None:
        self._members.pop(member, None)


class SavedExpiringSet:
    """Ids of chats or tables, saved in the database so that a restart changes nothing that players see."""

    def __init__(self, club: Club, name: str) -> None:
        self._club, self._note = club, f"telegram:{name}"
        self._until: dict[int, float] = {}

    async def load(self) -> None:
        """Read what the last run saved. Raises `StoreUnavailable`."""
        self._until = dict(await self._club.store.load_list(self._note))

    def __contains__(self, member: int) -> bool:
        return self._until.get(member, 0) > self._club.clock.now()

    def __len__(self) -> int:
        return sum(member in self for member in self._until)

    def add(self, member: int, seconds: float) -> None:
        self._until = {old: until for old, until in self._until.items() if old in self}
        self._until[member] = self._club.clock.now() + seconds
        self._club.tasks.spawn(self._save(), f"saving {self._note}")

    def discard(self, member: int) -> None:
        if self._until.pop(member, None):
            self._club.tasks.spawn(self._save(), f"saving {self._note}")

    async def _save(self) -> None:
        with suppress(StoreUnavailable):  # after a restart, it is then found out again
            await self._club.store.save_list(self._note, list(self._until.items()))
