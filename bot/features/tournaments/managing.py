"""Opening a tournament, and the buttons of its organiser and of moderators."""

from bot.features.tournaments import pages, rounds, signup
from bot.features.tournaments import store as stored
from bot.features.tournaments.buttons import SURE, TournamentAct
from bot.features.tournaments.model import CalledOff, Entrant, Format, Out, Tournament
from bot.features.tournaments.pages import Visitor
from bot.features.tournaments.register import Register, get
from bot.language.text import lines
from bot.language.words import Refused
from bot.model.codes import new_code
from bot.model.names import MODE_NAMES
from bot.model.options import Options
from bot.routing.admission import check_permissions
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store import communities
from bot.tables.options import chosen
from bot.ui.reply import PageReply, Reply, Toast
from bot.ui.screen import Screen
from engine.modes import Mode


class TournamentManaging:
    def __init__(self, services: Services, register: Register) -> None:
        self._db, self._seats, self._links = services.db, services.seats, services.links
        self._gate = services.gate
        self._clock, self._rng, self._register = services.clock, services.rng, register
        self._acts = {
            TournamentAct.START: self._start,
            TournamentAct.INVITE: self._invite,
            TournamentAct.TIME: self._time,
            TournamentAct.PLAYERS: self._players,
            TournamentAct.REMOVE: self._remove,
            TournamentAct.CANCEL: self._cancel,
        }

    async def open(self, request: Request) -> Reply:
        if request.place.private:
            raise Refused(
                "Open a tournament in a group or a server. Its code then lets anyone join from here."
            )
        await self._gate.require_organiser(self._db, request.caller, request.community.id)
        check_permissions(request)
        options = _options(request)
        draft = Tournament(
            id=0,
            community=request.community.id,
            place=request.place,
            language=request.public_w.language,
            organiser=request.who,
            format=Format(str(request.options.get("format", Format.KNOCKOUT))),
            options=options,
            stake=await communities.stake_in(self._db, request.community.id, options.room),
            opened_at=self._clock.now(),
        )
        await self._register.open(draft)
        return Toast(request.w("Sign-up is open. Tap Join to play in it too, or More to set a start time."))

    async def press(self, request: Request, act: TournamentAct, t: Tournament, visitor: Visitor) -> Reply:
        rounds.require_live(t)
        if not visitor.manages:
            raise Refused("Only the organiser or a moderator can do that.")
        return await self._acts[act](request, t, visitor)

    async def _start(self, request: Request, t: Tournament, visitor: Visitor) -> Reply:
        await self._register.change(t.id, lambda t: signup.start(t, self._rng))
        return Toast(request.w("The draw is made."))

    async def _invite(self, request: Request, t: Tournament, visitor: Visitor) -> Reply:
        await self._gate.require_play(self._db, request.who, t.community, outside=True)
        t = await self._register.change(t.id, lambda t: signup.invite(t, new_code()))
        return PageReply(pages.invitation(request.w, t, self._links), private=True)

    async def _time(self, request: Request, t: Tournament, visitor: Visitor) -> Reply:
        moment, now = request.number(2) or None, self._clock.now()
        t = await self._register.change(t.id, lambda t: signup.schedule(t, moment, now))
        return PageReply(pages.more(request.w, t, visitor, now), private=True)

    async def _players(self, request: Request, t: Tournament, visitor: Visitor) -> Reply:
        return PageReply(pages.players(request.w, t, visitor.place, request.number(2)), private=True)

    async def _remove(self, request: Request, t: Tournament, visitor: Visitor) -> Reply:
        if request.arguments[3:] != (SURE,):
            page = pages.sure_to_remove(request.w, t, _to_remove(request, t), visitor.place)
            return PageReply(page, private=True)
        async with self._db.transaction() as tx:
            entrant = _to_remove(request, await get(tx, t.id))
            if entrant.seat.person and entrant.seat.person != request.who:
                await stored.keep_out(tx, t.id, entrant.seat.person)
            t = await self._register.change_in(tx, t.id, lambda t: rounds.take_out(t, entrant, Out.REMOVED))
        return PageReply(pages.more(request.w, t, visitor, self._clock.now()), True, request.w("Removed."))

    async def _cancel(self, request: Request, t: Tournament, visitor: Visitor) -> Reply:
        if request.arguments[2:] != (SURE,):
            return PageReply(pages.sure_to_cancel(request.w, t), private=True)
        await self._register.change(t.id, lambda t: rounds.cancel(t, CalledOff.BY_HAND))
        return in_private(request.w("The tournament is cancelled."))


def in_private(words: str) -> PageReply:
    return PageReply(Screen(lines(words)), private=True)


def _to_remove(request: Request, t: Tournament) -> Entrant:
    entrant = t.entrant_numbered(request.number(2))
    if entrant is None or not t.still_in(entrant):
        raise Refused("That player is no longer in the tournament.")
    # Or whoever runs it could take their stake back from a match that they are losing.
    if t.running and any(e.seat.person == request.who for e in t.teams[entrant.team]):
        raise Refused("To leave it yourself, tap Withdraw.")
    return entrant


def _options(request: Request) -> Options:
    """With no game given, the community's own if it has two sides, else the one that needs fewest people."""
    options = chosen(request.options, request.community, solo=True)
    if options.rules.sides != 2 and not request.options.keys() & {"mode", "players"}:
        options = chosen({**request.options, "mode": Mode.HABANERO}, request.community, solo=True)
    if options.rules.sides != 2:
        raise Refused(
            "A tournament needs two sides, one against one or in pairs. {mode} for {players} has {n} sides.",
            mode=lambda w: w(MODE_NAMES[options.mode]),
            players=options.players,
            n=options.rules.sides,
        )
    return options
