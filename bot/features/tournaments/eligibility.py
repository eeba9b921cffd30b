"""What the gate says of a tournament's people: at sign-up, at the draw, as it runs and at each showing."""

from dataclasses import replace

from bot.features.tournaments.model import Entrant, Tournament
from bot.features.tournaments.signup import Permits
from bot.language.words import Refused
from bot.model.people import Caller, Person
from bot.model.table import Seat
from bot.store import communities
from bot.store.database import Reader
from bot.tables.gate import Gate, require_chosen_chat


class Eligibility:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate

    async def require_entry(self, db: Reader, t: Tournament, seat: Seat) -> None:
        assert seat.person is not None
        outside = seat.community != t.community or any(map(t.is_guest, t.entrants))
        await self._gate.require_play(db, seat.person, seat.community, t.community, outside=outside)

    async def may_repeat(self, db: Reader, t: Tournament) -> bool:
        """Whether a weekly tournament's organiser could open it again by hand."""
        if t.organiser is None:
            return False
        caller = Caller(Person(t.organiser, ""), t.place, t.by_moderator)
        try:
            await self._gate.require_organiser(db, caller, t.community)
            await require_chosen_chat(db, t.place)
        except Refused:
            return False
        return True

    async def takes_stakes(self, db: Reader, t: Tournament) -> bool:
        return bool(await communities.stake_in(db, t.community, t.options.room))

    async def permits(self, db: Reader, t: Tournament) -> Permits:
        """Who may be drawn. The community's own people need leave to play outside only if a guest stays."""
        guests = [entrant for entrant in t.entrants if t.is_guest(entrant)]
        refused = {e.id for e in guests if not await self._allowed(db, e, t.community, outside=True)}
        mixed = len(refused) < len(guests)
        for entrant in t.entrants:
            if not t.is_guest(entrant) and not await self._allowed(db, entrant, outside=mixed):
                refused.add(entrant.id)
        return Permits(await self.takes_stakes(db, t), frozenset(refused))

    async def barred(self, db: Reader, t: Tournament) -> Entrant | None:
        """Find someone who is still in, and whom a bar keeps from playing on."""
        for e in (entrant for entrant in t.entrants if t.still_in(entrant)):
            outside = t.is_mixed and await self._is_open(db, e.seat.community)
            if not (await self._allowed(db, e, t.community) and await self._allowed(db, e, outside=outside)):
                return e
        return None

    async def closed_communities(self, db: Reader, t: Tournament) -> set[int]:
        """The communities of remaining players that have Other chats off, while that keeps anyone apart."""
        homes = {entrant.seat.community for entrant in t.entrants if t.is_mixed and t.still_in(entrant)}
        return {community for community in homes if not await self._is_open(db, community)}

    async def as_shown(self, db: Reader, t: Tournament) -> Tournament:
        """Mark the names that may not cross from one community to another."""
        if t.code is None:
            return t
        homes = {e.seat.place: e.seat.community for e in t.entrants if e.seat.place} | {t.place: t.community}
        hidden = [e.id for e in t.entrants if not await self._allowed(db, e, outside=True)]
        closed = [place for place, community in homes.items() if not await self._is_open(db, community)]
        return replace(t, hidden=frozenset(hidden), closed_chats=frozenset(closed))

    async def _allowed(self, db: Reader, entrant: Entrant, *hosts: int, outside: bool = False) -> bool:
        """Whether the gate lets them play. Nobody does whose own chat has been erased."""
        seat = entrant.seat
        if seat.person is None or seat.place is None:
            return False
        return await self._gate.may_play(db, seat.person, seat.community, *hosts, outside=outside)

    async def _is_open(self, db: Reader, community: int) -> bool:
        try:
            await self._gate.require_open_community(db, community)
        except Refused:
            return False
        return True
