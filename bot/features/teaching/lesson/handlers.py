"""The command and buttons of the lesson."""

from bot.features.teaching import store
from bot.features.teaching.lesson.pages import first_page
from bot.features.teaching.lesson.table import LESSON, REAL_GAME, spec_for
from bot.features.teaching.private_tables import own_table, replace_own_table, seat_of
from bot.features.teaching.which_game import game_asked, game_in
from bot.model.options import Options
from bot.routing.admission import Admission
from bot.routing.limits import AlreadySeated
from bot.routing.request import Request
from bot.routing.services import Services
from bot.tables import lobby
from bot.ui.reply import HandReply, PageReply, Reply, Toast
from engine.modes import Mode
from engine.players import Level


class Lessons:
    def __init__(self, services: Services) -> None:
        self._services, self._tables, self._admission = services, services.tables, Admission(services)

    async def press(self, request: Request) -> Reply:
        return await (self._real_game if request.arguments[:1] == (REAL_GAME,) else self.introduce)(request)

    async def introduce(self, request: Request) -> Reply:
        """Show the lesson's first page, unless a lesson is under way and no other game is asked for."""
        named = request.arguments or request.options
        game = await game_asked(self._tables, request)
        resumed = await self._resume(request, game if named else None)
        return resumed or PageReply(first_page(request.w, game))

    async def other_game(self, request: Request) -> Reply:
        return PageReply(first_page(request.w, game_in(request, request.arguments)))

    async def begin(self, request: Request) -> Reply:
        game = game_in(request, request.arguments)
        if resumed := await self._resume(request, game):
            return resumed
        spec = spec_for(await seat_of(self._services, request), game)
        table = await replace_own_table(
            self._tables, request, spec, lambda tx, table: store.add_lesson(tx, table.id, game)
        )
        return HandReply(table)

    async def _resume(self, request: Request, game: Options | None) -> Reply | None:
        """Go back to the caller's lesson in this chat, if it prepares for `game`, or if any will do."""
        begun = await own_table(self._tables, request, LESSON)
        if begun is None:
            return None
        if (
            game
            and game.words != (await store.game_of_lesson(self._services.db, begun.id) or begun.options).words
        ):
            return None
        return HandReply(begun.id, Toast(request.w("Your lesson goes on where you left it.")))

    async def _real_game(self, request: Request) -> Reply:
        """Deal the game that was taught, against the easy computer, or in pairs with a good partner."""
        game = game_in(request, request.arguments[1:] or (Mode.HABANERO,))
        level = None if game.rules.in_pairs else Level.EASY
        spec = lobby.hosted_by(await seat_of(self._services, request), game, start=True, level=level)
        try:
            return await self._admission.open(request, spec)
        except AlreadySeated as begun:  # as after a double tap
            return HandReply(begun.table)
