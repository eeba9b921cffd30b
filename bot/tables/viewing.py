"""The only way from a table to those who show it. Here hands become views, and nothing beyond sees more."""

from dataclasses import replace
from functools import lru_cache

from bot.config import Config
from bot.language.words import Words
from bot.model.options import Pace
from bot.model.people import PersonId, Place, told_apart
from bot.model.progress import Phase, Presence, Wait
from bot.model.table import Seat, Table
from bot.model.views import Outline, SeatView, SeriesTally, TableView
from bot.runtime.clock import Clock
from bot.store import communities, next_chairs
from bot.store import tables as stored
from bot.store.database import Database
from bot.tables import series
from bot.tables.outcome import winners
from bot.tables.play import asks_name, may_speak, still_said
from bot.tables.tables import Tables
from bot.tables.waiting import awaited, next_deal_seconds, wait_of
from bot.ui.screen import Screen
from engine.cards import Card
from engine.view import view_of


def outline_of(table: Table) -> Outline:
    moves = table.match.hand.moves if table.match else ()
    after_card = bool(moves) and isinstance(moves[-1].action, Card)
    return Outline(
        id=table.id,
        phase=table.phase,
        hand=table.hand_number,
        step=table.step,
        turn=table.turn_number,
        players=len(table.seats),
        slow=table.options.pace is Pace.SLOW,
        timed=table.timed,
        paused=table.paused,
        deadline=table.deadline,
        displays=table.displays,
        seated={seat.person: seat.place for seat in table.taken if seat.person and seat.place},
        attending=table.attending,
        awaited=awaited(table),
        mover=table.taken[moves[-1].seat].person if moves else None,
        laid=len(table.match.hand.trick) if table.match and after_card else None,
        ahead=_cards_ahead(table),
    )


def _cards_ahead(table: Table) -> dict[PersonId, int]:
    """The fewest cards before each person's turn. Whoever has played to this trick may lead the next."""
    if table.match is None or table.turn is None or wait_of(table) is Wait.LAST_TRICK:
        return {}
    turn, players = table.turn, len(table.seats)
    to_come = players - len(table.match.hand.trick)
    return {s.person: min((n - turn) % players, to_come) for n, s in enumerate(table.taken) if s.person}


def table_view(
    table: Table, viewer: PersonId | Place, hand: int | None = None, *, on_page: bool = False
) -> TableView:
    """What a person, or a chat's spectators, may know. With `hand`, as it was when that hand ended."""
    if table.match and hand:
        table = replace(table, match=replace(table.match, hands=table.match.hands[:hand]), ending=None)
        # Whoever has gone since was there for that hand.
        table = replace(table, seats=tuple(replace(seat, presence=Presence.HERE) for seat in table.taken))
    number = table.seat_of(viewer) if isinstance(viewer, PersonId) else None
    own = next((seat for seat in table.taken if seat.person == viewer), Seat(language=""))
    place = viewer if isinstance(viewer, Place) else own.place
    shown = [display.language for display in sorted(table.displays, key=lambda d: d.place != viewer)]
    match, names = table.match, _names(table, viewer)
    before = replace(match, hands=match.hands[:-1]) if match and match.hand.over else None
    return TableView(
        id=table.id,
        language=own.language or [*shown, "en"][0],
        options=table.options,
        seats=tuple(
            _seat_view(table, s, names.get(n, ""), place) if s else None for n, s in enumerate(table.seats)
        ),
        seat=number,
        phase=table.phase,
        wait=wait_of(table),
        ending=table.ending,
        deadline=table.deadline,
        paused=table.paused,
        step=table.step,
        against_computers=table.against_computers,
        timed=table.timed,
        kind=table.kind,
        event=table.event,
        in_open_club=table.in_open_club,
        has_display=not on_page and any(display.place == place for display in table.displays),
        on_page=on_page,
        choices=own.choices,
        next_deal_in=next_deal_seconds(table),
        asks_name=asks_name(table, own),
        may_speak=number is not None and may_speak(table, number),
        next_card=table.automatic_card if number is not None and number == table.turn else own.next_card,
        code=table.code if own.person else None,
        hands_played=match.played if match else 0,
        hand_counted=bool(match and before and match.played > before.played),
        hands=tuple(view_of(dealt, number) for dealt in match.hands) if match else (),
        tally=match.tally if match else (),
        cotos=match.cotos if match else (),
        won_on_cards=match.winners if match and table.ending else None,
        winners=winners(table) if table.ending and table.ending.has_result else (),
    )


