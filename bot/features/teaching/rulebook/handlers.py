"""The `rules` command, and the buttons that open and turn its pages."""

from bot.features.teaching.rulebook.pages import GAMES, games_page, rules_page
from bot.features.teaching.which_game import game_asked, game_in
from bot.routing.request import Request
from bot.tables.tables import Tables
from bot.ui.reply import PageReply, Reply


class Rulebook:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    async def open(self, request: Request) -> Reply:
        return PageReply(rules_page(request.w, await game_asked(self._tables, request), 0))

    async def of_table(self, request: Request) -> Reply:
        table = await self._tables.get(request.number(0))
        return PageReply(rules_page(request.w, table.options, 0))

    async def turn_page(self, request: Request) -> Reply:
        """Show a page of the rules. The arguments are the mode, the page, a slot, and the other options."""
        options = game_in(request, (request.word(0), *request.arguments[3:]))
        if request.word(1) == GAMES:
            return PageReply(games_page(request.w, options))
        return PageReply(rules_page(request.w, options, request.number(1)))
