"""The command and buttons of the guided first hand."""

from bot.features.teaching.guided.table import REAL_GAME, spec_for
from bot.model.table import Seat
from bot.routing.admission import Admission
from bot.routing.limits import AlreadySeated, require_one_seat
from bot.routing.request import Request
from bot.routing.services import Services
from bot.tables import lobby
from bot.ui.reply import HandReply, Reply, Toast
from engine.players import Level


class Learning:
    def __init__(self, services: Services) -> None:
        self._tables, self._seats, self._admission = services.tables, services.seats, Admission(services)

    async def press(self, request: Request) -> Reply:
        return await (self._real_game if request.arguments == (REAL_GAME,) else self.learn)(request)

    async def learn(self, request: Request) -> Reply:
        """A lesson takes up no room in its chat, and needs no permission there."""
        spec, w = spec_for(await self._seat(request)), request.w
        try:
            table = await self._tables.open(spec, lambda tx, table: require_one_seat(tx, table, request.who))
        except AlreadySeated as begun:
            return HandReply(begun.table, Toast(w("Your lesson goes on where you left it.")))
        return HandReply(table.id)

    async def _real_game(self, request: Request) -> Reply:
        """The lesson's game, as `solo` deals it, against the easy computer."""
        seat = await self._seat(request)
        spec = lobby.hosted_by(seat, spec_for(seat).options, start=True, level=Level.EASY)
        try:
            return await self._admission.open(request, spec)
        except AlreadySeated as begun:  # as after a double tap
            return HandReply(begun.table)

    async def _seat(self, request: Request) -> Seat:
        return await self._seats.seat(request.caller.person, request.place, request.public_w.language)
