"""Joining a tournament, by its button or by its code."""

from bot.features.tournaments import pages, signup
from bot.features.tournaments import store as stored
from bot.features.tournaments.buttons import chat_opener
from bot.features.tournaments.model import Tournament, TournamentStatus
from bot.features.tournaments.prizes import Prizes
from bot.features.tournaments.register import Register, get
from bot.features.tournaments.venues import Venues
from bot.features.tournaments.visits import elsewhere
from bot.language.words import Refused
from bot.routing.request import Request
from bot.routing.services import Services
from bot.ui.reply import OpenPrivateChat, PageReply, Reply, Toast


class TournamentEntry:
    def __init__(self, services: Services, register: Register, prizes: Prizes, venues: Venues) -> None:
        self._db, self._seats, self._ledger = services.db, services.seats, services.ledger
        self._gate = services.gate
        self._clock, self._links = services.clock, services.links
        self._register, self._prizes, self._venues = register, prizes, venues

    async def by_code(self, request: Request, code: str) -> Reply | None:
        if (number := await stored.with_code(self._db, code)) is None:
            return None
        t = await get(self._db, number)
        if not t.signing_up:
            raise Refused("That code has expired: its tournament takes no more players.")
        return self._welcome(request, await self._join(request, t))

    async def by_button(self, request: Request, t: Tournament) -> Reply:
        """Outside the tournament's community, the button works because it carries the code."""
        if not request.place.same_community(t.place) and request.arguments[2:] != (t.code,):
            raise elsewhere(request.caller)
        t = await self._join(request, t)
        if asking := await self.ask_for_private_chat(request, t):
            return asking
        if request.place.private or (t.code and (await self._seats.choices(request.who)).use_name is None):
            return self._welcome(request, t)
        return Toast(request.w("You're in."))

    async def ask_for_private_chat(self, request: Request, t: Tournament) -> OpenPrivateChat | None:
        """For an entrant whose table may need a private chat that they have not opened."""
        if request.place.private or request.place.platform not in self._links:
            return None
        if await self._venues.has_private_chat(request.who):
            return None
        said = request.w("You're in. Now open a private chat with me, so that I can deal to you there.")
        return OpenPrivateChat(said, chat_opener(t))

    async def _join(self, request: Request, t: Tournament) -> Tournament:
        """Joining again checks in."""
        here, person = request.place, request.caller.person
        at_home = here.same_community(t.place)
        place, language = (t.place, t.language) if at_home else (here, request.public_w.language)
        seat = await self._seats.seat(person, place, language)
        async with self._db.transaction() as tx:
            t = await get(tx, t.id)
            signup.require_sign_up(t)
            if joined := t.entrant_of(person.id):
                if t.status is not TournamentStatus.CHECK_IN:
                    return t
                return await self._register.change_in(tx, t.id, lambda t: signup.check_in(t, joined))
            if await stored.is_kept_out(tx, t.id, person.id):
                raise Refused("You were removed from this tournament.")
            for community in () if at_home else (t.community, request.community.id):
                await self._gate.require_play(tx, person.id, community, outside=True)
            await self._ledger.admit(tx, t.community, person.id, person.name, t.options.room)
            entrant = await self._prizes.entry(tx, t, seat, self._clock.now())
            return await self._register.change_in(tx, t.id, lambda t: signup.join(t, entrant))

    def _welcome(self, request: Request, t: Tournament) -> Reply:
        entrant = t.entrant_of(request.who)
        assert entrant is not None
        return PageReply(pages.welcome(request.w, t, entrant), private=True)
