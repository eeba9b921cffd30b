"""The Live table button, and the buttons in the page's menu."""

from bot.features.live.sessions import LINK_SECONDS, Sessions
from bot.language.text import lines
from bot.language.words import Refused
from bot.ledger.store import chips
from bot.routing.request import Request
from bot.routing.services import Services
from bot.runtime.clock import MINUTE
from bot.tables import lobby
from bot.ui.buttons import Verb, button_id
from bot.ui.reply import PageReply, Reply
from bot.ui.screen import Button, Screen, Tone


class LiveButtons:
    def __init__(self, services: Services) -> None:
        self._db, self._tables, self._features = services.db, services.tables, services.features
        self._address, self._sessions = services.config.public_url, Sessions(services.db, services.clock)

    async def give_link(self, request: Request) -> Reply:
        if not self._address:
            raise Refused("The live table has been switched off. Your hand is still here in the chat.")
        request.require_chat()  # or a session could prolong itself for ever
        w, table = request.w, await self._tables.get(request.number(0))
        lobby.require_seat(table, request.who)
        secret = await self._sessions.new_link(request.caller.person)
        text = lines(
            w.rich("🃏 *Your seat at table {number}*, with cards that move.", number=table.id),
            w(
                "The link works once, for {n} minutes. Whoever opens it plays as you: don't share it.",
                n=LINK_SECONDS // MINUTE,
            ),
        )
        link = Button(
            w("Open the live table"),
            "",
            url=f"{self._address}/#link={secret}&table={table.id}",
            app_url=f"{self._address}/?table={table.id}",
        )
        return PageReply(Screen(text, buttons=((link,),)), private=True)

    async def ask_to_give_up(self, request: Request) -> Reply:
        """Ask the player to confirm giving up, since a menu is easy to tap by mistake."""
        w, table = request.w, request.number(0)
        if await chips.stake_at(self._db, table):  # its own question names the stake
            return await self._features.press(request, Verb.QUIT, table)
        stay = Button(w("Keep playing"), button_id(Verb.HAND, table))
        leave = Button(w("Give up"), button_id(Verb.QUIT, table), Tone.RED)
        question = w.rich("*Give up this match?* It counts as a loss.")
        return PageReply(Screen(question, buttons=((stay, leave),)), private=True)

    async def profile(self, request: Request) -> Reply:
        return await self._features.commands["profile"](request)
