"""The next chair: spectators line up during a match, and are called when its rematch has room for them."""

from contextlib import suppress
from dataclasses import replace

from bot.language.text import Span
from bot.language.words import Refused, Words
from bot.model.people import Caller, Place
from bot.model.progress import Phase
from bot.model.table import Table, TableSpec
from bot.store import communities, next_chairs
from bot.store.bulletins import Bulletin, Bulletins
from bot.store.database import Database, Reader, Transaction
from bot.store.next_chairs import Spectator
from bot.tables import lobby
from bot.tables.gate import Gate
from bot.tables.tables import Tables
from bot.ui.buttons import Verb, button_id, unknown_button
from bot.ui.screen import About, Button, Part, Screen, Tone

LONGEST_LINE = 8
FREE_CHAIR = "free_chair"  # a kind of bulletin, whose subject is the lobby


class NextChairs:
    def __init__(self, db: Database, tables: Tables, bulletins: Bulletins, gate: Gate) -> None:
        self._db, self._tables, self._bulletins, self._gate = db, tables, bulletins, gate

    async def toggle(self, table: Table, caller: Caller, place: Place) -> int | None:
        """Join the line or leave it. Returns the caller's place in it, from 1, or None if they left."""
        who = caller.person.id
        lobby.require_live(table)
        if not table.kind.open_to_all or table.match is None:
            raise unknown_button()
        if table.seat_of(who) is not None:
            raise Refused("You already have a chair at this table.")
        async with self._db.transaction() as tx:
            line = await next_chairs.line_at(tx, table.id)
            if any(spectator.person == who for spectator in line):
                await next_chairs.remove(tx, table.id, [who])
                return None
            if len(line) >= LONGEST_LINE:
                raise Refused("{n} people are waiting already. Open a table with them!", n=len(line))
            spectator = Spectator(who, caller.person.name, place)
            await self._require_play(tx, table, spectator)
            await next_chairs.add(tx, table.id, spectator)
        return len(line) + 1

    async def make_room(self, played: Table, rematch: TableSpec) -> TableSpec:
        """Keep the chairs of computers, and of people who left, for the first in line."""
        shown = {display.place for display in rematch.displays}
        line = [s for s in await self._free_to_play(self._db, played) if s.place in shown]
        spare = [
            n for n, seat in enumerate(played.taken) if seat.level or (seat.has_left and not rematch.seats[n])
        ]
        seats, invited = list(rematch.seats), list(rematch.invited)
        for chair, spectator in zip(spare, line, strict=False):
            seats[chair], invited[chair] = None, spectator.person
        return replace(rematch, seats=tuple(seats), invited=tuple(invited))

    async def follow(self, tx: Transaction, before: Table | None, after: Table) -> None:
        """Carry the line over to a rematch, and call those for whom it has a chair."""
        if after.follows is None or (before and before.phase is not Phase.LOBBY):
            return
        if before is None:
            await next_chairs.carry_over(tx, after.follows, after.id)
        line = await next_chairs.line_at(tx, after.id)
        if not line:
            return
        if before is None:
            called = [spectator for spectator in line if spectator.person in after.invited]
        else:
            # Whoever let their chair go by loses their place, or each rematch would wait for them.
            missed = before.invited if after.match else ()
            done = [s.person for s in line if s.person in missed or after.seat_of(s.person) is not None]
            await next_chairs.remove(tx, after.id, done)
            await self._bulletins.refresh(tx, FREE_CHAIR, after.id)
            freed = after.phase is Phase.LOBBY and after.seats.count(None) > before.seats.count(None)
            waiting = await self._free_to_play(tx, after) if freed else []
            called = [s for s in waiting if s.person not in after.invited][:1]
        for person, _, place in called:
            if display := after.display_in(place):
                await self._bulletins.post(
                    tx, FREE_CHAIR, after.id, place, display.language, person=person, kept=True
                )

    async def render_call(self, w: Words, bulletin: Bulletin) -> Screen | None:
        """The call to a free chair; None, which removes it, once the chair has gone."""
        table = await self._tables.find(bulletin.subject)
        line = await self._free_to_play(self._db, table) if table else []
        spectator = next((s for s in line if s.person == bulletin.person), None)
        if not (table and spectator and table.phase is Phase.LOBBY and None in table.seats):
            return None
        stake = await communities.stake_in(self._db, table.community, table.options.room)
        return call_screen(w, table.id, spectator, stake)

    async def _require_play(self, db: Reader, table: Table, spectator: Spectator) -> None:
        home = await communities.find(db, spectator.place.platform, spectator.place.community)
        await self._gate.require_play(
            db, spectator.person, home.id if home else 0, outside=table.in_open_club
        )

    async def _free_to_play(self, db: Reader, table: Table) -> list[Spectator]:
        """The line, without anyone who has been barred since they joined it."""
        line = []
        for spectator in await next_chairs.line_at(db, table.id):
            with suppress(Refused):
                await self._require_play(db, table, spectator)
                line.append(spectator)
        return line


def call_screen(w: Words, table: int, spectator: Spectator, stake: int) -> Screen:
    name = (Span(spectator.name, mention=spectator.person.id),)
    text = w.rich("🪑 {name}, there is a chair for you at table {number}.", name=name, number=table)
    label = w("Join") + (f" · {w.number(stake)} 🪙" if stake else "")
    join = Button(label, button_id(Verb.JOIN, table, stake), Tone.BLUE)
    return Screen(text, buttons=((join,),), about=About(table, Part.NUDGE))
