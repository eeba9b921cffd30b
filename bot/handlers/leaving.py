"""The commands and buttons that leave a table or end it."""

from random import Random

from bot.handlers.finding import table_of_caller
from bot.handlers.request import Handler, Request
from bot.language.text import lines
from bot.language.words import Refused, Words
from bot.model.names import MODE_NAMES, seat_name
from bot.model.progress import Ending, Phase
from bot.model.table import Table
from bot.model.views import TableView
from bot.tables import lobby, play
from bot.tables.tables import Tables
from bot.tables.viewing import table_view
from bot.ui.buttons import Verb, button_id
from bot.ui.reply import Notice, PageReply, Reply, Toast
from bot.ui.screen import Button, Screen, Tone, in_rows


class Leaving:
    def __init__(self, tables: Tables, rng: Random) -> None:
        self._tables, self._rng = tables, rng
        self.commands: dict[str, Handler] = {"leave": self._leave_command, "end": self._end_command}
        self.buttons: dict[Verb, Handler] = {
            Verb.LEAVE: lambda request: self._leave(request, request.number(0), lobby_only=True),
            Verb.END: self._end_button,
        }

    async def _leave_command(self, request: Request) -> Reply:
        return await self._leave(request, (await table_of_caller(self._tables, request)).id, lobby_only=False)

    async def _leave(self, request: Request, number: int, *, lobby_only: bool) -> Reply:
        person, w = request.who, request.w

        def change(table: Table) -> Table:
            # A lobby's old button must not concede the match that has started since.
            (lobby.require_lobby if lobby_only else lobby.require_live)(table)
            if table.has_left(person):
                raise Refused("You have already left this table.")
            seat = lobby.require_seat(table, person)
            table = play.leave(table, seat)
            # At once, or leaving and coming back would wind the clock up again.
            return play.stand_in(table, self._rng) if table.turn == seat and table.attending else table

        table = await self._tables.change(number, change)
        if table.ending is Ending.CONCEDED:
            return Notice(w("You have conceded the match."))
        if table.match and not table.ending:
            return Notice(w("You have left. The computer plays your cards, and the match counts as lost."))
        left = w("You have left the table.")
        return Toast(left) if lobby_only else Notice(left)

    async def _end_command(self, request: Request) -> Reply:
        if not request.caller.moderator or request.place.private:
            return await self._agree(request, (await table_of_caller(self._tables, request)).id)
        tables = [t for t in await self._tables.live_in(request.community.id) if request.place in t.places]
        if not tables:
            raise Refused("There is no table in this chat.")
        if len(tables) > 1:
            return PageReply(_which_table(request.w, [table_view(t, request.place) for t in tables]))
        return Notice(await self._moderate(request, tables[0].id))

    async def _end_button(self, request: Request) -> Reply:
        if request.word(1) == "agree":
            return await self._agree(request, request.number(0))
        return PageReply(Screen(lines(await self._moderate(request, request.number(0)))))

    async def _agree(self, request: Request, number: int) -> Reply:
        person, w = request.who, request.w

        def change(table: Table) -> Table:
            lobby.require_live(table)
            if table.has_left(person):
                raise Refused("You have already left this table.")
            seat = lobby.require_seat(table, person)
            if table.phase is Phase.LOBBY:
                lobby.require_host(table, person)
            return play.agree_to_end(table, seat)

        table = await self._tables.change(number, change)
        if table.ending:
            return Notice(w("Table {number} is closed.", number=number))
        return Notice(w("The table ends with no result if everyone agrees before you play again."))

    async def _moderate(self, request: Request, number: int) -> str:
        def change(table: Table) -> Table:
            if not request.caller.moderator or not any(map(request.place.same_community, table.places)):
                raise Refused("Only a moderator can end other people's table.")
            lobby.require_live(table)
            return play.end_as_moderator(table, request.who)

        table = await self._tables.change(number, change)
        if table.ending is Ending.CONCEDED:
            return request.w(
                "Table {number} is closed. You had a seat there, so it counts as leaving.", number=number
            )
        return request.w("Table {number} is closed.", number=number)


def _which_table(w: Words, tables: list[TableView]) -> Screen:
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
    return Screen(lines(w("Which table should end?"), *listed), buttons=in_rows(buttons, 2))
