"""The `tournament` command: it opens a sign-up, changes one's own, or finds those that are open."""

from dataclasses import replace

from bot.features.tournaments import board, pages, scheduling, signup
from bot.features.tournaments.access import Access
from bot.features.tournaments.command import MATCH_DAYS, SWISS_ROUNDS, find_weekly
from bot.features.tournaments.model import Format, Tournament
from bot.features.tournaments.repository import Repository
from bot.language.words import Refused
from bot.model.names import MODE_NAMES
from bot.model.options import Options
from bot.model.people import shown_name
from bot.routing.admission import check_permissions
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store import communities
from bot.store.database import Transaction
from bot.tables.options import chosen
from bot.ui.reply import PageReply, Reply, Toast
from engine.modes import Mode
from engine.rules import HouseRule

AT_ONCE = 3  # in a community
LONGEST_NAME = 32

_CHANGEABLE = {"when", "name", "weekly", "rounds", "days"}  # while it signs up


class Opening:
    def __init__(self, services: Services, repository: Repository, access: Access) -> None:
        self._db, self._clock, self._gate = services.db, services.clock, services.gate
        self._repository, self._access = repository, access

    async def command(self, request: Request) -> Reply:
        if not request.options and (found := await self._to_show(request)):
            return self._show(request, found)
        if request.place.private:
            raise Refused(
                "Open a tournament in a group or a server. Its code then lets anyone join from here."
            )
        check_permissions(request)
        now = self._clock.now()
        async with self._db.transaction() as tx:
            live = await self._repository.live_in(tx, request.community.id)
            held = [t for t in live if t.community == request.community.id]
            own = _own_sign_up(request, held)
            if own is None and len(held) >= AT_ONCE:
                return self._show(request, held, full=True)
            await self._gate.require_organiser(tx, request.caller, request.community.id)
            t = await (self._amend(tx, request, own) if own else self._open(tx, request))
            if t.zone:
                await communities.set_zone(tx, t.community, t.zone)
        if t.asked_time:
            return PageReply(scheduling.question(request.w, t, now), private=True)
        if own:
            return Toast(request.w("The sign-up is changed."))
        if t.starts_at:
            return Toast(request.w("Sign-up is open. Tap Join to play in it too."))
        return Toast(request.w("Sign-up is open. Tap Join to play in it too, or More to set a start time."))

    async def is_offered(self, request: Request) -> bool:
        """Whether the home screen has a button for it."""
        if request.place.private:
            return not request.options and bool(await self._to_show(request))
        return (
            "mode" not in request.options
            or chosen(request.options, request.community, solo=True).rules.sides == 2
        )

    async def _to_show(self, request: Request) -> list[Tournament]:
        """The caller's own tournaments, and any that they could join, which may be far up the chat."""
        if request.place.private:
            live = await self._repository.live_with(self._db, request.who)
        else:
            live = await self._repository.live_in(self._db, request.community.id)
        who = request.who
        return [t for t in live if t.signing_up or t.organiser == who or t.still_in(t.entrant_of(who))]

    def _show(self, request: Request, found: list[Tournament], *, full: bool = False) -> Reply:
        viewers = [self._access.visitor(t, request.caller).place for t in found]
        if len(found) == 1:
            return PageReply(board.board(request.w, found[0], viewers[0], {}), private=True)
        return PageReply(
            pages.which(request.w, list(zip(found, viewers, strict=True)), full=full), private=True
        )

    async def _open(self, tx: Transaction, request: Request) -> Tournament:
        given = request.options
        implied = Format.SWISS if "rounds" in given else Format.LEAGUE if "days" in given else Format.KNOCKOUT
        draft = Tournament(
            id=0,
            community=request.community.id,
            place=request.place,
            language=request.public_w.language,
            organiser=request.who,
            format=Format(str(given.get("format", implied))),
            options=_options(request),
            stake=0,
            by_moderator=request.caller.moderator,
            undated_since=self._clock.now(),
        )
        return await self._repository.add(tx, _with_details(draft, request, self._clock.now()))

    async def _amend(self, tx: Transaction, request: Request, own: Tournament) -> Tournament:
        if not _is_a_change(request, own):
            raise Refused("Your tournament {n} is still signing up. Start it, or cancel it, first.", n=own.id)
        return await self._repository.change_in(
            tx, own.id, lambda t: _with_details(t, request, self._clock.now())
        )


