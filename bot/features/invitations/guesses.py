"""Slows those who guess at invitation codes."""

import math

from bot.language.words import Refused
from bot.model.people import PersonId
from bot.runtime.clock import MINUTE, Clock

WRONG_CODES, WITHIN = 5, 10 * MINUTE


class Guesses:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._wrong: dict[PersonId, list[float]] = {}

    def begin(self, person: PersonId) -> None:
        """A try counts as wrong from its start, so that many at once gain nothing."""
        now = self._clock.monotonic()
        self._wrong = {who: at for who, at in self._wrong.items() if at and at[-1] > now - WITHIN}
        recent = [at for at in self._wrong.get(person, ()) if at > now - WITHIN]
        if len(recent) >= WRONG_CODES:
            minutes = math.ceil((recent[0] + WITHIN - now) / MINUTE)
            raise Refused("Too many wrong codes. Try again in {n} min.", n=minutes)
        self._wrong[person] = [*recent, now]

    def was_right(self, person: PersonId) -> None:
        self._wrong[person] = self._wrong.get(person, [])[:-1]
