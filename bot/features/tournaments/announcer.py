"""Which bulletins a change to a tournament calls for."""

from collections.abc import Iterable

from bot.features.tournaments.model import CalledOff, Entrant, Tournament, TournamentStatus
from bot.model.people import Place
from bot.model.table import Seat, Table
from bot.store.bulletins import Bulletins
from bot.store.database import Transaction

# The kinds of bulletin. These two are about a tournament, and are kept so that `forget` reaches them.
BOARD, LAST_WORD = "tournament", "tournament_end"
CALL = "tournament_call"  # about a table
# About the first entrant of a roll.
CHECK_IN, LEFT_OUT = "tournament_check_in", "tournament_left_out"

_ROLL = 20  # the most people whom one message calls


def chats(t: Tournament) -> dict[Place, str]:
    """Where it shows, and in which language: its own chat, and each one that a guest came from."""
    guests = {e.seat.place: e.seat.language for e in t.entrants if e.seat.place}
    return guests | {t.place: t.language}


def rolls(t: Tournament) -> list[list[Entrant]]:
    """The entrants, chat by chat, as many at a time as one message can call."""
    by_chat = ([e for e in t.entrants if e.seat.place == place] for place in chats(t))
    return [here[first : first + _ROLL] for here in by_chat for first in range(0, len(here), _ROLL)]


def left_out(entrant: Entrant) -> bool:
    return entrant.out is not None and not entrant.team


class Announcer:
    def __init__(self, bulletins: Bulletins) -> None:
        self._bulletins = bulletins

    async def opened(self, tx: Transaction, t: Tournament) -> None:
        await self._bulletins.post(tx, BOARD, t.id, t.place, t.language, kept=True)

    async def changed(self, tx: Transaction, before: Tournament, after: Tournament) -> None:
        await self.redraw(tx, after.id)
        if after.called_off is CalledOff.CHAT_LOST and not after.entrants:  # nobody ever saw it
            return
        # Posted as well, for a chat that is new, or that refused it for a while.
        for place, language in chats(after).items() if not before.over else ():
            if not place.private:  # where a press would turn it into a page, or a hand
                await self._bulletins.post(tx, BOARD, after.id, place, language, kept=True)
            if after.over:
                await self._bulletins.post(tx, LAST_WORD, after.id, place, language, kept=True)
        for table in _in_play(before) - _in_play(after):
            await self._bulletins.refresh(tx, CALL, table, let_go=True)
        if after.status is TournamentStatus.CHECK_IN and before.status is not after.status:
            await self._call(tx, CHECK_IN, rolls(after))
        if before.signing_up and after.running:
            await self._call(tx, LEFT_OUT, (roll for roll in rolls(after) if any(map(left_out, roll))))

    async def redraw(self, tx: Transaction, tournament: int) -> None:
        for kind in (BOARD, LAST_WORD):
            await self._bulletins.refresh(tx, kind, tournament)

    async def call_to(self, tx: Transaction, table: Table) -> None:
        """A shared chat's call goes when the match is decided. A private one has become the hand by then."""
        for place, seat in {seat.place: seat for seat in table.taken if seat.place}.items():
            person = seat.person if place.private else None
            await self._bulletins.post(
                tx, CALL, table.id, place, seat.language, person=person, kept=not person
            )

    async def call_elsewhere(self, tx: Transaction, table: int, seat: Seat) -> None:
        """Their private chat has refused the call, so it goes where they signed up."""
        if seat.place and not seat.place.private:
            await self._bulletins.post(tx, CALL, table, seat.place, seat.language, kept=True)

    async def _call(self, tx: Transaction, kind: str, called: Iterable[list[Entrant]]) -> None:
        for first, *_ in called:
            assert first.seat.place is not None
            await self._bulletins.post(tx, kind, first.id, first.seat.place, first.seat.language)


def _in_play(t: Tournament) -> set[int]:
    return {pairing.table for pairing in t.pairings if t.running and pairing.table and not pairing.decision}
