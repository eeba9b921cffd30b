"""Opens and updates hands. Card backs go first; cards are edited in once the message proves private."""

from dataclasses import dataclass

from adapters.telegram import wording
from adapters.telegram.api import PrivateMessage
from adapters.telegram.expiring import ExpiringSet
from adapters.telegram.faults import NoPhotos, NotPhoto, Rejected
from adapters.telegram.hand_routes import Route
from adapters.telegram.incoming import Incoming
from adapters.telegram.lanes import PLATFORM, lane_of
from adapters.telegram.links import JUST_OPEN, link, link_to_press
from adapters.telegram.outbox import Outbox
from bot.club import StoreUnavailable
from bot.delivery.priority import Priority
from bot.delivery.surface import (
    Fault,
    Flooded,
    Lane,
    MessageGone,
    NoPermission,
    PlaceGone,
    TransientFault,
    Unreachable,
)
from bot.model.people import Caller, Person, PersonId, Place
from bot.model.progress import Phase
from bot.model.views import Outline
from bot.runtime.clock import DAY
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Screen

_HELD_UP = 4.0  # seconds that a screen waits to be shown, which players notice
_OFFER_STAYS = 120.0


@dataclass(slots=True)
class HandWindow:
    hands: "Hands"
    table: int
    person: Person
    message: PrivateMessage
    fresh: bool = False  # just sent, and not yet seen to take an edit
    counts_overall: bool = True

    @property
    def key(self) -> str:
        return f"{PLATFORM}:{self.message.user}:{self.message.chat}:{self.message.id}:{self.message.date}"

    @property
    def lane(self) -> Lane:
        return self.hands.lane_of(self)

    @property
    def address(self) -> str:
        return f"{self.message.group or ''}:{self.message.id}:{self.message.date}:{self.person.locale or ''}"

    async def show(self, screen: Screen, picture: bytes | None) -> None:
        await self.hands.show(self, screen, picture)
        self.fresh = False

    async def reword(self, screen: Screen) -> bool:
        try:
            await self.hands.show(self, screen, None, keeping_picture=True)
        except NotPhoto:
            return False
        return True


