"""Posts, edits and deletes the bulletins' messages, to match what is stored."""

import logging
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.delivery.deletion import delete
from bot.delivery.dispatcher import Prepare
from bot.delivery.priority import Priority
from bot.delivery.sending import Sending, chat_name
from bot.delivery.surface import Lane, MessageGone, Moved, NoPermission, PlaceGone, Unreachable
from bot.language.words import Languages
from bot.model.people import Place
from bot.runtime.alarm import Alarm
from bot.runtime.backoff import backoff
from bot.runtime.clock import DAY, HOUR, MINUTE
from bot.runtime.tasks import Tasks
from bot.store import bulletins as stored
from bot.store import people
from bot.store.bulletins import MAX_MENTIONS, Bulletin, Bulletins
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

# Without permission, a bulletin is tried this often in three hours. Then a kept one is tried daily.
_TRIES = 9


class BulletinSender:
    def __init__(self, bulletins: Bulletins, sending: Sending, languages: Languages, tasks: Tasks) -> None:
        self.bulletins, self.sending, self.languages = bulletins, sending, languages
        self.alarm = Alarm("sending bulletins", self._submit_owed, sending.clock, tasks)
        self._jobs: WeakValueDictionary[int, _BulletinMessage] = WeakValueDictionary()
        bulletins.on_owed = self.alarm.ring

    async def message_deleted(self, place: Place, message: str) -> None:
        """If that was a kept bulletin, post it again."""
        if number := await stored.with_message(self.sending.db, place, message):
            async with self.sending.db.transaction(brief=True) as tx:
                await stored.note_gone(tx, number, message)
            self.alarm.ring()

    async def permissions_changed(self, platform: str, community: str) -> None:
        """Try a community's refused bulletins again at once."""
        if refused := await stored.refused_in(self.sending.db, platform, community):
            async with self.sending.db.transaction() as tx:
                await stored.retry_now(tx, refused)
            self.alarm.ring()

    async def community_moved(self, *_: object) -> None:
        """Post a community's kept bulletins under its new id, once the move's transaction has ended."""
        self.alarm.ring()

    async def _submit_owed(self) -> float | None:
        async with self.sending.db.transaction() as tx:  # waits for the transaction that rang the alarm
            owed = await stored.owed(tx)
        now, waits = self.sending.clock.now(), []
        for bulletin in owed:
            if bulletin.retry_at > now:
                waits.append(bulletin.retry_at - now)
            elif bulletin.place.platform in self.sending.surfaces:
                self.sending.submit(self._jobs.setdefault(bulletin.id, _BulletinMessage(self, bulletin)))
        return min(waits, default=None)


class _BulletinMessage:
    def __init__(self, sender: BulletinSender, bulletin: Bulletin) -> None:
        self._sender, self._sending = sender, sender.sending
        self._number, self._place = bulletin.id, bulletin.place
        self.name = f"the bulletin {bulletin.kind} {bulletin.subject} in {chat_name(bulletin.place)}"
        self._posted: str | None = None  # kept until it is stored, so that a retry posts no duplicate

    def lanes(self) -> tuple[Lane, ...]:
        return self._sending.lanes_of(self._place)

    def priority(self) -> Priority:
        return Priority.NEWS

    async def run(self, prepare: Prepare) -> bool:
        db = self._sending.db
        bulletin = await stored.find_owed(db, self._number)
        if bulletin is None or bulletin.retry_at > self._sending.clock.now():
            return False
        self._place, old = bulletin.place, self._posted or bulletin.message
        reader = bulletin.person if bulletin.place.private else None
        chosen = await people.language_of(db, reader) if reader else None
        w = self._sender.languages.first_of(chosen, bulletin.language)
        kind = self._sender.bulletins.kinds.get(bulletin.kind)
        screen = await kind.render(w, bulletin) if kind else None
        try:
            message = await self._show(bulletin, old, screen, prepare)
        except MessageGone:
            await delete(self._sending, bulletin.place, old)  # it may still be there, only too old to edit
            self._posted = None
            async with db.transaction() as tx:
                await stored.note_gone(tx, bulletin.id, old)
            return True
        except Moved as moved:
            await self._sending.community_moved(self._place.platform, self._place.community, moved.community)
            return True
        except NoPermission:
            await self._postpone(bulletin, wanted=screen is not None)
            return False
        except (PlaceGone, Unreachable):
            await self._give_up(bulletin)
            return False
        async with db.transaction() as tx:
            if message:
                await stored.note_shown(tx, bulletin, message)
            else:
                await stored.note_withdrawn(tx, bulletin)
        self._posted = None
        return False

    async def _show(
        self, bulletin: Bulletin, message: str | None, screen: Screen | None, prepare: Prepare
    ) -> str | None:
        """Post, edit or delete the message. Return its id, or None if there is none now."""
        surface, place = self._sending.surfaces[self._place.platform], bulletin.place
        if screen is None:
            if message:
                with suppress(MessageGone):
                    await surface.delete(place, message)
            return None
        picture = await prepare(screen)
        if message and bulletin.anew and not self._posted:
            await delete(self._sending, place, message)
        elif message:
            await surface.edit(place, message, screen, picture)
            return message
        if bulletin.repost:  # its people were notified the first time
            screen = replace(screen, text=tuple(span._replace(mention=None) for span in screen.text))
        if (mentions := len({span.mention for span in screen.text if span.mention})) > MAX_MENTIONS:
            log.error("%s mentions %d people, and only %d are notified", self.name, mentions, MAX_MENTIONS)
        key = await self._sending.post_key(f"bulletin {bulletin.id} after {bulletin.shown}")
        self._posted = await surface.post(place, screen, picture, key)
        return self._posted

    async def _postpone(self, bulletin: Bulletin, *, wanted: bool) -> None:
        """Try again later, since a permission can come back. Its feature hears of the first refusal."""
        refusals = bulletin.refusals + 1
        wait = backoff(refusals, first=MINUTE, longest=HOUR) if refusals < _TRIES else DAY
        async with self._sending.db.transaction() as tx:
            if refusals < _TRIES or (bulletin.kept and wanted):
                await stored.note_refused(tx, bulletin, retry_at=self._sending.clock.now() + wait)
            else:
                await stored.give_up(tx, bulletin.id)
            if wanted and refusals == 1:
                await self._sender.bulletins.refused(tx, bulletin)
        self._sender.alarm.ring()

    async def _give_up(self, bulletin: Bulletin) -> None:
        async with self._sending.db.transaction() as tx:
            await stored.give_up(tx, bulletin.id)
            await self._sender.bulletins.refused(tx, bulletin._replace(chat_gone=True))
