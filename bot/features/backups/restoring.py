"""What the bot does when it finds that its database has gone back to a copy."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from bot.language.text import Span, join
from bot.language.words import Words
from bot.model.progress import Ending
from bot.model.table import Table
from bot.routing.services import Services
from bot.store import live
from bot.store.bulletins import Bulletin
from bot.store.database import Transaction, write_note
from bot.store.errors import StoreError
from bot.store.restored import RESTORED
from bot.store.safeguards import Safeguards
from bot.tables import play
from bot.tables.tables import NoSuchTable
from bot.ui.screen import Screen

log = logging.getLogger(__name__)


class Restoring:
    def __init__(self, services: Services) -> None:
        self._db, self._tables, self._bulletins = services.db, services.tables, services.bulletins
        self._erase, self._features = services.erase, services.features
        self._move_community = services.move_community

    async def recover(self, safeguards: Safeguards | None) -> None:
        """Void what people have seen since the copy, and put back what protects them.

        It runs before any clock or press. The note is cleared last, so a crash loses nothing.
        """
        try:
            known = safeguards is not None and await asyncio.to_thread(safeguards.compare)
        except StoreError as error:
            if await self._db.note(RESTORED) == "1":
                why = (
                    "The database is an older copy, and what must be put back in it is in the backup folder."
                )
                raise StoreError(f"{why} {error} If that folder is lost, change TUTE_BACKUP_DIR.") from None
            known = False  # the recorder reports it
        if await self._db.note(RESTORED) == "1":
            for move in await asyncio.to_thread(safeguards.moved_since) if safeguards and known else ():
                await self._move_community(*move)  # the platform tells of a move only once
            await self._close_tables()
            if safeguards and known:
                await self._put_back(safeguards)
                log.warning(
                    "The database is an older copy. Erasures, bars and choices made since then stand."
                )
            else:
                log.warning("The database is an older copy. People erased or barred since then may be back.")
            async with self._db.transaction() as tx:
                await self._features.restored(tx, known)
                await write_note(tx, RESTORED, "0")
        if safeguards and known:
            await asyncio.to_thread(safeguards.catch_up)

    async def _close_tables(self) -> None:
        """Close every live table, since players have seen cards that the restored hands still hide."""
        for number in await live.all_tables(self._db):
            with suppress(NoSuchTable):
                await self._tables.change(number, partial(play.close, ending=Ending.RESTORED), self._tell)

    async def _put_back(self, safeguards: Safeguards) -> None:
        for person in await asyncio.to_thread(safeguards.erased_since):
            await self._erase(person)
        await asyncio.to_thread(safeguards.put_back)
        self._tables.reread()

    async def _tell(self, tx: Transaction, table: Table) -> None:
        """Tell a match's players in a new message, since the table's own may be far up its chat."""
        if table.match is None:
            return
        for place, language in {seat.place: seat.language for seat in table.taken if seat.place}.items():
            await self._bulletins.post(tx, RESTORED, table.id, place, language)

    async def news(self, w: Words, bulletin: Bulletin) -> Screen | None:
        table = await self._tables.find(bulletin.subject)
        seats = [seat for seat in table.taken if seat.place == bulletin.place] if table else []
        names = join(", ", ((Span(seat.name, mention=seat.person.id),) for seat in seats if seat.person))
        text = w.rich(
            "{names}: I was restored from a backup, so the match at table {number} is void."
            " Any stakes are returned.",
            names=names,
            number=bulletin.subject,
        )
        return Screen(text) if names else None