class Hands:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox, self._club, self._routes = outbox, outbox.club, outbox.routes
        self._removed = ExpiringSet(self._club.clock, 60)  # old hands, whose last presses may be on their way
        self._offered = outbox.offered_private_chats

    def lane_of(self, window: HandWindow) -> Lane:
        if (group := window.message.group) is None:
            return lane_of(window.message.user)
        # While people open their hands, a 429 could cost the next of them the 15 s that a send has.
        return self._outbox.allowance.lane(group, may_try=not window.fresh)

    def window_at(self, table: int, person: PersonId, address: str) -> HandWindow | None:
        try:
            group, message, date, locale = address.split(":", 3)
            private = PrivateMessage(int(person.id), int(group) if group else None, int(message), int(date))
        except ValueError:
            return None
        return HandWindow(self, table, Person(person, "", locale or None), private)

    async def is_bulletin(self, caller: Caller, message: PrivateMessage) -> bool:
        """Whether it is a call or a bracket, which the bot will edit or delete, and so can't hold a hand."""
        if not caller.place.private:
            return False
        try:
            return await self._club.store.is_bulletin(caller.place, str(message.id))
        except StoreUnavailable:
            return False

    def keep_in(self, table: int, person: Person, message: PrivateMessage) -> None:
        """Show the hand in the message that was just pressed, unless a newer one has replaced that."""
        if message in self._removed:
            return
        old = self._club.window_of(table, person.id)
        self._club.open_hand(table, person, HandWindow(self, table, person, message))
        if isinstance(old, HandWindow) and old.message.group is message.group is None:
            self._remove(old.message, message)

    async def open(self, incoming: Incoming, table_id: int, *, sought: bool) -> bool:
        """Send a hand by the first route that works. It is `sought` if seeing it is all that was asked."""
        table = await self._club.table(table_id)
        if table is None:
            return False
        person, w, bot = incoming.caller.person, incoming.w, self._outbox.api.bot
        crowded = await self.crowded(table, incoming.caller.place)
        if not incoming.caller.place.private:
            incoming.link = link_to_press(bot, button_id(Verb.HAND, table_id))
        for route in await self._routes.routes_for(incoming.caller, crowded=crowded):
            if route is Route.GROUP:
                if await self._open_in_group(table_id, incoming):
                    return True
            elif route is Route.PRIVATE_CHAT:
                if await self._open_in_private(table_id, person, incoming):
                    if not incoming.caller.place.private:
                        url = link(bot, JUST_OPEN) if sought else None
                        await incoming.answer(
                            w(wording.CROWDED if crowded else wording.SENT_IN_PRIVATE), url=url
                        )
                    return True
            elif incoming.press is None or incoming.answered:
                break
            elif route is Route.LINK:
                self._routes.linked.add(person.id)
                await incoming.answer(url=incoming.link)
                return True
            elif (screen := await self._club.hand_screen(table_id, person)) and (
                words := wording.hand_in_words(
                    w, screen, in_groups=self.in_group(incoming.caller.place) and not crowded
                )
            ):
                await incoming.answer(words, alert=True)
                return True
        return False

    async def pressed_in_group(self, incoming: Incoming, table: int) -> None:
        """Post a buried hand again. A bot that is no admin can do so only just after a press."""
        if self._buried(table, incoming.caller.person.id, incoming.caller.place):
            await self._open_in_group(table, incoming)
        await self._offer_private_chats(table, incoming.caller.place)

    async def follow(self, table_id: int, place: Place) -> None:
        """Move buried hands below a table that was posted again. Only an admin bot succeeds."""
        table = await self._club.table(table_id)
        for person in table.attending if table else ():
            if (window := self._buried(table_id, person, place)) and not self._club.is_live(table_id, person):
                w = await self._club.words_of(window.person)
                await self._open_in_group(table_id, Incoming(Caller(window.person, place), w))

    def _buried(self, table: int, person: PersonId, place: Place) -> HandWindow | None:
        window, chat = self._club.window_of(table, person), int(place.channel)
        if not isinstance(window, HandWindow) or window.message.group != chat:
            return None
        return window if self._outbox.api.chatter.buries(chat, place.topic, window.message.date) else None

    async def _offer_private_chats(self, table_id: int, place: Place) -> None:
        """Suggest private chats, once for each table, when its screens wait for the group's budget."""
        lane = self._outbox.allowance.lane(int(place.channel))
        if self._club.budgets.wait(lane, Priority.NEWS) < _HELD_UP:
            return
        table = await self._club.table(table_id)
        # After a lead, since at a trick's end other screens are owed too.
        if table is None or table.laid != 1 or table_id in self._offered:
            return
        if display := table.display_in(place):
            self._offered.add(table_id, DAY)
            offer = wording.too_fast(self._club.languages.first_of(display.language), table_id)
            if message := await self._outbox.send_silent(place, offer, Priority.NEWS):
                await self._outbox.temporary.add(message, _OFFER_STAYS)
            else:
                self._offered.discard(table_id)

    def in_group(self, place: Place) -> bool:
        return self._routes.works_in(place)

    async def crowded(self, table: Outline, place: Place) -> bool:
        lane = lane_of(int(place.channel))
        return self.in_group(place) and await self._routes.crowded(table, place, lane.key)

    async def show(
        self, window: HandWindow, screen: Screen, picture: bytes | None, *, keeping_picture: bool = False
    ) -> None:
        w, api = await self._club.words_of(window.person), self._outbox.api
        backs = await self._outbox.backs(w)
        try:
            if keeping_picture:
                await api.reword_private(window.message, screen)
            else:
                # A photo can't become text, so the backs stand in when there are no cards to show.
                await api.edit_private(window.message, screen, picture or backs)
        except NotPhoto:
            raise
        except Fault as fault:
            if isinstance(fault, Flooded | TransientFault | NoPermission) and not isinstance(
                fault, Rejected | NoPhotos
            ):
                raise
            self._outbox.tasks.spawn(self._replace(window, fault), f"moving a hand of table {window.table}")
            raise Unreachable(str(fault)) from None
        if window.message.group:
            self._routes.edit_worked(window.message.group)

    async def _replace(self, lost: HandWindow, fault: Fault) -> None:
        """Move a hand that takes no more edits to the private chat, if the player has one."""
        person, group = lost.person, lost.message.group
        if group is None and isinstance(fault, PlaceGone):
            await self._routes.chat_closed(person.id)
        table, now = await self._club.table(lost.table), self._club.window_of(lost.table, person.id)
        if table is None or table.phase is Phase.OVER or (now and now.key != lost.key):
            return
        if group and lost.fresh and isinstance(fault, Rejected | MessageGone):
            self._routes.first_edit_failed(group, lost.message.user)
        if (group or not lost.fresh) and await self._routes.private_chat(person.id):
            await self._open_in_private(lost.table, person)

    async def _open_in_group(self, table: int, incoming: Incoming) -> bool:
        backs, picture = (
            wording.hand_backs(incoming.w, table, in_group=True),
            await self._outbox.backs(incoming.w),
        )
        message = await self._outbox.send_ephemeral(incoming, backs, picture)
        if message:
            self._move_to(table, incoming.caller.person, message)
        return message is not None

    async def _open_in_private(self, table: int, person: Person, incoming: Incoming | None = None) -> bool:
        w = incoming.w if incoming else await self._club.words_of(person)
        backs, picture = wording.hand_backs(w, table, in_group=False), await self._outbox.backs(w)
        message = await self._outbox.send_private(int(person.id.id), backs, picture, incoming)
        if message:
            self._move_to(table, person, message)
        return message is not None

    def _move_to(self, table: int, person: Person, message: PrivateMessage) -> None:
        old = self._club.window_of(table, person.id)
        self._removed.discard(message)  # ids may be used again
        self._club.open_hand(table, person, HandWindow(self, table, person, message, fresh=True))
        if isinstance(old, HandWindow):
            self._remove(old.message, message)

    def _remove(self, old: PrivateMessage, new: PrivateMessage) -> None:
        if (old.chat, old.id) != (new.chat, new.id):
            self._removed.add(old)
            self._outbox.tasks.spawn(self._outbox.api.try_delete_private(old), "removing an old hand")
