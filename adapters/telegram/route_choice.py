"""The buttons that move a player's hands to their private chat, and back to the group."""

from adapters.telegram import wording
from adapters.telegram.hand_routes import HandRoutes
from bot.club import Club
from bot.routing.request import Request
from bot.ui.buttons import Verb, button_id
from bot.ui.reply import HandReply, Notice, Rejection, Reply


class RouteChoice:
    def __init__(self, club: Club, routes: HandRoutes) -> None:
        self._club, self._routes = club, routes

    async def choose(self, request: Request) -> Reply:
        if request.arguments[1:] == (wording.BACK_TO_GROUP,) and request.place.private:
            await self._routes.chat_opened(request.who, preferred=False)
            return Notice(request.w(wording.BACK_IN_GROUP))
        table = await self._club.table(request.number(0))
        if table is None or request.who not in table.seated:
            return Rejection(request.w(wording.NOT_SEATED))
        if not request.place.private:
            return HandReply(table.id)
        # Only now is it sure that the player has come, and is not left preferring a chat never opened.
        await self._routes.chat_opened(request.who, preferred=True)
        return await self._club.press(request.caller, button_id(Verb.HAND, table.id))
