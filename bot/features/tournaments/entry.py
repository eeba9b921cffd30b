"""Joining a tournament, by its button or by its code."""

from dataclasses import replace

from bot.features.tournaments import pages, pairs, prizes, signup, store
from bot.features.tournaments.access import elsewhere
from bot.features.tournaments.buttons import chat_opener
from bot.features.tournaments.model import Entrant, Tournament, TournamentStatus
from bot.features.tournaments.repository import Repository
from bot.features.tournaments.venues import Venues
from bot.language.words import Refused
from bot.model.people import PersonId
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store.database import Transaction
from bot.ui.reply import OpenPrivateChat, PageReply, Reply, Toast


class Joining:
    def __init__(self, services: Services, repository: Repository, venues: Venues) -> None:
        self._db, self._seats, self._ledger = services.db, services.seats, services.ledger
        self._clock, self._links = services.clock, services.links
        self._repository, self._venues = repository, venues

    async def by_code(self, request: Request, code: str) -> Reply | None:
        if (t := await self._repository.find(self._db, await store.with_code(self._db, code))) is None:
            return None
        if not t.signing_up:
            raise Refused("That code has expired: its tournament takes no more players.")
        return PageReply(pages.welcome(request.w, *await self._join(request, t)), private=True)

    async def by_button(self, request: Request, t: Tournament) -> Reply:
        """Join by the sign-up's button. Outside the tournament's community, it must carry the code."""
        if not request.place.same_community(t.place) and request.arguments[2:] != (t.code,):
            raise elsewhere(request.caller)
        t, entrant = await self._join(request, t)
        if invitation := await self.to_private_chat(request, t):
            return invitation
        if request.place.private or (t.code and entrant.seat.choices.use_name is None):
            return PageReply(pages.welcome(request.w, t, entrant), private=True)
        return Toast(" ".join((request.w("You're in."), pages.how_in(request.w, t, entrant))).strip())

    async def to_private_chat(self, request: Request, t: Tournament) -> OpenPrivateChat | None:
        """Ask an entrant to open their private chat, if their table may need one."""
        if request.place.private or request.place.platform not in self._links:
            return None
        if await self._venues.has_private_chat(request.who):
            return None
        said = request.w("You're in. Now open a private chat with me, so that I can deal to you there.")
        return OpenPrivateChat(said, chat_opener(t))

    async def _join(self, request: Request, t: Tournament) -> tuple[Tournament, Entrant]:
        """Sign the caller up. Joining again checks in."""
        here, person, repository = request.place, request.caller.person, self._repository
        at_home = here.same_community(t.place)
        place, language = (t.place, t.language) if at_home else (here, request.public_w.language)
        seat, now = await self._seats.seat(person, place, language), self._clock.now()
        async with self._db.transaction() as tx:
            t = await repository.get(tx, t.id)
            signup.require_sign_up(t)
            if joined := t.entrant_of(person.id):
                back = replace(joined, here_at=now, checked_in=t.status is TournamentStatus.CHECK_IN)
                return await repository.change_in(tx, t.id, lambda t: t.with_entrants(back)), back
            if await store.is_kept_out(tx, t.id, person.id):
                raise Refused("You were removed from this tournament.")
            await repository.eligibility.require_entry(tx, t, seat)
            if t.stake and not await repository.eligibility.takes_stakes(tx, t):
                t = await repository.change_in(tx, t.id, signup.without_stakes)
            await self._ledger.admit(tx, t.community, person.id, person.name, t.options.room)
            entrant = await prizes.paying_entrant(tx, t, seat, now)
            await repository.change_in(tx, t.id, lambda t: signup.join(t, entrant))
            t = await self._with_last_partner(tx, t, person.id)
        return t, require_entrant(t, person.id)

    async def _with_last_partner(self, tx: Transaction, t: Tournament, person: PersonId) -> Tournament:
        """Pair a new entrant with their remembered partner, if that one is in and has chosen nobody."""
        last = await pairs.partner_of(tx, t.community, person) if t.team_size > 1 else None

        def pair_up(t: Tournament) -> Tournament:
            entrant, partner = require_entrant(t, person), t.entrant_of(last) if last else None
            if partner is None or t.entrant_numbered(partner.wish):
                return t
            return t.with_entrants(replace(entrant, wish=partner.id), replace(partner, wish=entrant.id))

        return await self._repository.change_in(tx, t.id, pair_up)


def require_entrant(t: Tournament, person: PersonId) -> Entrant:
    if (entrant := t.entrant_of(person)) is None:
        raise Refused("You have not joined this tournament.")
    return entrant
