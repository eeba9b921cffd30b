"""After a restore from a backup, players have seen cards that the stored hands still hide."""

from contextlib import suppress
from functools import partial

from bot.language.text import Span, join
from bot.language.words import Words
from bot.model.progress import Ending
from bot.model.table import Table
from bot.store import live
from bot.store.bulletins import Bulletin, Bulletins
from bot.store.database import Database, Transaction
from bot.store.restored import RESTORED
from bot.tables import play
from bot.tables.tables import NoSuchTable, Tables
from bot.ui.screen import Screen


class Restoring:
    def __init__(self, db: Database, tables: Tables, bulletins: Bulletins) -> None:
        self._db, self._tables, self._bulletins = db, tables, bulletins

    async def void_matches(self) -> None:
        """Before any clock runs or any press is heard. The note goes last, so a crash loses nothing."""
        if await self._db.note(RESTORED) != "1":
            return
        for number in await live.started(self._db):
            with suppress(NoSuchTable):
                await self._tables.change(number, partial(play.close, ending=Ending.RESTORED), self._tell)
        await self._db.set_note(RESTORED, "0")

    async def _tell(self, tx: Transaction, table: Table) -> None:
        """In a new message, since the table's own may be far up its chat."""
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
