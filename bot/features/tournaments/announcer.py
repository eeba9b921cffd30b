"""Posts and refreshes the bulletins that a change to a tournament calls for."""

from bot.features.tournaments.model import CalledOff, Entrant, Pairing, Tournament, TournamentStatus
from bot.model.table import Seat, Table
from bot.runtime.clock import HOUR
from bot.store.bulletins import Bulletins
from bot.store.database import Transaction

# The kinds of bulletin. The subject of these is a tournament. They are kept, so that `forget` reaches them.
BOARD, LAST_WORD = "tournament", "tournament_end"
# Of this, a table.
CALL = "tournament_call"
# Of these, an entrant.
CHOSEN, PARTNER_GONE, READY = "tournament_chosen", "tournament_partner_gone", "tournament_ready"
# Of these, a numbered part of a tournament: a batch of entrants, or a match.
CHECK_IN, LEFT_OUT, MATCH_DAY = "tournament_check_in", "tournament_left_out", "tournament_match_day"

PARTS = 10_000  # a part's subject is its tournament's id times this, plus its number


def match_number(pairing: Pairing) -> int:
    return 100 * pairing.round + pairing.slot


def essential_subjects(t: Tournament) -> dict[str, range]:
    """The bulletins, by kind, without which its players can't know what to do."""
    parts = range(t.id * PARTS, (t.id + 1) * PARTS)
    return {BOARD: range(t.id, t.id + 1), CHECK_IN: parts, MATCH_DAY: parts}


class Announcer:
    def __init__(self, bulletins: Bulletins) -> None:
        self._bulletins = bulletins

    async def opened(self, tx: Transaction, t: Tournament) -> None:
        await self._bulletins.post(tx, BOARD, t.id, t.place, t.language, kept=True)

    async def changed(self, tx: Transaction, before: Tournament, after: Tournament) -> None:
        await self.redraw(tx, after.id)
        unseen = after.called_off is CalledOff.CHAT_LOST and not after.entrants
        for place, language in after.chats.items() if not (before.over or unseen) else ():
            if not place.private:  # there, a press would turn the board into a page, or a hand
                await self._bulletins.post(tx, BOARD, after.id, place, language, kept=True)
            if after.over:
                await self._bulletins.post(tx, LAST_WORD, after.id, place, language, kept=True)
        for table in _in_play(before) - _in_play(after):
            await self._bulletins.refresh(tx, CALL, table, let_go=True)
        if before.signing_up:
            await self._call_batches(tx, before, after)
            await self._tell_partners(tx, before, after)
        if after.has_match_days:
            await self._call_to_match_day(tx, before, after)

    async def redraw(self, tx: Transaction, tournament: int) -> None:
        for kind in (BOARD, LAST_WORD):
            await self._bulletins.refresh(tx, kind, tournament)

    async def call_to(self, tx: Transaction, table: Table) -> None:
        for place, seat in {seat.place: seat for seat in table.taken if seat.place}.items():
            person = seat.person if place.private else None
            await self._bulletins.post(tx, CALL, table.id, place, seat.language, person=person, kept=True)

    async def call_elsewhere(self, tx: Transaction, table: int, seat: Seat) -> None:
        """Call a player where they signed up, because their private chat has refused it."""
        if seat.place and not seat.place.private:
            await self._bulletins.post(tx, CALL, table, seat.place, seat.language, kept=True)

    async def _call_batches(self, tx: Transaction, before: Tournament, after: Tournament) -> None:
        if before.status is TournamentStatus.CHECK_IN:
            moved = (before.status, before.starts_at) != (after.status, after.starts_at)
            for entrant in before.entrants:
                if entrant.batch and (moved or not after.entrant_numbered(entrant.id)):
                    await self._bulletins.refresh(tx, CHECK_IN, before.id * PARTS + entrant.batch)
        if after.status is not before.status and after.status in (
            TournamentStatus.CHECK_IN,
            TournamentStatus.RUNNING,
        ):
            kind = LEFT_OUT if after.running else CHECK_IN
            for batch, entrant in sorted({e.batch: e for e in after.entrants if e.batch}.items()):
                await self._tell(tx, kind, after.id * PARTS + batch, entrant, kept=kind == CHECK_IN)

    async def _tell_partners(self, tx: Transaction, before: Tournament, after: Tournament) -> None:
        for was in before.entrants if after.team_size > 1 else ():
            entrant = after.entrant_numbered(was.id) if after.signing_up else None
            asked, asks = _awaited_by(before, was), entrant and _awaited_by(after, entrant)
            if asked and (not asks or asks.id != asked.id):
                await self._bulletins.refresh(tx, CHOSEN, was.id)
            if entrant and entrant.wish != was.wish:
                if asks and asks.seat.place:
                    seat, place = asks.seat, asks.seat.place
                    await self._bulletins.post(
                        tx, CHOSEN, was.id, place, seat.language, person=seat.person, kept=True, anew=True
                    )
            elif entrant and before.partner_of(was) and not after.partner_of(entrant):
                await self._tell(tx, PARTNER_GONE, entrant.id, entrant)

    async def _call_to_match_day(self, tx: Transaction, before: Tournament, after: Tournament) -> None:
        awaited_before, awaited = _awaiting_tables(before), _awaiting_tables(after)
        for number in awaited_before:
            if number not in awaited or before.round_ends_at != after.round_ends_at:
                await self._bulletins.refresh(tx, MATCH_DAY, after.id * PARTS + number)
        for number in awaited_before.keys() - awaited.keys():
            for entrant in before.players_of(awaited_before[number]):
                await self._bulletins.refresh(tx, READY, entrant.id)
        for number, pairing in awaited.items():
            playing = after.players_of(pairing)
            if number not in awaited_before:
                for entrant in {entrant.seat.place: entrant for entrant in playing}.values():
                    await self._tell(tx, MATCH_DAY, after.id * PARTS + number, entrant, kept=True)
            for arrival in (entrant for entrant in playing if _has_arrived(before, entrant)):
                now = arrival.here_at or 0
                if sum(entrant.is_here(now) for entrant in playing) == 1:  # the first to come tells the rest
                    for other in {e.seat.place: e for e in playing if e is not arrival}.values():
                        await self._tell(tx, READY, arrival.id, other, kept=True)

    async def _tell(
        self, tx: Transaction, kind: str, subject: int, to: Entrant, *, kept: bool = False
    ) -> None:
        if to.seat.place:
            await self._bulletins.post(
                tx, kind, subject, to.seat.place, to.seat.language, kept=kept, anew=kept
            )


def _in_play(t: Tournament) -> set[int]:
    return {pairing.table for pairing in t.pairings if t.running and pairing.table and not pairing.decision}


def _awaiting_tables(t: Tournament) -> dict[int, Pairing]:
    return {match_number(pairing): pairing for pairing in t.pairings if t.running and pairing.awaits_table}


def _awaited_by(t: Tournament, entrant: Entrant) -> Entrant | None:
    """The one whom they have chosen for a partner, and who has yet to choose them."""
    return None if t.partner_of(entrant) else t.entrant_numbered(entrant.wish)


def _has_arrived(before: Tournament, entrant: Entrant) -> bool:
    """Whether they have just said that they are ready, after an hour or more, so that nobody is pestered."""
    was = before.entrant_numbered(entrant.id)
    if was is None or entrant.here_at is None:
        return False
    return was.here_at is None or entrant.here_at - was.here_at >= HOUR
