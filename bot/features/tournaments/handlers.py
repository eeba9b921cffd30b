"""`tournament`, and the buttons of those who play in one."""

from collections.abc import Awaitable, Callable

from bot.features.tournaments import board, pages, rounds, signup
from bot.features.tournaments import store as stored
from bot.features.tournaments.announcer import BOARD, LAST_WORD
from bot.features.tournaments.buttons import SURE, TournamentAct
from bot.features.tournaments.entry import TournamentEntry
from bot.features.tournaments.managing import TournamentManaging, in_private
from bot.features.tournaments.model import Entrant, Out, Tournament
from bot.features.tournaments.pages import Visitor
from bot.features.tournaments.register import Register, get
from bot.features.tournaments.visits import Visits
from bot.language.words import Refused
from bot.model.terms import KEPT_DAYS
from bot.routing.choices import change_choices
from bot.routing.request import Request
from bot.routing.services import Services
from bot.runtime.clock import DAY
from bot.store.database import Transaction
from bot.ui.buttons import Verb, unknown_button
from bot.ui.reply import PageReply, Reply, Toast

_Act = Callable[[Request, Tournament, Visitor], Awaitable[Reply]]


class Tournaments:
    def __init__(self, services: Services, register: Register, entry: TournamentEntry) -> None:
        self._services, self._db, self._clock = services, services.db, services.clock
        self._register, self._entry = register, entry
        self._visits, self._managing = Visits(services.clock), TournamentManaging(services, register)
        # These change nothing, so a link may stand for them.
        self._pages: dict[TournamentAct, _Act] = {
            TournamentAct.LEAVING: self._leaving,
            TournamentAct.PARTNERS: self._partners,
            TournamentAct.MORE: self._more,
            TournamentAct.PICTURE: self._picture,
            TournamentAct.WORDS: self._words,
        }
        self._acts: dict[TournamentAct, _Act] = self._pages | {
            TournamentAct.CHECK_IN: self._check_in,
            TournamentAct.WITHDRAW: self._withdraw,
            TournamentAct.PARTNER: self._partner,
            TournamentAct.NAME: self._name,
        }

    async def sweep(self, tx: Transaction, now: float) -> None:
        await stored.erase_ended_before(tx, now - KEPT_DAYS * DAY, (BOARD, LAST_WORD))

    async def command(self, request: Request) -> Reply:
        """With no options it finds a tournament of one's own again, which may be far up the chat."""
        for t in await self._at_hand(request) if not request.options else ():
            if t.organiser == request.who or _plays_in(t, request):
                return await self._picture(request, t, self._visits.visitor(t, request.caller))
        return await self._managing.open(request)

    async def leave_command(self, request: Request) -> Reply | None:
        """From someone with no table here, `leave` does what the tournament's own button does."""
        for t in await self._at_hand(request):
            if _plays_in(t, request):
                return await self._withdraw(request, t, self._visits.visitor(t, request.caller))
        return None

    async def _at_hand(self, request: Request) -> list[Tournament]:
        """The caller's live tournaments: this community's, or in a private chat all of them."""
        numbers = await stored.with_person(self._db, request.who)
        here = numbers if request.place.private else await stored.live_in(self._db, request.community.id)
        theirs = [await get(self._db, number) for number in numbers if number in here]
        return [t for t in theirs if not t.over]

    async def press(self, request: Request) -> Reply:
        t, act = await get(self._db, request.number(0)), request.choice(1, TournamentAct)
        if act is TournamentAct.JOIN:
            return await self._entry.by_button(request, t)
        visitor = self._visits.visitor(t, request.caller)
        if act in self._acts:
            return await self._acts[act](request, t, visitor)
        return await self._managing.press(request, act, t, visitor)

    async def apart(self, request: Request) -> Reply:
        t = await get(self._db, request.number(0))
        if len(request.arguments) == 1:
            return _chat_opened(request, t)
        if (page := self._pages.get(request.choice(1, TournamentAct))) is None:
            raise unknown_button()
        return await page(request, t, self._visits.visitor(t, request.caller))

    async def hand(self, request: Request) -> Reply:
        t = await get(self._db, request.number(0))
        entrant = _require_entrant(t, request)
        match = t.match_of(entrant.team) if t.running else None
        if match and match.table:
            return await self._services.features.press(request, Verb.HAND, match.table)
        _require_still_in(t, request)
        raise Refused("You have no table just now. I will call you when it is ready.")

    async def _check_in(self, request: Request, t: Tournament, visitor: Visitor) -> Reply:
        t = await self._register.change(t.id, lambda t: signup.check_in(t, _require_entrant(t, request)))
        return await self._entry.ask_for_private_chat(request, t) or Toast(request.w("You're checked in."))

    async def _leaving(self, request: Request, t: Tournament, visitor: Visitor) -> Reply:
        _require_still_in(t, request)
        return PageReply(pages.sure_to_withdraw(request.w, t), private=True)

    async def _withdraw(self, request: Request, t: Tournament, visitor: Visitor) -> Reply:
        sure, w = request.arguments[2:] == (SURE,), request.w

        def withdraw(t: Tournament) -> Tournament:
            entrant = _require_still_in(t, request)
            # The sign-up's button must not give up the tournament that has started since.
            return rounds.take_out(t, entrant, Out.WITHDREW) if sure or t.signing_up else t

        t = await self._register.change(t.id, withdraw)
        if t.running and not sure:
            return PageReply(pages.sure_to_withdraw(w, t), private=True)
        said = w("You have left the tournament.")
        if t.signing_up and t.stake:
            said += " " + w("Your stake is returned.")
        return in_private(said) if sure or request.place.private else Toast(said)

    async def _partners(self, request: Request, t: Tournament, visitor: Visitor) -> Reply:
        signup.require_sign_up(t)
        page = pages.partners(request.w, t, _require_entrant(t, request), visitor.place, request.number(2))
        return PageReply(page, private=True)

    async def _partner(self, request: Request, t: Tournament, visitor: Visitor) -> Reply:
        partner = request.number(2) or None
        t = await self._register.change(t.id, lambda t: signup.wish(t, _require_entrant(t, request), partner))
        return PageReply(pages.partners(request.w, t, _require_entrant(t, request), visitor.place, 0), True)

    async def _name(self, request: Request, t: Tournament, visitor: Visitor) -> Reply:
        _require_entrant(t, request)
        name = request.caller.person.name
        await change_choices(self._services, request.who, name, use_name=request.yes_or_no(2))
        t = await get(self._db, t.id)
        return PageReply(pages.welcome(request.w, t, _require_entrant(t, request)), private=True)

    async def _more(self, request: Request, t: Tournament, visitor: Visitor) -> Reply:
        return PageReply(pages.more(request.w, t, visitor, self._clock.now()), private=True)

    async def _picture(self, request: Request, t: Tournament, visitor: Visitor) -> Reply:
        return PageReply(board.board(request.w, t, visitor.place, {}), private=True)

    async def _words(self, request: Request, t: Tournament, visitor: Visitor) -> Reply:
        return PageReply(pages.in_words(request.w, t, visitor.place, request.number(2)), private=True)


def _chat_opened(request: Request, t: Tournament) -> Reply:
    """By the sign-up's link, which anyone may have been sent."""
    if (entrant := t.entrant_of(request.who)) and t.still_in(entrant):
        return PageReply(pages.welcome(request.w, t, entrant), private=True)
    return in_private(request.w("Our chat is open. To play, tap Join on the tournament's sign-up."))


def _plays_in(t: Tournament, request: Request) -> bool:
    return (entrant := t.entrant_of(request.who)) is not None and t.still_in(entrant)


def _require_still_in(t: Tournament, request: Request) -> Entrant:
    rounds.require_live(t)
    if not t.still_in(entrant := _require_entrant(t, request)):
        raise Refused("You are out of this tournament.")
    return entrant


def _require_entrant(t: Tournament, request: Request) -> Entrant:
    if (entrant := t.entrant_of(request.who)) is None:
        raise Refused("You have not joined this tournament.")
    return entrant
