"""Draws a tournament's bulletins, and its tables' results, from what is stored."""

from collections.abc import Callable
from functools import partial

from bot.features.tournaments import announcer, board
from bot.features.tournaments import store as stored
from bot.features.tournaments.model import Entrant, Tournament
from bot.features.tournaments.register import Register
from bot.language.words import Words
from bot.model.people import Place
from bot.model.progress import Phase
from bot.model.views import TableView
from bot.store.bulletins import Bulletin, BulletinKind
from bot.store.database import Database
from bot.tables.kinds import KindRules
from bot.ui.buttons import Links
from bot.ui.screen import Screen

_RollCall = Callable[[Words, Tournament, list[Entrant], Place], Screen | None]


class TournamentDrawers(KindRules):
    def __init__(self, db: Database, links: Links) -> None:
        self._db, self._links = db, links

    def bulletin_kinds(self, register: Register) -> dict[str, BulletinKind]:
        return {
            announcer.BOARD: BulletinKind(self._board, register.board_refused),
            announcer.LAST_WORD: BulletinKind(self._last_word),
            announcer.CALL: BulletinKind(self._call, register.call_refused),
            announcer.CHECK_IN: BulletinKind(partial(self._roll_call, board.check_in)),
            announcer.LEFT_OUT: BulletinKind(partial(self._roll_call, board.left_out)),
        }

    async def decorate(self, w: Words, table: TableView, screen: Screen) -> Screen:
        t = await self._load(table.event) if table.phase is Phase.OVER else None
        return board.after_match(w, t, table.id, screen, own=table.seat is not None) if t else screen

    async def _board(self, w: Words, bulletin: Bulletin) -> Screen | None:
        t = await self._load(bulletin.subject)
        return board.board(w, t, bulletin.place, self._links) if t else None

    async def _last_word(self, w: Words, bulletin: Bulletin) -> Screen | None:
        t = await self._load(bulletin.subject)
        return board.last_word(w, t, bulletin.place) if t else None

    async def _call(self, w: Words, bulletin: Bulletin) -> Screen | None:
        """It goes once its match is decided."""
        t = await self._load(await stored.with_table(self._db, bulletin.subject))
        pairing = t.pairing_at(bulletin.subject) if t and t.running else None
        if t is None or pairing is None or pairing.decision:
            return None
        # In their private chat, a player sees names as in the chat that they signed up from.
        reader = t.entrant_of(bulletin.person) if bulletin.person else None
        return board.call(w, t, pairing, (reader and reader.seat.place) or bulletin.place)

    async def _roll_call(self, draw: _RollCall, w: Words, bulletin: Bulletin) -> Screen | None:
        t = await self._load(await stored.with_entrant(self._db, bulletin.subject))
        for roll in announcer.rolls(t) if t else ():
            if t and any(entrant.id == bulletin.subject for entrant in roll):
                return draw(w, t, roll, bulletin.place)
        return None

    async def _load(self, number: int | None) -> Tournament | None:
        return await stored.load(self._db, number) if number else None
