"""Limits how fast anyone can guess at invitation codes."""

import math

from cachetools import TTLCache

from bot.language.words import Refused
from bot.model.people import PersonId
from bot.runtime.clock import MINUTE, Clock

WRONG_CODES, WITHIN = 5, 10 * MINUTE


class Guesses:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # When each person tried a wrong code. Only time may drop an entry, or a crowd could clear one.
        self._wrong: TTLCache[PersonId, list[float]] = TTLCache(math.inf, WITHIN, clock.monotonic)

    def begin(self, person: PersonId) -> None:
        """Count a try as wrong from its start, so that many at once gain nothing. Raises `Refused`."""
        now = self._clock.monotonic()
        recent = [at for at in self._wrong.get(person, ()) if at > now - WITHIN]
        if len(recent) >= WRONG_CODES:
            minutes = math.ceil((recent[0] + WITHIN - now) / MINUTE)
            raise Refused("Too many wrong codes. Try again in {n} min.", n=minutes)
        self._wrong[person] = [*recent, now]

    def was_right(self, person: PersonId) -> None:
        self._wrong[person] = self._wrong.get(person, [])[:-1]
