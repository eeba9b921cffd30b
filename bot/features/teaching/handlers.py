"""The commands and buttons that teach."""

from bot.features.teaching.export import export
from bot.features.teaching.hints import Hints
from bot.features.teaching.review import Reviews
from bot.features.teaching.rules import GAMES, games_page, options_in, rules_page
from bot.routing.request import Request
from bot.routing.services import Services
from bot.tables.options import chosen, usual_in
from bot.ui.reply import DocumentReply, HandReply, Notice, PageReply, Reply
from engine.modes import Mode


class Teaching:
    def __init__(self, services: Services) -> None:
        self._tables = services.tables
        self._hints, self._reviews = Hints(services.tables, services.thinker), Reviews(services.thinker)

    async def rules_command(self, request: Request) -> Reply:
        """Of the game asked for; else of the caller's table in this chat; else of the usual one."""
        theirs = [t.options for t in await self._tables.live_with(request.who) if request.place in t.places]
        asked = chosen(request.options, request.community, solo=request.place.private)
        fitting = (options for options in theirs if options.mode is asked.mode or not request.options)
        return PageReply(rules_page(request.w, next(fitting, asked), 0))

    async def open_rules(self, request: Request) -> Reply:
        return PageReply(rules_page(request.w, usual_in(request.community, request.choice(0, Mode)), 0))

    async def table_rules(self, request: Request) -> Reply:
        table = await self._tables.get(request.number(0))
        return PageReply(rules_page(request.w, table.options, 0))

    async def turn_page(self, request: Request) -> Reply:
        mode, written = request.choice(0, Mode), request.arguments[3:]
        options = options_in(mode, written) if written else usual_in(request.community, mode)
        if request.word(1) == GAMES:
            return PageReply(games_page(request.w, options))
        return PageReply(rules_page(request.w, options, request.number(1)))

    async def hint(self, request: Request) -> Reply:
        number, step = request.number(0), request.number(1)
        return HandReply(number, Notice(await self._hints.give(request.w, number, request.who, step)))

    async def review(self, request: Request, trick: int) -> Reply:
        table = await self._tables.get(request.number(0))
        page = await self._reviews.page(request.w, table, request.caller, request.number(1), trick)
        return PageReply(page, private=True)

    async def export(self, request: Request) -> Reply:
        document = export(await self._tables.get(request.number(0)), request.who)
        caption = request.w(
            "Every deal and move of the match: for the tute replay command, or to send with a bug report."
        )
        return DocumentReply(document, caption)
