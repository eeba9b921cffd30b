"""`find`, and the queue's buttons."""

from bot.features.queue import screens as queue_screens
from bot.features.queue import store as tickets
from bot.features.queue.model import QUEUE, Line, Ticket
from bot.features.queue.queue import Queue
from bot.features.queue.screens import Find
from bot.language.words import Refused
from bot.ledger import ratings
from bot.ledger.store import players
from bot.model.kinds import FRIENDLY
from bot.model.options import Options, Pace
from bot.model.table import OPEN_CLUB
from bot.routing.admission import Admission, check_permissions
from bot.routing.choices import change_choices
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store import communities
from bot.tables import lobby
from bot.ui.reply import HandReply, Notice, PageReply, Reply, Toast
from engine.modes import Mode

_DEFAULT = Mode.HABANERO  # it fills soonest


class Queueing:
    def __init__(self, services: Services) -> None:
        self._services, self._db, self._admission = services, services.db, Admission(services)
        self.queue = Queue(services)

    async def find(self, request: Request) -> Reply:
        """Enter the queue. An option left out follows their ticket, else those who wait, else the chat."""
        mode, pace = request.options.get("mode"), request.options.get("pace")
        waiting, home = self.queue.waiting, request.community
        own = await self._ticket(request)
        usual = own.line if own else Line(home.mode or _DEFAULT, home.pace or Pace.NORMAL)
        line = Line(Mode(str(mode or usual.mode)), Pace(str(pace or usual.pace)))
        suiting = [
            other
            for other in waiting
            if mode in (None, other.mode)
            and pace in (None, other.pace)
            and (other.pace is Pace.SLOW) == (line.pace is Pace.SLOW)
        ]
        nearest = max(suiting, key=lambda other: (waiting[other] - other.chairs, other == line), default=line)
        return await self._enter(request, line if own else nearest)

    async def press(self, request: Request) -> Reply:
        match request.choice(0, Find):
            case Find.LOOK if len(request.arguments) == 1:
                return await self.find(request)
            case Find.LOOK:
                return await self._enter(request, Line(request.choice(1, Mode), request.choice(2, Pace)))
            case Find.COUNT:
                return await self._page(request, await self.queue.still_here(request.who))
            case Find.READY:
                return await self._ready(request)
            case Find.GAMES:
                return await self._games(request)
            case Find.COMPUTERS:
                return await self._computers(request, request.choice(1, Mode))
            case Find.NAME:
                name, answer = request.caller.person.name, request.yes_or_no(1)
                await change_choices(self._services, request.who, name, use_name=answer)
                return await self._page(request, await self.queue.still_here(request.who))
            case Find.STOP | Find.STOP_ON_A_CALL as where:
                return await self._stop(request, on_a_page=where is Find.STOP)

    async def _enter(self, request: Request, line: Line) -> Reply:
        check_permissions(request)
        person, now = request.caller.person, self._services.clock.play_time()
        await self._services.seats.choices(person.id)  # which gives them an alias
        ticket = Ticket(
            id=0,
            person=person.id,
            name=person.name,
            place=request.place,
            community=request.community.id,
            language=request.public_w.language,
            line=line,
            rating=await self._rating(request),
            since=now,
            seen_at=now,
            stage_at=now,
        )
        return await self._page(request, await self.queue.enter(ticket))

    async def _page(self, request: Request, filled: int | None) -> Reply:
        if (ticket := await self._ticket(request)) is None:
            return await self._without_ticket(request, filled)
        news = queue_screens.asking(request.w) if self.queue.is_nearly_seated(ticket) else ""
        try:
            await self.queue.opener.require_free(self._db, ticket)
        except Refused as refusal:
            news = "⏸️ " + refusal.reason(request.w)
        choices = await self._services.seats.choices(request.who)
        page = queue_screens.waiting_page(request.w, ticket, self.queue.waiting, choices, news)
        return PageReply(page, private=True)

    async def _without_ticket(self, request: Request, filled: int | None = None) -> Reply:
        """Answer someone with no ticket: with the table that the queue found them, if there is one."""
        if table := filled or await self._found_table(request):
            return HandReply(table, Toast(request.w("Your table is ready.")))
        return PageReply(queue_screens.stopped_page(request.w, None), private=True)

    async def _ready(self, request: Request) -> Reply:
        filled = await self.queue.still_here(request.who)
        if await self._ticket(request) is None:
            return await self._without_ticket(request, filled)
        return Notice(request.w("Good. I call you as soon as the others are ready too."))

    async def _games(self, request: Request) -> Reply:
        if (ticket := await self._ticket(request)) is None:
            return await self._without_ticket(request)
        return PageReply(queue_screens.games_page(request.w, ticket.line, self.queue.waiting), private=True)

    async def _computers(self, request: Request, mode: Mode) -> Reply:
        """Start a match against computers, and keep the ticket. That match waits if they are called."""
        if filled := await self.queue.still_here(request.who):
            return await self._without_ticket(request, filled)
        place, language = request.place, request.public_w.language
        for table in await self._services.tables.live_with(request.who):
            if not table.timed and table.kind == FRIENDLY and place in table.places:
                return HandReply(table.id)
        seat = await self._services.seats.seat(request.caller.person, place, language)
        return await self._admission.open(request, lobby.hosted_by(seat, Options.usual(mode), start=True))

    async def _stop(self, request: Request, *, on_a_page: bool) -> Reply:
        ticket = await self._ticket(request)
        if not await self.queue.leave(request.who) and (table := await self._found_table(request)):
            raise Refused("You already have a seat, at table {number}.", number=table)
        if on_a_page:
            line = ticket.line if ticket else None
            return PageReply(queue_screens.stopped_page(request.w, line), private=True)
        return Notice(queue_screens.not_looking(request.w))

    async def leave(self, request: Request) -> Reply | None:
        return Notice(queue_screens.not_looking(request.w)) if await self.queue.leave(request.who) else None

    async def _ticket(self, request: Request) -> Ticket | None:
        ticket = await tickets.of_person(self._db, request.who)
        return ticket if ticket and ticket.live else None

    async def _found_table(self, request: Request) -> int | None:
        theirs = await self._services.tables.live_with(request.who)
        return next((t.id for t in theirs if t.kind == QUEUE and not t.has_left(request.who)), None)

    async def _rating(self, request: Request) -> int:
        """The person's rating in the open club or, until they have one there, in their own community."""
        for community in (await communities.by_id(self._db, OPEN_CLUB), request.community):
            player = await players.find(self._db, community.id, request.who)
            if player and ratings.rated_matches(player, community.season):
                return ratings.skill_of(player, community.season).rating
        return ratings.NEWCOMER.rating
