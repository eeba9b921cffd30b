"""The commands and buttons that teach."""

from bot.handlers.request import Handlers, Request
from bot.handlers.services import Services
from bot.tables.options import chosen
from bot.teaching.export import export
from bot.teaching.hints import Hints
from bot.teaching.review import Reviews
from bot.teaching.rules import rules_page
from bot.ui.buttons import Verb
from bot.ui.reply import DocumentReply, HandReply, Notice, PageReply, Reply
from engine.modes import Mode


class Teaching(Handlers):
    def __init__(self, services: Services) -> None:
        self._tables = services.tables
        self._hints, self._reviews = Hints(services.tables, services.thinker), Reviews(services.thinker)
        self.commands = {"rules": self._rules_command}
        self.buttons = {
            Verb.RULES: lambda request: self._rules(request, request.number(1)),
            Verb.OPEN_RULES: lambda request: self._rules(request, 0),
            Verb.TABLE_RULES: self._table_rules,
            Verb.HINT: self._hint,
            Verb.REVIEW: lambda request: self._review(request, 0),
            Verb.REVIEW_STEP: lambda request: self._review(request, request.number(2)),
            Verb.EXPORT: self._export,
        }

    async def _rules_command(self, request: Request) -> Reply:
        usual = chosen(request.options, request.community, solo=request.place.private)
        return PageReply(rules_page(request.w, usual.mode, 0))

    async def _rules(self, request: Request, page: int) -> Reply:
        return PageReply(rules_page(request.w, request.choice(0, Mode), page))

    async def _table_rules(self, request: Request) -> Reply:
        table = await self._tables.get(request.number(0))
        return PageReply(rules_page(request.w, table.options.mode, 0))

    async def _hint(self, request: Request) -> Reply:
        number, step = request.number(0), request.number(1)
        return HandReply(number, Notice(await self._hints.give(request.w, number, request.who, step)))

    async def _review(self, request: Request, trick: int) -> Reply:
        table = await self._tables.get(request.number(0))
        page = await self._reviews.page(request.w, table, request.who, request.number(1), trick)
        return PageReply(page, private=True)

    async def _export(self, request: Request) -> Reply:
        document = export(await self._tables.get(request.number(0)), request.who)
        caption = request.w("Here is the record of the match: the deal and every move of each finished hand.")
        return DocumentReply(document, caption)
