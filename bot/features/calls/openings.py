"""Telling those who asked for it that a table has opened in their server or group."""

import math
from collections.abc import Sequence
from functools import partial

from bot.features.calls import store as watchers
from bot.features.calls.store import Watcher
from bot.language.text import Span, bold, join, lines
from bot.language.words import Words
from bot.model.names import mode_name
from bot.model.progress import Phase
from bot.model.table import Table
from bot.routing.services import Services
from bot.runtime.clock import HOUR
from bot.store.bulletins import MAX_MENTIONS, Bulletin, BulletinKind, Bulletins
from bot.store.database import Transaction
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone

MOST_TOLD = 8  # of one table
# The kinds of bulletin, whose subject is the table. Each message mentions the next `MAX_MENTIONS` people.
_KINDS = ("table_opened", "table_opened_2")


class Openings:
    def __init__(self, services: Services) -> None:
        self._db, self._tables = services.db, services.tables
        self._bulletins, self._clock = services.bulletins, services.clock

    def bulletin_kinds(self) -> dict[str, BulletinKind]:
        return {kind: BulletinKind(partial(self._render, n * MAX_MENTIONS)) for n, kind in enumerate(_KINDS)}

    async def on_table_change(self, tx: Transaction, before: Table | None, after: Table) -> None:
        if before is None and _takes_anyone(after):
            display, now = after.displays[0], self._clock.now()
            told = await watchers.pick(tx, after.community, after.id, now, rest=HOUR, most=MOST_TOLD)
            for kind in _KINDS[: math.ceil(told / MAX_MENTIONS)]:
                await self._bulletins.post(tx, kind, after.id, display.place, display.language, kept=True)
        elif before and _takes_anyone(before) and _shown_in_call(before) != _shown_in_call(after):
            await refresh_calls(tx, self._bulletins, after.id)

    async def _render(self, first: int, w: Words, bulletin: Bulletin) -> Screen | None:
        table = await self._tables.find(bulletin.subject)
        told = (await watchers.told_of(self._db, bulletin.subject))[first : first + MAX_MENTIONS]
        if table is None or not told or not _takes_anyone(table) or not table.display_in(bulletin.place):
            return None
        return None if bulletin.repost else opened_call(w, table, told)


async def refresh_calls(tx: Transaction, bulletins: Bulletins, table: int) -> None:
    for kind in _KINDS:
        await bulletins.refresh(tx, kind, table)


def _takes_anyone(table: Table) -> bool:
    open_lobby = table.phase is Phase.LOBBY and None in table.seats and bool(table.displays)
    return open_lobby and table.kind.open_to_all and not table.follows


def _shown_in_call(table: Table) -> object:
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
