"""The pages of an auction's bids. A bid itself is played like a card."""

from bot.language.words import Refused
from bot.model.choosing import Choosing
from bot.routing.request import Request
from bot.routing.services import Services
from bot.tables import lobby
from bot.tables.viewing import table_view
from bot.ui.reply import HandReply, Reply
from engine.view import Awaited


class Bidding:
    def __init__(self, services: Services) -> None:
        self._tables, self._sender = services.tables, services.sender

    async def turn_page(self, request: Request) -> Reply:
        table = await self._tables.get(request.number(0))
        lobby.require_live(table)
        seat = lobby.require_seat(table, request.who)
        if table.turn != seat or table_view(table, request.who).hand.awaited is not Awaited.BID:
            self._sender.redraw(table.id, request.who)
            raise Refused("It's not your turn to bid.")
        self._sender.show_choosing(table.id, request.who, table.step, Choosing(bids_page=request.number(1)))
        return HandReply(table.id)
