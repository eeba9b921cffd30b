"""The commands and buttons that leave a table or end it."""

from random import Random

from bot.handlers.finding import has_left, table_of_caller, tables_here
from bot.handlers.request import Handler, Request
from bot.language.text import lines
from bot.language.words import Refused, Words
from bot.model.names import MODE_NAMES, seat_name
from bot.model.table import Ending, Phase, Table
from bot.store.database import Database
from bot.tables import lobby, play
from bot.tables.tables import Tables
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Reply, Screen, Tone


class Leaving:
    def __init__(self, db: Database, tables: Tables, rng: Random) -> None:
        self._db, self._tables, self._rng = db, tables, rng
        self.commands: dict[str, Handler] = {"leave": self._leave_command, "end": self._end_command}
        self.buttons: dict[Verb, Handler] = {
            Verb.LEAVE: lambda request: self._leave(request, request.number(0), lobby_only=True),
            Verb.END: self._end_button,
        }

    async def _leave_command(self, request: Request) -> Reply:
        return await self._leave(
            request, (await table_of_caller(self._db, self._tables, request)).id, lobby_only=False
        )

    async def _leave(self, request: Request, number: int, *, lobby_only: bool) -> Reply:
        person, w = request.caller.person.id, request.w

        def change(table: Table) -> Table:
            # A lobby's old button must not concede the match that has started since.
            (lobby.require_lobby if lobby_only else lobby.require_live)(table)
            if has_left(table, person):
                raise Refused("You have already left this table.")
            seat = lobby.require_seat(table, person)
            table = play.leave(table, seat)
            # At once, or leaving and coming back would wind the clock up again.
            return play.stand_in(table, self._rng) if table.turn == seat and table.attending else table

        table = await self._tables.change(number, request.caller.place.platform, change)
        if table.ending is Ending.CONCEDED:
            return Reply(notice=w("You have conceded the match."))
        if table.match and not table.ending:
            return Reply(
                notice=w("You have left. The computer plays your cards, and the match counts as lost.")
            )
        left = w("You have left the table.")
        return Reply(toast=left) if lobby_only else Reply(notice=left)

    async def _end_command(self, request: Request) -> Reply:
        if not request.caller.moderator or request.caller.place.private:
            return await self._agree(request, (await table_of_caller(self._db, self._tables, request)).id)
        tables = await tables_here(self._db, self._tables, request)
        if not tables:
            raise Refused("There is no table in this chat.")
        if len(tables) > 1:
            return Reply(page=_which_table(request.w, tables))
        return Reply(notice=await self._moderate(request, tables[0].id))

    async def _end_button(self, request: Request) -> Reply:
        if request.word(1) == "agree":
            return await self._agree(request, request.number(0))
        return Reply(page=Screen(lines(await self._moderate(request, request.number(0)))))

    async def _agree(self, request: Request, number: int) -> Reply:
        person, w = request.caller.person.id, request.w

        def change(table: Table) -> Table:
            lobby.require_live(table)
            if has_left(table, person):
                raise Refused("You have already left this table.")
            seat = lobby.require_seat(table, person)
            if table.phase is Phase.LOBBY:
                lobby.require_host(table, person)
            return play.agree_to_end(table, seat)

        table = await self._tables.change(number, request.caller.place.platform, change)
        if table.ending:
            return Reply(notice=w("Table {number} is closed.", number=number))
        return Reply(notice=w("The table ends with no result if everyone agrees before you play again."))

    async def _moderate(self, request: Request, number: int) -> str:
        def change(table: Table) -> Table:
            if not request.caller.moderator or table.community != request.community.id:
                raise Refused("Only a moderator can end other people's table.")
            lobby.require_live(table)
            return play.end_as_moderator(table, request.caller.person.id)

        table = await self._tables.change(number, request.caller.place.platform, change)
        if table.ending is Ending.CONCEDED:
            return request.w(
                "Table {number} is closed. You had a seat there, so it counts as leaving.", number=number
            )
        return request.w("Table {number} is closed.", number=number)


def _which_table(w: Words, tables: list[Table]) -> Screen:
    listed = (
        w.rich(
            "*Table {number}* · {mode} · {names}",
            number=table.id,
            mode=w(MODE_NAMES[table.options.mode]),
            names=", ".join(seat_name(w, table, n) for n, seat in enumerate(table.seats) if seat),
        )
        for table in tables
    )
    buttons = [
        Button(w("End table {number}", number=table.id), button_id(Verb.END, table.id, "moderate"), Tone.RED)
        for table in tables
    ]
    rows = tuple(tuple(buttons[start : start + 2]) for start in range(0, len(buttons), 2))
    return Screen(lines(w("Which table should end?"), *listed), buttons=rows)
