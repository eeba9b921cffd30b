"""The `moderate` command, its first page, and the check that every button passes."""

from bot.features.moderation import store
from bot.features.moderation.channels import Channels, can_choose, where_played
from bot.features.moderation.log import Log
from bot.features.moderation.members import Members, who_organises
from bot.features.moderation.verbs import Tool, button
from bot.features.moderation.voiding import Voiding
from bot.language.text import bold, lines, paragraphs
from bot.language.words import Refused
from bot.routing.request import Handler, Request
from bot.routing.services import Services
from bot.ui.reply import PageReply, Reply
from bot.ui.screen import Screen, in_rows


class ModerationMenu:
    def __init__(
        self, services: Services, members: Members, voiding: Voiding, channels: Channels, log: Log
    ) -> None:
        self._db, self._members = services.db, members
        self._tools: dict[Tool, Handler] = {
            Tool.MENU: self._menu,
            Tool.MEMBERS: members.list_page,
            Tool.MEMBER: lambda request: members.page(request, request.word(2)),
            Tool.BAR: members.set_bar,
            Tool.ORGANISER: members.set_organiser,
            Tool.TOURNAMENTS: members.tournaments,
            Tool.RESULTS: voiding.list_page,
            Tool.VOID: voiding.void,
            Tool.CHANNELS: channels.press,
            Tool.LOG: log.page,
        }

    async def command(self, request: Request) -> Reply:
        _require_moderator(request)
        if "player" in request.options:
            return await self._members.page(request, str(request.options["player"]))
        return await self._menu(request)

    async def press(self, request: Request) -> Reply:
        _require_moderator(request)
        if request.number(0) != request.community.id:
            raise Refused("That page belongs to another server or group. Open it again here.")
        return await self._tools[request.choice(1, Tool)](request)

    async def _menu(self, request: Request) -> Reply:
        w, community = request.w, request.community.id
        barred, chosen = (
            await store.names_on(self._db, community, store.BARS),
            await store.channels(self._db, community),
        )
        has_channels = can_choose(request, chosen)
        text = paragraphs(
            bold("🛡️ " + w("Moderation")),
            lines(
                w.rich("Barred members: *{n}*", n=len(barred)),
                await who_organises(self._db, w, community),
                where_played(w, chosen) if has_channels else "",
            ),
        )
        buttons = [
            button(request, w("Bar a member"), Tool.MEMBERS, 0),
            button(request, w("Void a result"), Tool.RESULTS, 0),
            button(request, w("Who organises"), Tool.TOURNAMENTS),
            *[button(request, w("Channels"), Tool.CHANNELS)] * has_channels,
            button(request, w("Log"), Tool.LOG, 0),
        ]
        return PageReply(Screen(text, buttons=in_rows(buttons, 2)))


def _require_moderator(request: Request) -> None:
    if request.place.private:
        raise Refused("Moderate from the server or group itself.")
    if not request.caller.moderator:
        raise Refused("Only a moderator can do that.")
