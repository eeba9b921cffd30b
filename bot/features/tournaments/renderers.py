"""Renders a tournament's bulletins, and its tables' results, from what is stored."""

from collections.abc import Callable
from functools import partial

from bot.features.tournaments import announcer, board, calls, store
from bot.features.tournaments.hooks import Hooks
from bot.features.tournaments.model import CalledOff, Entrant, Tournament
from bot.features.tournaments.repository import Repository
from bot.language.words import Words
from bot.model.people import Place
from bot.model.progress import Phase
from bot.model.views import TableView
from bot.store.bulletins import Bulletin, BulletinKind
from bot.store.database import Database
from bot.tables.kinds import KindRules
from bot.ui.buttons import Links
from bot.ui.screen import Screen


class Renderers(KindRules):
    def __init__(self, db: Database, repository: Repository, links: Links) -> None:
        self._db, self._links = db, links
        self._find = partial(repository.find, db)

    def bulletin_kinds(self, hooks: Hooks) -> dict[str, BulletinKind]:
        return {
            announcer.BOARD: BulletinKind(self._board, hooks.board_refused),
            announcer.LAST_WORD: BulletinKind(self._last_word),
            announcer.CALL: BulletinKind(self._call, hooks.call_refused),
            announcer.CHECK_IN: BulletinKind(partial(self._of_part, calls.to_check_in), hooks.part_refused),
            announcer.LEFT_OUT: BulletinKind(partial(self._of_part, calls.left_out)),
            announcer.MATCH_DAY: BulletinKind(partial(self._of_part, _match_day), hooks.part_refused),
            announcer.CHOSEN: BulletinKind(self._chosen),
            announcer.PARTNER_GONE: BulletinKind(partial(self._of_entrant, calls.partner_gone)),
            announcer.READY: BulletinKind(partial(self._of_entrant, calls.ready)),
        }

    async def decorate(self, w: Words, table: TableView, screen: Screen) -> Screen:
        t = await self._find(table.event) if table.phase is Phase.OVER else None
        return board.after_match(w, t, table.id, screen, own=table.seat is not None) if t else screen

    async def _board(self, w: Words, bulletin: Bulletin) -> Screen | None:
        """Render the tournament's own message. A deleted one comes back, until the tournament is over."""
        t = await self._find(bulletin.subject)
        if t is None or (t.over and bulletin.repost):
            return None
        if t.called_off is CalledOff.CHAT_LOST and not bulletin.shown:
            return None
        return board.board(w, t, bulletin.place, self._links)

    async def _last_word(self, w: Words, bulletin: Bulletin) -> Screen | None:
        t = await self._find(bulletin.subject)
        return board.last_word(w, t, bulletin.place) if t and not bulletin.repost else None

    async def _call(self, w: Words, bulletin: Bulletin) -> Screen | None:
        t = await self._find(await store.with_table(self._db, bulletin.subject))
        pairing = t.pairing_at(bulletin.subject) if t and t.running else None
        if t is None or pairing is None or pairing.decision:
            return None
        # In a private chat or a thread, a player sees names as in the chat that they signed up from.
        reader = t.entrant_of(bulletin.person) if bulletin.person else None
        return calls.to_table(w, t, pairing, (reader and reader.seat.place) or bulletin.place)

    async def _chosen(self, w: Words, bulletin: Bulletin) -> Screen | None:
        def if_still_chosen(w: Words, t: Tournament, asker: Entrant, viewer: Place) -> Screen | None:
            asked = t.entrant_numbered(asker.wish)
            return (
                calls.chosen(w, t, asker, viewer) if asked and asked.seat.person == bulletin.person else None
            )

        return await self._of_entrant(if_still_chosen, w, bulletin)

    async def _of_entrant(
        self,
        render: Callable[[Words, Tournament, Entrant, Place], Screen | None],
        w: Words,
        bulletin: Bulletin,
    ) -> Screen | None:
        t = await self._find(await store.with_entrant(self._db, bulletin.subject))
        entrant = t and t.entrant_numbered(bulletin.subject)
        return render(w, t, entrant, bulletin.place) if t and entrant else None

    async def _of_part(
        self, render: Callable[[Words, Tournament, int, Place], Screen | None], w: Words, bulletin: Bulletin
    ) -> Screen | None:
        number, part = divmod(bulletin.subject, announcer.PARTS)
        return render(w, t, part, bulletin.place) if (t := await self._find(number)) else None


def _match_day(w: Words, t: Tournament, number: int, viewer: Place) -> Screen | None:
    pairing = next((pairing for pairing in t.pairings if announcer.match_number(pairing) == number), None)
    return calls.to_match_day(w, t, pairing, viewer) if pairing else None
