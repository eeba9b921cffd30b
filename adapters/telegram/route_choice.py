"""The buttons that move a player's hands to their private chat, and back to the group."""

from dataclasses import replace

from adapters.telegram import wording
from adapters.telegram.hand_routes import HandRoutes
from adapters.telegram.typed_commands import typed_names
from bot.club import Club
from bot.routing.feature import Feature
from bot.routing.request import Request
from bot.routing.shortcuts import Shortcut
from bot.ui.buttons import Verb, button_id
from bot.ui.reply import HandReply, Notice, Rejection, Reply


class RouteChoice:
    def __init__(self, club: Club, routes: HandRoutes) -> None:
        self._club, self._routes = club, routes

    def feature(self) -> Feature:
        back = Shortcut("ingroup", wording.HANDS_IN_GROUP, run=self._back_to_group, offered=self._can_go_back)
        return Feature(buttons={Verb.PRIVATE_CHAT: self._to_private_chat}, shortcuts=(back,))

    async def _to_private_chat(self, request: Request) -> Reply:
        w = request.w
        if request.arguments[1:] == (wording.BACK_TO_GROUP,):
            return await self._back_to_group(request)
        table = await self._club.table(request.number(0))
        if table is None or request.who not in table.seated:
            return Rejection(w(wording.NOT_SEATED))
        if not request.place.private:
            return HandReply(table.id)
        # Only now is it sure that the player has come, and is not left preferring a chat never opened.
        is_new = self._routes.in_groups and not await self._can_go_back(request)
        await self._routes.chat_opened(request.who, preferred=True)
        reply = await self._club.press(request.caller, button_id(Verb.HAND, table.id))
        if not (is_new and isinstance(reply, HandReply)):
            return reply
        how = w(wording.NOW_IN_PRIVATE, help=typed_names(w, "")["help"], button=w(wording.HANDS_IN_GROUP))
        return replace(reply, remark=Notice(how))

    async def _can_go_back(self, request: Request) -> bool:
        chat = await self._routes.private_chat(request.who)
        return self._routes.in_groups and chat is not None and chat.preferred

    async def _back_to_group(self, request: Request) -> Reply:
        if await self._can_go_back(request):
            await self._routes.chat_opened(request.who, preferred=False)
        return Notice(request.w(wording.BACK_IN_GROUP))
