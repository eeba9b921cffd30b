"""Telling those who asked for it that a table has opened in their server or group."""

from collections.abc import Sequence

from bot.features.calls import store as watchers
from bot.features.calls.store import Watcher
from bot.language.text import Span, bold, join, lines
from bot.language.words import Words
from bot.model.names import mode_name
from bot.model.progress import Phase
from bot.model.table import Table
from bot.runtime.clock import HOUR, Clock
from bot.store.bulletins import Bulletin, Bulletins
from bot.store.database import Database, Transaction
from bot.tables.tables import Tables
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone

OPENED = "table_opened"  # the kind of bulletin, whose subject is the table
MOST_TOLD = 8  # of one table


class Openings:
    def __init__(self, db: Database, tables: Tables, bulletins: Bulletins, clock: Clock) -> None:
        self._db, self._tables, self._bulletins, self._clock = db, tables, bulletins, clock

    async def follow(self, tx: Transaction, before: Table | None, after: Table) -> None:
        if before is None and _takes_anyone(after):
            display, now = after.displays[0], self._clock.now()
            if await watchers.pick(tx, after.community, after.id, now, rest=HOUR, most=MOST_TOLD):
                await self._bulletins.post(tx, OPENED, after.id, display.place, display.language, kept=True)
        elif before and _takes_anyone(before) and (_said(before) != _said(after)):
            await self._bulletins.refresh(tx, OPENED, after.id)

    async def render(self, w: Words, bulletin: Bulletin) -> Screen | None:
        table, told = (
            await self._tables.find(bulletin.subject),
            await watchers.told_of(self._db, bulletin.subject),
        )
        if table is None or not told or not _takes_anyone(table) or not table.display_in(bulletin.place):
            return None
        return opened_call(w, table, told)


def _takes_anyone(table: Table) -> bool:
    open_lobby = table.phase is Phase.LOBBY and None in table.seats and bool(table.displays)
    return open_lobby and table.kind.open_to_all and not table.follows


def _said(table: Table) -> object:
    return _takes_anyone(table), table.options.mode, table.displays


def opened_call(w: Words, table: Table, told: Sequence[Watcher]) -> Screen:
    text = lines(
        join(", ", ((Span(watcher.name, mention=watcher.person.id),) for watcher in told)),
        w("🔔 Table {number} has opened: {mode}.", number=table.id, mode=mode_name(w, table.options.mode)),
    )
    return Screen(text, buttons=((Button("🔕 " + w("Stop telling me"), button_id(Verb.WATCH, "stop")),),))


def watch_page(w: Words, community: int, *, watching: bool) -> Screen:
    text = lines(
        bold(w("New tables in this server or group")),
        w("🔔 I mention you when one opens, once an hour at most.")
        if watching
        else w("I can mention you when one opens, once an hour at most."),
    )
    if watching:
        button = Button("🔕 " + w("Stop telling me"), button_id(Verb.WATCH, "no", community))
    else:
        button = Button("🔔 " + w("Tell me"), button_id(Verb.WATCH, "yes", community), Tone.BLUE)
    return Screen(text, buttons=((button,),))
