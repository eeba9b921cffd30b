"""The ladder for one: `solo` with a room, and the buttons that commit to its stake."""

from dataclasses import replace

from bot.features.ladder.offers import Climb, climb_of, ladder_page
from bot.features.ladder.rules import LADDER, level_in
from bot.language.words import Refused, Words
from bot.ledger.ladder import RUNGS
from bot.ledger.profiles import ProfilePart, ProfileQuery
from bot.model.names import MODE_NAMES, ROOM_NAMES
from bot.model.options import Options
from bot.model.people import Place
from bot.model.rooms import Room
from bot.routing.admission import Admission
from bot.routing.request import Request
from bot.routing.services import Services
from bot.tables import lobby
from bot.tables.options import chosen
from bot.ui.buttons import unknown_button
from bot.ui.reply import PageReply, Reply
from engine.rules import HANDS_TO_WIN


class Ladders:
    def __init__(self, services: Services) -> None:
        self._services, self._tables, self._admission = services, services.tables, Admission(services)
        self._db, self._clock = services.db, services.clock

    async def offer(self, request: Request, options: Options) -> Reply | None:
        """Show a room's rung. A typed command lays no stake: the page's button does, and says how much."""
        if options.room is Room.PASSPORT:
            return None
        if "level" in request.options:
            raise Refused("On the ladder the room sets how well the computers play. Leave the level out.")
        return _offer(request.w, await self._climb(request), options)

    async def can_climb(self, request: Request) -> bool:
        return bool((await self._climb(request)).playable_rooms)

    async def offer_highest(self, request: Request) -> Reply:
        """Show the highest rung that the caller can play now, or say what keeps them from the first."""
        climb = await self._climb(request)
        room = (climb.playable_rooms or [Room.TOURIST])[-1]
        return _offer(request.w, climb, chosen({"room": room}, request.community, solo=True))

    async def _climb(self, request: Request) -> Climb:
        return await climb_of(self._db, request.community.id, request.who, self._clock.now())

    async def play(self, request: Request) -> Reply:
        room, shown = request.choice(0, Room), request.number(1)
        if room is Room.PASSPORT:
            raise unknown_button()
        options, place, language = await self._game(request)
        seat = await self._services.seats.seat(request.caller.person, place, language, stake=shown)
        climb = await climb_of(self._db, seat.community, request.who, self._clock.now())
        if climb.stake(room) > shown:
            raise Refused(
                "Chips were switched on since that button. Ask for the room again to see its stake."
            )
        if objection := climb.objection(room):
            raise objection
        spec = lobby.hosted_by(seat, replace(options, room=room), start=True, level=level_in(room))
        return await self._admission.open(request, replace(spec, kind=LADDER))

    async def _game(self, request: Request) -> tuple[Options, Place, str]:
        """What to play, where and in which language: an earlier table's game, or the one in the button."""
        if request.number(2):
            before = await self._tables.get(request.number(2), request.caller)
            seat = before.seats[lobby.require_seat(before, request.who)]
            if seat is None or seat.place is None:
                raise unknown_button()
            return before.options, seat.place, seat.language
        if request.word(3) not in MODE_NAMES or request.number(5) not in HANDS_TO_WIN:
            raise unknown_button()
        given = {"players": request.number(4), "hands": request.number(5), "tute": bool(request.number(6))}
        options = chosen({"mode": request.word(3), **given}, request.community, solo=True)
        return options, request.place, request.public_w.language


def _offer(w: Words, climb: Climb, options: Options) -> Reply:
    if objection := climb.objection(options.room):
        raise objection
    return PageReply(ladder_page(w, climb, options))


async def profile_part(w: Words, query: ProfileQuery) -> ProfilePart:
    """The ladder's part of a profile: this community's rung, to agree with the rooms shown there."""
    rung = query.here.rung
    return ProfilePart(note="🪜 " + w("Ladder: {room}", room=w(ROOM_NAMES[RUNGS[rung - 1]])) if rung else "")
