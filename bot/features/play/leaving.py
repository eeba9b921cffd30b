"""The commands and buttons that leave a table or end it."""

from bot.features.play import table_pages
from bot.features.play.table_pages import Purpose
from bot.features.play.which_table import ask_which, tables_of_caller
from bot.language.text import lines
from bot.language.words import Refused
from bot.ledger.store import chips
from bot.model.people import PersonId
from bot.model.progress import Ending, Phase
from bot.model.table import Table
from bot.routing.request import Request
from bot.routing.services import Services
from bot.tables import lobby, play
from bot.tables.viewing import table_view
from bot.ui.buttons import Verb, button_id
from bot.ui.reply import Notice, PageReply, Reply, Toast
from bot.ui.screen import Screen


class Leaving:
    def __init__(self, services: Services) -> None:
        self._db, self._tables, self._rng = services.db, services.tables, services.rng
        self._features = services.features

    async def leave_command(self, request: Request) -> Reply:
        try:
            table, *others = theirs = await tables_of_caller(self._tables, request, Purpose.LEAVE)
        except Refused:
            if reply := await self._features.stop_waiting(request):
                return reply
            raise
        if others:
            return ask_which(request, Purpose.LEAVE, theirs)
        await self._tables.rules_at(table).check_press(table, Verb.QUIT)
        warning = await self._warning(request, table, button_id(Verb.QUIT, table.id, "sure"))
        return warning or await self._leave(request, table.id)

    async def leave_lobby(self, request: Request) -> Reply:
        return await self._leave(request, request.number(0), lobby_only=True)

    async def quit_button(self, request: Request) -> Reply:
        table, answer = await self._tables.get(request.number(0)), request.arguments[1:]
        lobby.require_seat(table, request.who)
        if answer == ("stay",):
            return _in_place(request.w("You keep your seat."))
        sure = button_id(Verb.QUIT, table.id, "sure")
        warning = None if answer == ("sure",) else await self._warning(request, table, sure)
        return warning or _in_place((await self._leave(request, table.id)).text)

    async def _warning(self, request: Request, table: Table, sure: str) -> PageReply | None:
        """The page that asks before the caller loses a stake; None if they have none to lose."""
        staying = table.seat_of(request.who) is not None and not table.has_left(request.who)
        stake = await chips.stake_at(self._db, table.id) if staying else 0
        return PageReply(table_pages.stake_warning(request.w, table.id, stake, sure)) if stake else None

    async def _leave(self, request: Request, number: int, *, lobby_only: bool = False) -> Toast | Notice:
        person, w = request.who, request.w

        def change(table: Table) -> Table:
            # A lobby's old button must not concede the match that has started since.
            (lobby.require_lobby if lobby_only else lobby.require_live)(table)
            return self._stand_in(play.leave(table, _seat_still_held(table, person)))

        table = await self._tables.change(number, change)
        if table.ending is Ending.CONCEDED and table.kind.counts:
            return Notice(w("You have conceded the match."))
        if table.match and not table.ending:
            return Notice(w("You have left. The computer plays your cards, and the match counts as lost."))
        return (Toast if lobby_only else Notice)(w("You have left the table."))

    def _stand_in(self, table: Table) -> Table:
        """Play a leaver's turn at once, or leaving and coming back would wind the clock up again."""
        leaver_in_turn = table.turn is not None and table.taken[table.turn].has_left
        return play.stand_in(table, self._rng) if leaver_in_turn and table.attending else table

    async def end_command(self, request: Request) -> Reply:
        if request.caller.moderator and not request.place.private:
            here = [t for t in await self._tables.live_in(request.community.id) if request.place in t.places]
            if len(here) != 1:
                return await self._list(request, 0)
            await self._tables.rules_at(here[0]).check_press(here[0], Verb.END)
            return await self._moderator_warning(request, here[0]) or await self._moderate(
                request, here[0].id
            )
        table, *others = theirs = await tables_of_caller(self._tables, request, Purpose.AGREE)
        if others:
            return ask_which(request, Purpose.AGREE, theirs)
        await self._tables.rules_at(table).check_press(table, Verb.END)
        return await self._agree(request, table.id)

    async def more_tables(self, request: Request) -> Reply:
        page, purpose = request.number(0), request.choice(1, Purpose)
        if purpose is Purpose.MODERATE:
            return await self._list(request, page)
        return ask_which(request, purpose, await tables_of_caller(self._tables, request, purpose), page)

    async def _list(self, request: Request, page: int) -> Reply:
        """Offer a moderator every table of the community, this chat's first."""
        if not request.caller.moderator:
            raise Refused("Only a moderator can end other people's table.")
        tables = sorted(
            await self._tables.live_in(request.community.id), key=lambda t: request.place not in t.places
        )
        if not tables:
            raise Refused("There is no table in this chat.")
        views = [table_view(table, request.place) for table in tables]
        return PageReply(table_pages.which_table(request.w, Purpose.MODERATE, views, page))

    async def end_button(self, request: Request) -> Reply:
        if request.word(1) == "agree":
            return await self._agree(request, request.number(0))
        table = await self._tables.get(request.number(0))
        warning = None if request.word(1) == "sure" else await self._moderator_warning(request, table)
        return warning or _in_place((await self._moderate(request, table.id)).text)

    async def _agree(self, request: Request, number: int) -> Reply:
        person, w = request.who, request.w
        if (table := await self._tables.get(number)).kind.against_bank:  # the bank never calls a match off
            warning = await self._warning(request, table, button_id(Verb.QUIT, number, "sure"))
            return warning or await self._leave(request, number)

        def change(table: Table) -> Table:
            lobby.require_live(table)
            seat = _seat_still_held(table, person)
            if table.phase is Phase.LOBBY:
                lobby.require_host(table, person, request.place)
            return play.agree_to_end(table, seat)

        table = await self._tables.change(number, change)
        if table.ending:
            return Notice(w("Table {number} is closed.", number=number))
        return Notice(w("The table ends with no result if everyone agrees before you play again."))

    async def _moderator_warning(self, request: Request, table: Table) -> PageReply | None:
        harmless = (Ending.MODERATOR,) if table.kind.against_bank else (Ending.AGREED, Ending.MODERATOR)
        if table.ending or _moderated(request, table).ending in harmless:
            return None
        return await self._warning(request, table, button_id(Verb.END, table.id, "sure"))

    async def _moderate(self, request: Request, number: int) -> Notice:
        table = await self._tables.get(number)
        if request.caller.moderator and table.seat_of(request.who) is None:
            players = (seat.person for seat in table.taken if seat.person)
            await self._features.require_impartial(self._db, request.who, players)

        def change(table: Table) -> Table:
            return self._stand_in(_moderated(request, table))

        table, w = await self._tables.change(number, change), request.w
        if table.ending is None and table.has_left(request.who):
            return Notice(w("You have a seat at table {number}, so you only left it.", number=number))
        if table.ending is None:
            return Notice(
                w(
                    "Table {number} goes on in its other chats. The players from here have left it.",
                    number=number,
                )
            )
        if table.ending is Ending.CONCEDED and table.seat_of(request.who) is not None:
            return Notice(
                w("Table {number} is closed. You had a seat there, so it counts as leaving.", number=number)
            )
        return Notice(w("Table {number} is closed.", number=number))


def _moderated(request: Request, table: Table) -> Table:
    """The table after a moderator's `end`, which reaches only their own community's people.

    In a match where they have a seat it costs them the match, and never takes out anyone else.
    """
    own = [place for place in table.places if place.same_community(request.place)]
    if not request.caller.moderator or not own:
        raise Refused("Only a moderator can end other people's table.")
    lobby.require_live(table)
    has_outsiders = any(seat.place and seat.place not in own and not seat.has_left for seat in table.taken)
    # With nobody playing, conceding would return the stakes before the others could come back.
    if table.match and table.seat_of(request.who) is not None and (has_outsiders or not table.attending):
        return play.leave(table, _seat_still_held(table, request.who))
    if has_outsiders:
        return play.take_out(table, own, Ending.MODERATOR)
    return play.end_as_moderator(table, request.who)


def _seat_still_held(table: Table, person: PersonId) -> int:
    if table.has_left(person):
        raise Refused("You have already left this table.")
    return lobby.require_seat(table, person)


def _in_place(words: str) -> PageReply:
    return PageReply(Screen(lines(words)))