def _names(table: Table, viewer: PersonId | Place) -> dict[int, str]:
    """The seats' names by chair, with namesakes numbered. Someone who has been forgotten has none."""
    seats = {number: seat for number, seat in enumerate(table.seats) if seat}
    names = {number: name for number, seat in seats.items() if (name := table.name_for(seat, viewer))}
    people = {number: name for number, name in names.items() if seats[number].level is None}
    return names | _told_apart(tuple(people.items())) if len(people) > 1 else names


@lru_cache(maxsize=4096)  # every screen of every move asks
def _told_apart(names: tuple[tuple[int, str], ...]) -> dict[int, str]:
    return told_apart(dict(names))


def _seat_view(table: Table, seat: Seat, name: str, place: Place | None) -> SeatView:
    return SeatView(
        name=name,
        level=seat.level,
        presence=seat.presence,
        attending=seat.attending,
        misses=seat.misses,
        wants_end=seat.wants_end,
        host=seat.person is not None and seat.person == table.host,
        guest=bool(place and seat.place and not place.same_community(seat.place)),
        said=still_said(table, seat),
    )


class Views:
    def __init__(self, db: Database, tables: Tables, clock: Clock, config: Config) -> None:
        self._db, self._tables, self._clock, self._config = db, tables, clock, config

    async def outline(self, number: int) -> Outline | None:
        table = await self._tables.find(number)
        return outline_of(table) if table else None

    async def of(
        self, number: int, viewer: PersonId | Place, hand: int | None = None, *, on_page: bool = False
    ) -> tuple[Outline, TableView] | None:
        """A table's outline and its view, both of the same moment; None if there is no such table."""
        table = await self._tables.find(number)
        if table is None:
            return None
        view = table_view(table, viewer, hand, on_page=on_page)
        if self._config.public_url and not on_page:
            view = replace(view, has_live_table=True)
        # A countdown is read against the real time, from which the tables' clock may have parted.
        if view.deadline and (behind := round(self._clock.now() - self._clock.play_time())):
            view = replace(view, deadline=view.deadline + behind)
        if table.phase is Phase.LOBBY:
            stake = await communities.stake_in(self._db, table.community, table.options.room)
            expected, may_invite = (
                await self._expected(table, viewer),
                not stake and await self._is_open(table),
            )
            view = replace(view, stake=stake, expected=expected, may_invite=may_invite)
        elif view.winners and table.options.room.terms.stake:
            view = replace(view, stake=await stored.stake_played_for(self._db, number))
        if table.follows:
            view = replace(view, series=await self._series(table, table.follows, view, viewer))
        return outline_of(table), view

    async def _is_open(self, table: Table) -> bool:
        """Whether people of other communities may be invited to a lobby."""
        return self._config.open_play and (
            table.in_open_club or await communities.plays_outside(self._db, table.community)
        )

    async def _series(
        self, table: Table, before: int, view: TableView, viewer: PersonId | Place
    ) -> SeriesTally:
        if view.winners:
            return await series.tally_after(self._db, table, viewer, least=2)
        played = await self._tables.find(before) if table.phase is Phase.LOBBY else None
        if played is None:
            return ()
        # Names go by this table's seats: someone may be new here, or have taken an alias since.
        now = {seat.person: seat for seat in table.taken if seat.person}
        played = replace(played, seats=tuple(now.get(s.person, s) if s.person else s for s in played.taken))
        own = now[viewer].place if isinstance(viewer, PersonId) and viewer in now else None
        return await series.tally_after(self._db, played, own or viewer, least=1)

    async def _expected(self, table: Table, viewer: PersonId | Place) -> tuple[str, ...]:
        before = await self._tables.find(table.follows) if table.follows else None
        place = (
            viewer
            if isinstance(viewer, Place)
            else next((s.place for s in table.taken if s.person == viewer), None)
        )
        # By the viewer's chat, since a guest had no seat at the table before.
        names = {seat.person: seat.name_in(place) for seat in before.taken} if before else {}
        # A spectator has chosen no name for outsiders, so only their own community is told.
        for spectator in await next_chairs.line_at(self._db, table.id) if before else ():
            if place and place.same_community(spectator.place):
                names[spectator.person] = spectator.name
        return tuple(
            names.get(person, "") if person and table.seat_of(person) is None else ""
            for person in table.invited
        )

    async def decorate(self, w: Words, view: TableView, screen: Screen) -> Screen:
        return await self._tables.hooks.decorate(w, view, screen)
