"""The public side of tables: messages in groups and their topics."""

from contextlib import suppress
from dataclasses import replace

from adapters.telegram import wording
from adapters.telegram.blame import Blames
from adapters.telegram.burial import BurialCheck
from adapters.telegram.faults import NoPhotos, NotPhoto, NotText, TooOld
from adapters.telegram.hands import Hands
from adapters.telegram.incoming import person_id
from adapters.telegram.lanes import FAST_TABLES, OVERALL, PLATFORM, lane_of
from adapters.telegram.outbox import Outbox
from bot.delivery.surface import Lane, MessageGone, Rate, Window
from bot.language.text import paragraphs
from bot.model.people import Blame, PersonId, Place
from bot.model.progress import Phase
from bot.ui.screen import Part, Screen


class TelegramSurface:
    platform = PLATFORM
    overall: tuple[Rate, ...] = OVERALL
    # A forum's topics share its one flood budget.
    tables_per_channel = 6
    tables_per_community = 6
    notifies = True
    shows_solo = True

    def __init__(self, outbox: Outbox, hands: Hands) -> None:
        self._outbox, self._hands, self._api, self._club = outbox, hands, outbox.api, outbox.club
        self._burial, self.blames = BurialCheck(outbox), Blames(outbox)
        self.fast_tables = FAST_TABLES if self._club.config.rate_limits else None

    def lane(self, place: Place) -> Lane:
        return lane_of(int(place.channel))

    async def post(self, place: Place, screen: Screen, picture: bytes | None, key: str) -> str:
        chat = int(place.channel)
        picture = None if chat in self._outbox.words_only else picture
        # A lobby, a nudge and a call ask for attention; a table that only moves down does not.
        calls = place.private or any(span.mention for span in screen.text)
        quiet = screen.about.part is Part.PLAY if screen.about else not calls
        shown = await self._with_way_out(place, screen)
        topic = await self._outbox.routes.private_topic(person_id(chat)) if place.private else place.topic
        try:
            message = await self._api.send(chat, topic, shown, picture, disable_notification=quiet)
        except NoPhotos:
            if picture is None:
                raise
            self._outbox.words_only.add(chat)
            return await self.post(place, screen, None, key)
        if screen.about and screen.about.part is not Part.NUDGE:
            self.blames.list_admins_if_due(chat)
            self._outbox.tasks.spawn(
                self._hands.follow(screen.about.table, place), "moving hands below a table"
            )
        return str(message.message_id)

    async def edit(self, place: Place, message: str, screen: Screen, picture: bytes | None) -> None:
        chat = int(place.channel)
        picture = None if chat in self._outbox.words_only else picture
        try:
            await self._api.edit(chat, int(message), await self._with_way_out(place, screen), picture)
        except NoPhotos:
            if picture is None:
                raise
            self._outbox.words_only.add(chat)
            await self.edit(place, message, screen, None)
        except NotText:
            await self._api.try_delete(chat, int(message))
            raise
        if screen.about:
            self._burial.run_if_due(place)
            self.blames.list_admins_if_due(chat)

    async def reword(self, place: Place, message: str, screen: Screen) -> bool:
        chat = int(place.channel)
        if chat in self._outbox.words_only:
            return False
        try:
            await self._api.reword(chat, int(message), await self._with_way_out(place, screen))
        except (NoPhotos, NotPhoto):  # it was posted while the group took words only
            return False
        return True

    async def delete(self, place: Place, message: str) -> None:
        with suppress(MessageGone):
            try:
                await self._api.delete(int(place.channel), int(message))
            except TooOld:
                await self._api.blank(int(place.channel), int(message))

    def messages_since(self, place: Place, message: str) -> int:
        return self._api.chatter.since(int(place.channel), place.topic, int(message))

    def window(self, table: int, person: PersonId, address: str) -> Window | None:
        window = self._hands.window_at(table, person, address)
        switched_off = window and window.message.group and not self._outbox.routes.in_groups
        return None if switched_off else window

    async def place_for_table(self, place: Place, title: str, showing: int) -> Place | None:
        return None if showing else place  # a second table would halve the pace of both

    async def blame(self, place: Place, person: PersonId) -> Blame:
        return await self.blames.blame(place, person)

    async def private_place(self, person: PersonId) -> Place | None:
        opened = await self._outbox.routes.private_chat(person)
        return Place(PLATFORM, person.id, person.id, private=True) if opened else None

    async def _with_way_out(self, place: Place, screen: Screen) -> Screen:
        """Add the way to the private chat to a table's public screen, where it is needed."""
        table = await self._club.table(screen.about.table) if screen.about else None
        display = table.display_in(place) if table else None
        if table is None or display is None:
            return screen
        in_groups = self._hands.in_group(place)
        crowded = screen.scene is not None and await self._hands.crowded(table, place)
        w = self._club.languages.first_of(display.language)
        if crowded:
            screen = replace(screen, text=paragraphs(screen.text, w(wording.CROWDED)))
        if table.phase is Phase.LOBBY:
            return screen  # there are no cards to miss yet
        return wording.with_way_out(w, screen, table.id, in_groups=in_groups and not crowded)
