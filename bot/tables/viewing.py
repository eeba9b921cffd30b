"""The only way from a table to those who show it. Here hands become views, and nothing beyond sees more."""

from dataclasses import replace

from bot.model.options import Pace
from bot.model.people import PersonId, Place
from bot.model.progress import Phase
from bot.model.table import Seat, Table
from bot.model.views import Outline, SeatView, TableView
from bot.store import communities
from bot.store.database import Database
from bot.tables.outcome import winners
from bot.tables.tables import Tables
from bot.tables.waiting import awaited, wait_of
from engine.view import view_of


def outline_of(table: Table) -> Outline:
    moves = table.match.hand.moves if table.match else ()
    return Outline(
        id=table.id,
        phase=table.phase,
        hand=table.hand_number,
        step=table.step,
        turn=table.turn_number,
        players=len(table.seats),
        slow=table.options.pace is Pace.SLOW,
        paused=table.paused,
        deadline=table.deadline,
        displays=table.displays,
        seated={seat.person: seat.place for seat in table.taken if seat.person and seat.place},
        attending=table.attending,
        awaited=awaited(table),
        mover=table.taken[moves[-1].seat].person if moves else None,
    )


def table_view(table: Table, viewer: PersonId | Place, hand: int | None = None) -> TableView:
    """For a person, or for the spectators in a chat. With `hand`, as things stood when that hand ended."""
    if table.match and hand:
        table = replace(table, match=replace(table.match, hands=table.match.hands[:hand]), ending=None)
    number = table.seat_of(viewer) if isinstance(viewer, PersonId) else None
    own = [seat.language for seat in table.taken if seat.person == viewer]
    shown = [display.language for display in sorted(table.displays, key=lambda d: d.place != viewer)]
    match = table.match
    return TableView(
        id=table.id,
        language=[*own, *shown, "en"][0],
        options=table.options,
        seats=tuple(_seat_view(table, seat) if seat else None for seat in table.seats),
        seat=number,
        phase=table.phase,
        wait=wait_of(table),
        ending=table.ending,
        deadline=table.deadline,
        paused=table.paused,
        step=table.step,
        against_computers=table.against_computers,
        hands=tuple(view_of(dealt, number) for dealt in match.hands) if match else (),
        tally=match.tally if match else (),
        won_on_cards=match.winners if match and table.ending else None,
        winners=winners(table) if table.ending and table.ending.has_result else (),
    )


def _seat_view(table: Table, seat: Seat) -> SeatView:
    hosting = seat.person is not None and seat.person == table.host
    return SeatView(
        seat.name, seat.level, seat.presence, seat.attending, seat.misses, seat.wants_end, hosting
    )


class Views:
    def __init__(self, db: Database, tables: Tables) -> None:
        self._db, self._tables = db, tables

    async def outline(self, number: int) -> Outline | None:
        table = await self._tables.find(number)
        return outline_of(table) if table else None

    async def of(
        self, number: int, viewer: PersonId | Place, hand: int | None = None
    ) -> tuple[Outline, TableView] | None:
        """Both are of the same moment."""
        table = await self._tables.find(number)
        if table is None:
            return None
        view = table_view(table, viewer, hand)
        if table.phase is Phase.LOBBY:
            chips = (await communities.by_id(self._db, table.community)).chips
            stake = table.options.room.terms.stake if chips else 0
            view = replace(view, stake=stake, expected=await self._expected(table))
        return outline_of(table), view

    async def _expected(self, table: Table) -> tuple[str, ...]:
        before = await self._tables.find(table.follows) if table.follows else None
        names = {seat.person: seat.name for seat in before.taken} if before else {}
        return tuple(
            names.get(person, "") if person and table.seat_of(person) is None else ""
            for person in table.invited
        )
