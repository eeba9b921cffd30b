"""The buttons of a tournament's organiser, and of moderators."""

from dataclasses import replace
from functools import partial

from bot.features.tournaments import pages, rounds, scheduling, signup, store
from bot.features.tournaments.access import TournamentVisitor
from bot.features.tournaments.buttons import SURE, TournamentAct
from bot.features.tournaments.model import CalledOff, Entrant, Out, Tournament
from bot.features.tournaments.repository import Repository
from bot.language.text import lines
from bot.language.words import Refused
from bot.model.codes import new_code
from bot.routing.request import Request
from bot.routing.services import Services
from bot.screens.zones import chosen_zone
from bot.store import communities
from bot.ui.reply import Notice, PageReply, Reply, Toast
from bot.ui.screen import Screen


class Managing:
    def __init__(self, services: Services, repository: Repository) -> None:
        self._db, self._gate, self._directions = services.db, services.gate, services.directions
        self._clock, self._rng, self._repository = services.clock, services.rng, repository
        self._acts = {
            TournamentAct.START: self._start,
            TournamentAct.INVITE: self._invite,
            TournamentAct.TIME: self._time,
            TournamentAct.ZONE: self._zone,
            TournamentAct.WEEKLY: self._weekly,
            TournamentAct.PLAYERS: self._players,
            TournamentAct.REMOVE: self._remove,
            TournamentAct.CANCEL: self._cancel,
        }

    async def press(
        self, request: Request, act: TournamentAct, t: Tournament, visitor: TournamentVisitor
    ) -> Reply:
        rounds.require_live(t)
        if not visitor.manages:
            raise Refused("Only the organiser or a moderator can do that.")
        await self._gate.require_play(self._db, request.who, t.community)
        return await self._acts[act](request, t, visitor)

    async def _start(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        async with self._db.transaction() as tx:
            permits = await self._repository.eligibility.permits(tx, await self._repository.get(tx, t.id))
            start = partial(
                signup.start_by_hand, who=request.who, now=self._clock.now(), rng=self._rng, permits=permits
            )
            t = await self._repository.change_in(tx, t.id, start)
        if t.signing_up:
            return Notice(request.w("Stakes are at risk, so I have called the others to check in first."))
        return Toast(request.w("The draw is made."))

    async def _invite(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        await self._gate.require_play(self._db, request.who, t.community, outside=True)
        t = await self._repository.change(t.id, lambda t: signup.invite(t, new_code()))
        return PageReply(pages.invitation(request.w, t, self._directions), private=True)

    async def _time(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        moment, now = request.number(2) or None, self._clock.now()
        zone = (await communities.by_id(self._db, t.community)).zone
        t = await self._repository.change(
            t.id, lambda t: signup.schedule(replace(t, zone=t.zone or zone), moment, now)
        )
        return self._more(request, t, visitor)

    async def _zone(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        signup.require_sign_up(t)
        now = self._clock.now()
        if (zone := chosen_zone(request.word(2))) is None:
            return PageReply(scheduling.zones(request.w, t, now, request.word(2)), private=True)
        async with self._db.transaction() as tx:
            await communities.set_zone(tx, t.community, zone)
            t = await self._repository.change_in(tx, t.id, lambda t: replace(t, zone=zone))
        if words := t.asked_time:
            t = await self._repository.change(t.id, lambda t: scheduling.as_typed(t, words, now))
        if t.asked_time:
            return PageReply(scheduling.question(request.w, t, now), private=True)
        return self._more(request, t, visitor)

    async def _weekly(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        t = await self._repository.change(t.id, lambda t: signup.repeat_weekly(t, request.yes_or_no(2)))
        if t.weekly and t.zone is None and t.signing_up:  # its hour must follow summer time
            return PageReply(scheduling.zones(request.w, t, self._clock.now()), private=True)
        return self._more(request, t, visitor)

    async def _players(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        _require_impartial(request, t)
        return PageReply(pages.players(request.w, t, visitor.place, request.number(2)), private=True)

    async def _remove(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        if request.arguments[3:] != (SURE,):
            page = pages.sure_to_remove(request.w, t, _to_remove(request, t), visitor.place)
            return PageReply(page, private=True)
        async with self._db.transaction() as tx:
            entrant = _to_remove(request, await self._repository.get(tx, t.id))
            if entrant.seat.person and entrant.seat.person != request.who:
                await store.keep_out(tx, t.id, entrant.seat.person)
            t = await self._repository.change_in(tx, t.id, lambda t: rounds.take_out(t, entrant, Out.REMOVED))
        return replace(self._more(request, t, visitor), toast=request.w("Removed."))

    async def _cancel(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> Reply:
        def cancel(t: Tournament) -> Tournament:
            _require_impartial(request, t)
            return rounds.cancel(t, CalledOff.BY_HAND)

        if request.arguments[2:] != (SURE,):
            _require_impartial(request, t)
            return PageReply(pages.sure_to_cancel(request.w, t, visitor.place), private=True)
        await self._repository.change(t.id, cancel)
        return in_private(request.w("The tournament is cancelled."))

    def _more(self, request: Request, t: Tournament, visitor: TournamentVisitor) -> PageReply:
        return PageReply(pages.more(request.w, t, visitor, self._clock.now()), private=True)


def in_private(words: str) -> PageReply:
    return PageReply(Screen(lines(words)), private=True)


def _require_impartial(request: Request, t: Tournament) -> None:
    if t.has_interest(request.who):
        raise Refused("You play in it, so only a moderator who does not can remove a player or cancel it.")


def _to_remove(request: Request, t: Tournament) -> Entrant:
    _require_impartial(request, t)
    entrant = t.entrant_numbered(request.number(2))
    if entrant is None or not t.still_in(entrant):
        raise Refused("That player is no longer in the tournament.")
    return entrant
