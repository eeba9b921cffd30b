"""Signing in to the live table. A link works once, and is exchanged for a session in that browser."""

import hashlib
import secrets
from typing import NamedTuple

from bot.features.live import store
from bot.model.people import Person
from bot.runtime.clock import DAY, MINUTE, Clock
from bot.store.database import Database, Transaction

LINK_SECONDS = 5 * MINUTE
SESSION_SECONDS = 30 * DAY


class Session(NamedTuple):
    person: Person
    secret: str


class Sessions:
    """A person has one link or one session: a newer one of either kind ends the one before."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock

    async def new_link(self, person: Person) -> str:
        """Return the link's secret."""
        async with self._db.transaction() as tx:
            return await self._issue(tx, person, is_link=True)

    async def redeem(self, link: str) -> Session | None:
        """Exchange a link's secret for a session. None if it is unknown, used or too old."""
        if await store.holder(self._db, _digest(link), self._clock.now(), is_link=True) is None:
            return None  # so that a wrong secret never takes the writer's lock
        async with self._db.transaction() as tx:
            person = await store.holder(tx, _digest(link), self._clock.now(), is_link=True)
            return Session(person, await self._issue(tx, person, is_link=False)) if person else None

    async def begin(self, person: Person) -> Session:
        """Start a session for someone whom their platform has vouched for."""
        async with self._db.transaction() as tx:
            return Session(person, await self._issue(tx, person, is_link=False))

    async def find(self, secret: str) -> Session | None:
        person = await store.holder(self._db, _digest(secret), self._clock.now(), is_link=False)
        return Session(person, secret) if person else None

    async def still_holds(self, secret: str) -> bool:
        """Whether a session that was found has not ended since. It is asked before every push and press."""
        return await store.exists(self._db, _digest(secret), self._clock.now())

    async def _issue(self, tx: Transaction, person: Person, *, is_link: bool) -> str:
        secret = secrets.token_urlsafe(24)
        expires_at = self._clock.now() + (LINK_SECONDS if is_link else SESSION_SECONDS)
        await store.save(tx, person, _digest(secret), expires_at, is_link=is_link)
        return secret


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()
