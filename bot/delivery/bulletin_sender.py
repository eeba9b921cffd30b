"""Keeps the bulletins' messages showing their stored state."""

from contextlib import suppress
from weakref import WeakValueDictionary

from bot.delivery.dispatcher import Prepare, Rank
from bot.delivery.surface import Barred, Lane, MessageGone, Moved, PlaceGone, Unreachable
from bot.delivery.table_messages import Sending
from bot.language.words import Languages
from bot.model.people import Place
from bot.runtime.alarm import Alarm
from bot.runtime.tasks import Tasks
from bot.store import bulletins as stored
from bot.store.bulletins import Bulletin, Bulletins
from bot.ui.screen import Screen


class BulletinSender:
    def __init__(self, bulletins: Bulletins, sending: Sending, languages: Languages, tasks: Tasks) -> None:
        self.bulletins, self.sending, self.languages = bulletins, sending, languages
        self.alarm = Alarm("sending bulletins", self._submit_owed, sending.clock, tasks)
        self._jobs: WeakValueDictionary[int, _BulletinMessage] = WeakValueDictionary()
        bulletins.on_owed = self.alarm.ring

    async def _submit_owed(self) -> None:
        async with self.sending.db.transaction() as tx:  # so as to come after the one that rang
            owed = await stored.owed(tx)
        for number, place in owed:
            if place.platform in self.sending.surfaces:
                self.sending.submit(self._jobs.setdefault(number, _BulletinMessage(self, number, place)))


class _BulletinMessage:
    def __init__(self, sender: BulletinSender, number: int, place: Place) -> None:
        self._sender, self._sending, self._number, self._place = sender, sender.sending, number, place
        self.name = f"bulletin {number}"
        self._posted: str | None = None  # so that a failure to store it posts no twin

    def lanes(self) -> tuple[Lane, ...]:
        platform = self._place.platform
        return self._sending.lanes(platform, self._sending.surfaces[platform].lane(self._place))

    def rank(self) -> Rank:
        return Rank.NEWS

    async def run(self, prepare: Prepare) -> bool:
        db, bulletins = self._sending.db, self._sender.bulletins
        if (bulletin := await stored.find_owed(db, self._number)) is None:
            return False
        kind, w = bulletins.kinds.get(bulletin.kind), self._sender.languages.first_of(bulletin.language)
        screen = await kind.render(w, bulletin) if kind else None
        try:
            message = await self._show(bulletin, screen, prepare)
        except MessageGone:
            self._posted = None
            async with db.transaction() as tx:
                await stored.note_gone(tx, bulletin.id)
            return True
        except Moved as moved:
            await self._sending.community_moved(self._place.platform, self._place.community, moved.community)
            return True
        except (Barred, PlaceGone, Unreachable):
            async with db.transaction() as tx:
                await stored.give_up(tx, bulletin.id)
                if kind and kind.on_refused:
                    await kind.on_refused(tx, bulletin)
            return False
        async with db.transaction() as tx:
            await (
                stored.note_shown(tx, bulletin, message) if message else stored.note_withdrawn(tx, bulletin)
            )
        self._posted = None
        return False

    async def _show(self, bulletin: Bulletin, screen: Screen | None, prepare: Prepare) -> str | None:
        surface, place = self._sending.surfaces[self._place.platform], bulletin.place
        message = bulletin.message or self._posted
        if screen is None:
            if message:
                with suppress(MessageGone):
                    await surface.delete(place, message)
            return None
        picture = await prepare(screen)
        if message:
            await surface.edit(place, message, screen, picture)
            return message
        self._posted = await surface.post(place, screen, picture, f"b{bulletin.id:x}-{bulletin.version:x}")
        return self._posted
