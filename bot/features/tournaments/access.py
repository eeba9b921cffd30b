"""Who may see a tournament, and who may run it."""

from typing import NamedTuple

from bot.features.tournaments.model import Entrant, Tournament
from bot.language.words import Refused
from bot.model.people import Caller, PersonId, Place
from bot.runtime.clock import MINUTE, Clock

_REMEMBERED = 15 * MINUTE


class TournamentVisitor(NamedTuple):
    """Whoever is looking at a tournament."""

    place: Place  # the chat whose names they may see
    entrant: Entrant | None
    manages: bool  # the organiser, or a moderator of its community
    impartial: bool = True  # they have nothing to gain by removing a player or cancelling


class Access:
    """Checks who may see and run a tournament. It remembers someone's chat, for pages opened in private."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._recent: dict[tuple[int, PersonId], tuple[Caller, float]] = {}

    def visitor(self, t: Tournament, caller: Caller) -> TournamentVisitor:
        who, now = caller.person.id, self._clock.monotonic()
        by_link = caller.by_link
        self._recent = {key: visit for key, visit in self._recent.items() if now < visit[1]}
        if any(caller.place.same_community(place) for place in t.chats if not place.private):
            self._recent[t.id, who] = caller, now + _REMEMBERED
        elif caller.place.private and (t.id, who) in self._recent:
            caller = self._recent[t.id, who][0]
        elif who != t.organiser and t.entrant_of(who) is None:
            raise elsewhere(caller)
        entrant, place = t.entrant_of(who), caller.place
        if place.private:
            place = (entrant and entrant.seat.place) or t.place
        manages = who == t.organiser or (caller.moderator and caller.place.same_community(t.place))
        return TournamentVisitor(place, entrant, manages and not by_link, not t.has_interest(who))


def elsewhere(caller: Caller) -> Refused:
    if caller.place.private:
        return Refused("Tap that button in the tournament's own chat.")
    return Refused("That tournament is in another chat.")