def _own_sign_up(request: Request, held: list[Tournament]) -> Tournament | None:
    """The sign-up that the command would change. A weekly one is always open, so it allows one more."""
    own = [t for t in held if t.signing_up and t.organiser == request.who]
    given = request.options
    weekly = "weekly" in given or find_weekly(str(given.get("when", "")))
    meant = (t for t in own if _is_a_change(request, t) and (weekly or given.keys() <= _CHANGEABLE))
    return next((t for t in own if not t.weekly), None) or next(meant, None)


def _is_a_change(request: Request, t: Tournament) -> bool:
    """Whether the command sets details that can still change, and asks for no other game."""
    given = request.options
    same_game = given.get("format", t.format) == t.format and _options(request) == t.options
    return bool(given.keys() & _CHANGEABLE) and (same_game or given.keys() <= _CHANGEABLE)


def _with_details(t: Tournament, request: Request, now: float) -> Tournament:
    """Apply the options that can also be changed later."""
    given = dict(request.options)
    if "when" in given and (found := find_weekly(str(given["when"]))):
        given["weekly"], given["when"] = found
    t = replace(t, zone=t.zone or request.community.zone)
    if "name" in given:
        if len(name := str(given["name"]).strip()) > LONGEST_NAME:
            raise Refused("A tournament's name has at most {n} letters.", n=LONGEST_NAME)
        t = replace(t, name=shown_name(name, 2 * LONGEST_NAME, otherwise=""))
    if "rounds" in given:
        if t.format is not Format.SWISS or given["rounds"] not in SWISS_ROUNDS:
            raise _no_such_rounds()
        t = replace(t, swiss_rounds=int(given["rounds"]))
    if "days" in given:
        if not t.has_match_days or given["days"] not in MATCH_DAYS:
            raise Refused("Days are for a league that is not slow: from 1 to {n} a round.", n=MATCH_DAYS[-1])
        t = replace(t, match_days=int(given["days"]))
    if "when" in given:
        t = scheduling.as_typed(t, str(given["when"]), now)
    return signup.repeat_weekly(t, bool(given["weekly"])) if "weekly" in given else t


def _no_such_rounds() -> Refused:
    return Refused(
        "Rounds are for a Swiss tournament: from {fewest} to {most}.",
        fewest=SWISS_ROUNDS[0],
        most=SWISS_ROUNDS[-1],
    )


def _options(request: Request) -> Options:
    """With no game given, take the community's own if it has two sides, else the one that needs fewest."""
    given = ({"mode": Mode.GUINOTE} if request.options.get("cotos") else {}) | dict(request.options)
    options = chosen(given, request.community, solo=True)
    if options.rules.sides != 2 and not given.keys() & {"mode", "players"}:
        options = chosen({**given, "mode": Mode.HABANERO}, request.community, solo=True)
    if options.rules.sides != 2:
        raise Refused(
            "A tournament needs two sides, one against one or in pairs. {mode} for {players} has {n} sides.",
            mode=lambda w: w(MODE_NAMES[options.mode]),
            players=options.players,
            n=options.rules.sides,
        )
    if "cotos" not in given:
        return options
    if given["cotos"] and HouseRule.TWO_COTOS not in options.mode.house_rules:
        raise Refused("Only Guiñote is played to two cotos.")
    cotos = {HouseRule.TWO_COTOS}
    return replace(options, house=options.house | cotos if given["cotos"] else options.house - cotos)
