"""Routes a tournament's buttons, and answers those of its players and onlookers."""

from collections.abc import Awaitable, Callable

from bot.features.tournaments import board, league, pages, pairs, rounds, signup
from bot.features.tournaments.access import Access, TournamentVisitor
from bot.features.tournaments.buttons import SURE, TournamentAct
from bot.features.tournaments.entry import Joining, require_entrant
from bot.features.tournaments.managing import Managing, in_private
from bot.features.tournaments.model import HERE_SECONDS, Entrant, Out, Tournament
from bot.features.tournaments.repository import Repository
from bot.features.tournaments.spreadsheet import spreadsheet
from bot.language.words import Refused
from bot.routing.choices import change_choices
from bot.routing.request import Request
from bot.routing.services import Services
from bot.runtime.clock import MINUTE
from bot.ui.buttons import Verb, unknown_button
from bot.ui.reply import DocumentReply, Notice, PageReply, Reply, Toast

_Handler = Callable[[Request, Tournament, TournamentVisitor], Awaitable[Reply]]


class Handlers:
    def __init__(self, services: Services, repository: Repository, access: Access, entry: Joining) -> None:
        self._services, self._db, self._clock = services, services.db, services.clock
        self._repository, self._access, self._entry = repository, access, entry
        self._managing = Managing(services, repository)
        # These change nothing, so a link may stand for them.
        self._pages: dict[TournamentAct, _Handler] = {
            TournamentAct.LEAVING: self._leaving,
            TournamentAct.PARTNERS: self._partners,
            TournamentAct.MORE: self._more,
            TournamentAct.PICTURE: self._picture,
            TournamentAct.WORDS: self._words,
            TournamentAct.SPREADSHEET: self._spreadsheet,
        }
        self._acts: dict[TournamentAct, _Handler] = self._pages | {
            TournamentAct.CHECK_IN: self._check_in,
            TournamentAct.READY: self._ready,
            TournamentAct.WITHDRAW: self._withdraw,
            TournamentAct.PARTNER: self._partner,
            TournamentAct.ACCEPT: self._accept,
            TournamentAct.NAME: self._name,
        }

    async def leave_command(self, request: Request) -> Reply | None:
        """Answer `leave` from someone with no table here, as the tournament's own button would."""
        for t in await self._repository.live_with(self._db, request.who):
            in_reach = request.place.private or any(map(request.place.same_community, t.chats))
            if in_reach and t.still_in(t.entrant_of(request.who)):
                return await self._withdraw(request, t, self._access.visitor(t, request.caller))
        return None

    async def press(self, request: Request) -> Reply:
        t, act = await self._repository.get(self._db, request.number(0)), request.choice(1, TournamentAct)
        if act is TournamentAct.JOIN:
            return await self._entry.by_button(request, t)
        visitor = self._access.visitor(t, request.caller)
        if act in self._acts:
            return await self._acts[act](request, t, visitor)
        return await self._managing.press(request, act, t, visitor)

    async def apart(self, request: Request) -> Reply:
        t = await self._repository.get(self._db, request.number(0))
        if len(request.arguments) == 1:
            return _chat_opened(request, t)
        if (page := self._pages.get(request.choice(1, TournamentAct))) is None:
            raise unknown_button()
        return await page(request, t, self._access.visitor(t, request.caller))

    async def hand(self, request: Request) -> Reply:
        t = await self._repository.get(self._db, request.number(0))
        entrant = require_entrant(t, request.who)
        match = t.match_of(entrant.team) if t.running else None
        if match and match.table:
            return await self._services.features.press(request, Verb.HAND, match.table)
        _require_still_in(t, request)
        if match and t.has_match_days:
            raise Refused("Your table opens when all its players have tapped I'm ready.")
        raise Refused("You have no table just now. I will call you when it is ready.")

    async def _check_in(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        t = await self._repository.change(t.id, lambda t: signup.check_in(t, require_entrant(t, request.who)))
        return await self._entry.to_private_chat(request, t) or Toast(request.w("You're checked in."))

    async def _ready(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        now = self._clock.now()
        t = await self._repository.change(
            t.id, lambda t: league.say_ready(t, _require_still_in(t, request), now)
        )
        match = t.match_of(require_entrant(t, request.who).team)
        if match and league.can_start(t, match, now):
            return Toast(request.w("Everyone is here. I will call you to the table."))
        return Notice(
            request.w("I will deal if the others are ready within {n} minutes.", n=HERE_SECONDS // MINUTE)
        )

    async def _leaving(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        _require_still_in(t, request)
        return PageReply(pages.sure_to_withdraw(request.w, t, visitor.place), private=True)

    async def _withdraw(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        sure, w = request.arguments[2:] == (SURE,), request.w

        def withdraw(t: Tournament) -> Tournament:
            entrant = _require_still_in(t, request)
            # The sign-up's button must not give up the tournament that has started since.
            return rounds.take_out(t, entrant, Out.WITHDREW) if sure or t.signing_up else t

        t = await self._repository.change(t.id, withdraw)
        if t.running and not sure:
            return PageReply(pages.sure_to_withdraw(w, t, visitor.place), private=True)
        said = w("You have left the tournament.")
        if t.signing_up and t.stake:
            said += " " + w("Your stake is returned.")
        return in_private(said) if sure or request.place.private else Toast(said)

    async def _partners(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        signup.require_sign_up(t)
        page = pages.partners(request.w, t, require_entrant(t, request.who), visitor.place, request.number(2))
        return PageReply(page, private=True)

    async def _partner(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        who, partner = request.who, request.number(2) or None
        async with self._db.transaction() as tx:
            t = await self._repository.change_in(
                tx, t.id, lambda t: signup.wish(t, require_entrant(t, who), partner)
            )
            if partner is None:
                await pairs.part(tx, t.community, who)
        return PageReply(
            pages.partners(request.w, t, require_entrant(t, who), visitor.place, 0), private=True
        )

    async def _accept(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        def accept(t: Tournament) -> Tournament:
            entrant, asker = require_entrant(t, request.who), t.entrant_numbered(request.number(2))
            if asker is None or asker.wish != entrant.id:
                raise Refused("They are not waiting for your answer.")
            return signup.wish(t, entrant, asker.id)

        t = await self._repository.change(t.id, accept)
        return Toast(pages.how_in(request.w, t, require_entrant(t, request.who)))

    async def _name(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        require_entrant(t, request.who)
        name = request.caller.person.name
        await change_choices(self._services, request.who, name, use_name=request.yes_or_no(2))
        t = await self._repository.get(self._db, t.id)
        return PageReply(pages.welcome(request.w, t, require_entrant(t, request.who)), private=True)

    async def _more(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        return PageReply(pages.more(request.w, t, visitor, self._clock.now()), private=True)

    async def _picture(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        return PageReply(board.board(request.w, t, visitor.place, {}), private=True)

    async def _words(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        return PageReply(pages.in_words(request.w, t, visitor.place, request.number(2)), private=True)

    async def _spreadsheet(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        document = spreadsheet(request.w, t, visitor.place, request.caller.person.locale)
        return DocumentReply(document, request.w("The standings and every result."))


def _chat_opened(request: Request, t: Tournament) -> Reply:
    """Answer the sign-up's link to the private chat, which anyone may have been sent."""
    if (entrant := t.entrant_of(request.who)) and t.still_in(entrant):
        return PageReply(pages.welcome(request.w, t, entrant), private=True)
    return in_private(request.w("Our chat is open. To play, tap Join on the tournament's sign-up."))


def _require_still_in(t: Tournament, request: Request) -> Entrant:
    rounds.require_live(t)
    if not t.still_in(entrant := require_entrant(t, request.who)):
        raise Refused("You are out of this tournament.")
    return entrant
