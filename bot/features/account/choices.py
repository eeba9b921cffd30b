"""`me` and `privacy`: a person's own choices."""

from dataclasses import replace

from bot.features.account.pages import AUTOMATIC, language_page, me_page, privacy_page
from bot.language.text import lines
from bot.language.words import LANGUAGES, Refused
from bot.routing.choices import change_choices, news_of_reminders, private_chat_of
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store import reminders
from bot.ui.buttons import unknown_button
from bot.ui.reply import PageReply, Reply, Toast
from bot.ui.screen import Screen


class OwnChoices:
    def __init__(self, services: Services) -> None:
        self._services, self._db = services, services.db

    async def privacy(self, request: Request) -> Reply:
        return PageReply(privacy_page(request.w, self._services.config.contact))

    async def me(self, request: Request) -> Reply:
        choices = await self._services.seats.choices(request.who)
        note = await news_of_reminders(self._db, request.w, request.who)
        wanted = await reminders.find(self._db, request.who) is not None
        group = None if request.place.private else request.community.id
        page = me_page(
            request.w, request.caller.person.name, choices, reminders=wanted, group=group, note=note
        )
        return PageReply(page, private=True)

    async def name(self, request: Request) -> Reply:
        name = request.caller.person.name
        choices = await change_choices(self._services, request.who, name, use_name=request.yes_or_no(0))
        shown = name if choices.use_name else choices.alias
        return Toast(request.w("People in other chats see you as {name}.", name=shown))

    async def choose(self, request: Request) -> Reply:
        what = request.word(0)
        if what == "stop":
            await self._stop_reminders(request)
            return PageReply(Screen(lines(request.w("🔕 Reminders are off."))), private=True)
        if what == "language":
            return await self._language(request)
        yes = request.yes_or_no(1)
        changes = {
            "name": {"use_name": yes},
            "pictures": {"words_only": not yes},
            "forced": {"plays_forced": yes},
        }
        if what == "reminders":
            await (self._start_reminders if yes else self._stop_reminders)(request)
        elif what in changes:
            await change_choices(self._services, request.who, request.caller.person.name, **changes[what])
        else:
            raise unknown_button()
        return await self.me(request)

    async def _language(self, request: Request) -> Reply:
        """Show the choice of languages or, if the button names one, store it."""
        if len(request.arguments) == 1:
            choices = await self._services.seats.choices(request.who)
            return PageReply(language_page(request.w, choices.language), private=True)
        if request.word(1) not in (*LANGUAGES, AUTOMATIC):
            raise unknown_button()
        language, person = None if request.word(1) == AUTOMATIC else request.word(1), request.caller.person
        await change_choices(self._services, person.id, person.name, language=language)
        usual = (request.community.language, self._services.config.language, request.caller.community_locale)
        return await self.me(
            replace(request, w=self._services.languages.first_of(language, person.locale, *usual))
        )

    async def _start_reminders(self, request: Request) -> None:
        wanted = await reminders.find(self._db, request.who)
        if wanted and not wanted.refused:
            return
        place = await private_chat_of(self._services, request)
        if place is None:
            raise Refused("I can't write to you in private yet. Open a private chat with me, then try again.")
        async with self._db.transaction() as tx:
            await reminders.turn_on(tx, request.who, place, request.w.language)
            # The first message shows whether any will arrive.
            await self._services.bulletins.post(
                tx, reminders.TURNED_ON, 0, place, request.w.language, person=request.who
            )

    async def _stop_reminders(self, request: Request) -> None:
        async with self._db.transaction() as tx:
            await reminders.erase(tx, request.who)
