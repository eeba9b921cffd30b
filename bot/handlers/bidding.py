"""The pages of an auction's bids. A bid itself is played like a card."""

from bot.handlers.request import Handlers, Request
from bot.handlers.services import Services
from bot.language.words import Refused
from bot.screens.bids import bids_screen
from bot.tables import lobby
from bot.tables.viewing import table_view
from bot.ui.buttons import Verb
from bot.ui.reply import PageReply, Reply
from engine.view import Awaited


class Bidding(Handlers):
    def __init__(self, services: Services) -> None:
        self._tables = services.tables
        self.buttons = {
            Verb.BIDS: lambda request: self._page(request, 0),
            Verb.BIDS_PAGE: lambda request: self._page(request, request.number(1)),
        }

    async def _page(self, request: Request, page: int) -> Reply:
        table = await self._tables.get(request.number(0))
        lobby.require_live(table)
        seat = lobby.require_seat(table, request.who)
        view = table_view(table, request.who)
        if table.turn != seat or view.hand.awaited is not Awaited.BID:
            raise Refused("It's not your turn to bid.")
        return PageReply(bids_screen(request.w, view, page), private=True)
