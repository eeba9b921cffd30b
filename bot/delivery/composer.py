"""Picks the screen for a table's phase. Here a hand becomes a view, and nothing past here sees more."""

from bot.language.words import Languages, Words
from bot.model.table import Phase, Table
from bot.screens import lobby, private, public, sums
from bot.standings.ledger import Ledger
from bot.store import communities
from bot.store import tables as stored
from bot.store.database import Database
from bot.ui.screen import Screen
from engine.cards import Card
from engine.view import view_of


class Composer:
    def __init__(self, db: Database, ledger: Ledger, languages: Languages) -> None:
        self._db, self._ledger, self._languages = db, ledger, languages

    async def public(self, table: Table) -> Screen:
        w = self._languages[table.language]
        if table.phase is Phase.LOBBY:
            chips = (await communities.by_id(self._db, table.community)).chips
            expected = await stored.names_at(self._db, table.follows) if table.follows else {}
            return lobby.lobby_screen(w, table, expected, chips=chips)
        if table.match and table.phase is Phase.PLAYING:
            return public.table_screen(w, table, view_of(table.match.hand))
        return await self._ended(w, table)

    def past_hand(self, table: Table, number: int) -> Screen:
        return sums.past_sum_screen(self._languages[table.language], table, number)

    def nudge(self, table: Table) -> Screen:
        return public.nudge_screen(self._languages[table.language], table)

    async def private(
        self, table: Table, person: str, locale: str | None, doubted: Card | None = None
    ) -> Screen:
        w, seat = self._languages.first_of(locale, table.language), table.seat_of(person)
        if seat is None:
            return private.unseated_screen(w, table)
        if table.phase is Phase.LOBBY:
            return private.seated_screen(w, table)
        if table.match and table.phase is Phase.PLAYING:
            return private.hand_screen(w, table, view_of(table.match.hand, seat), doubted)
        return await self._ended(w, table)

    async def _ended(self, w: Words, table: Table) -> Screen:
        if table.ending is None:
            return sums.sum_screen(w, table)
        if table.ending.has_result:
            return sums.sum_screen(w, table, await self._ledger.summary(w, table))
        return lobby.closed_screen(w, table)
