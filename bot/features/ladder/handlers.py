"""The ladder for one: `solo` with a room, and the buttons that commit to its stake."""

from dataclasses import replace

from bot.features.ladder.offers import Climb, climb_of, ladder_page
from bot.features.ladder.rules import LADDER, climber_at, level_in
from bot.language.words import Refused, Words
from bot.ledger.ladder import RUNGS
from bot.ledger.store import ladder
from bot.ledger.store.players import Player
from bot.model.names import MODE_NAMES, ROOM_NAMES
from bot.model.options import Options
from bot.model.people import Place
from bot.model.rooms import Room
from bot.routing.admission import Admission
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store.database import Reader
from bot.tables import lobby
from bot.tables.options import chosen
from bot.ui.buttons import unknown_button
from bot.ui.reply import PageReply, Reply
from engine.rules import HANDS_TO_WIN


async def offer(services: Services, request: Request, options: Options) -> Reply | None:
    """Show a room's rung. A typed command lays no stake: the page's button does, and says how much."""
    if options.room is Room.PASSPORT:
        return None
    if "level" in request.options:
        raise Refused("On the ladder the room sets how well the computers play. Leave the level out.")
    climb = await climb_of(services.db, request.community.id, request.who, services.clock.now())
    if objection := climb.objection(options.room):
        raise objection
    return PageReply(ladder_page(request.w, climb, options))


async def playable_rooms(services: Services, request: Request) -> list[Room]:
    climb = await climb_of(services.db, request.community.id, request.who, services.clock.now())
    return [room for room in RUNGS if room is not Room.PASSPORT and not climb.objection(room)]


async def highest_offer(services: Services, request: Request) -> Reply:
    """Show the highest rung that the caller can play now, or say what keeps them from the first."""
    room = (await playable_rooms(services, request) or [Room.TOURIST])[-1]
    reply = await offer(services, request, chosen({"room": room}, request.community, solo=True))
    assert reply is not None
    return reply


class Ladders:
    def __init__(self, services: Services) -> None:
        self._services, self._tables, self._admission = services, services.tables, Admission(services)
        self._db, self._clock = services.db, services.clock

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
        """That of an earlier table, in its chat, or the one that the button spells out."""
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

    async def climb_at(self, number: int) -> Climb | None:
        table = await self._tables.find(number)
        person = climber_at(table) if table else None
        return (
            await climb_of(self._db, table.community, person, self._clock.now()) if table and person else None
        )


async def highest_rung(db: Reader, w: Words, player: Player) -> str:
    rung = await ladder.highest_rung(db, player.id)
    return "🪜 " + w("Ladder: {room}", room=w(ROOM_NAMES[RUNGS[rung - 1]])) if rung else ""
