"""Closing a table whose chat the bot can no longer use, so that nobody gains by taking the chat away."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import replace
from random import Random

from bot.model.people import Blame, PersonId, Place
from bot.model.progress import Ending
from bot.model.table import Table
from bot.tables import play
from bot.tables.tables import Tables

Change = Callable[[Table], Table]


class LostChats:
    def __init__(
        self, tables: Tables, blame: Callable[[Place, PersonId], Awaitable[Blame]], rng: Random
    ) -> None:
        self._tables, self._blame, self._rng = tables, blame, rng

    async def change(self, number: int, lost: Collection[Place], change: Change) -> Table:
        """Like `Tables.change`, for a change that may close the table or unseat people for a `lost` chat."""
        table = await self._tables.get(number)
        seats = [s for s in table.taken if not s.has_left] if _has_something_to_lose(table) else []
        blames = {seat.person: await self._worst_blame(seat.person, lost) for seat in seats if seat.person}
        inside = {seat.person for seat in seats if seat.place in lost}
        outside = {person: blame for person, blame in blames.items() if person not in inside}

        def fairly(before: Table) -> Table:
            after = change(before)
            if before.ending is None and after.ending is Ending.PLACE_GONE:
                return _decided(before, blames, self._rng) or after
            # An admin may play from elsewhere, and silence the chat of their rivals.
            return (_decided(before, outside, self._rng) or after) if after.seats != before.seats else after

        return await self._tables.change(number, fairly)

    async def _worst_blame(self, person: PersonId, lost: Collection[Place]) -> Blame:
        shared = (place for place in lost if place.platform == person.platform and not place.private)
        found = [await self._blame(place, person) for place in shared]
        return next((blame for blame in (Blame.CAUSED, Blame.MAYBE) if blame in found), Blame.CLEAR)


def _has_something_to_lose(table: Table) -> bool:
    at_stake = table.kind.against_bank or not table.against_computers
    return bool(table.match and not table.ending and table.kind.counts and at_stake)


def _decided(table: Table, blames: Mapping[PersonId, Blame], rng: Random) -> Table | None:
    """The match with a result, if one of its players took the chat away or had the power to."""
    suspects = [person for person, blame in blames.items() if blame is not Blame.CLEAR]
    culprits = [person for person in suspects if blames[person] is Blame.CAUSED or table.against_computers]
    if culprits and (number := table.seat_of(culprits[0])) is not None:
        return play.concede(table, number)
    return _played_out(table, rng) if suspects and table.attending else None


def _played_out(table: Table, rng: Random) -> Table:
    """Let the computer play every seat to the end, which rewards no guilt and fines no innocence."""
    table = replace(table, seats=tuple(replace(seat, next_card=None) for seat in table.taken))
    while not table.ending:
        table = play.deal_next(table, rng) if table.turn is None else play.stand_in(table, rng)
    return table
