"""The commands and buttons of a match in play."""

from random import Random

from bot.ask import Ask, Handler, unknown_button
from bot.buttons import Verb
from bot.people import PICTURE_PERMISSIONS
from bot.screen import Reply
from bot.screens.events import confirmation, song_warning
from bot.screens.reasons import permission_names
from bot.sending.sender import Sender
from bot.store.database import Database, StoreUnavailable, Transaction
from bot.tables import lobby, play
from bot.tables.finding import table_of_caller
from bot.tables.keeper import Keeper
from bot.tables.seating import require_one_seat
from bot.tables.table import Phase, Table
from bot.words import Refused
from engine.actions import Action, parse_action
from engine.cards import Card


class _WouldLoseSong(Exception):
    def __init__(self, table: Table, card: Card) -> None:
        self.table, self.card = table, card


class Playing:
    def __init__(self, db: Database, keeper: Keeper, sender: Sender, rng: Random) -> None:
        self._db, self._keeper, self._sender, self._rng = db, keeper, sender, rng
        self.commands: dict[str, Handler] = {"hand": self._hand_command}
        self.buttons: dict[Verb, Handler] = {
            Verb.HAND: lambda ask: self._hand(ask, ask.number(0)),
            Verb.PLAY: lambda ask: self._play(ask, sure=False),
            Verb.PLAY_ANYWAY: lambda ask: self._play(ask, sure=True),
            Verb.NEXT_HAND: self._next_hand,
        }

    async def _hand_command(self, ask: Ask) -> Reply:
        table = await table_of_caller(self._db, self._keeper, ask)
        self._sender.check_board(table.id)  # whoever types this may not have found its button
        return await self._hand(ask, table.id)

    async def _hand(self, ask: Ask, number: int) -> Reply:
        _, returned = await self._attend(ask, number)
        notice = "" if await self._unpaused(ask, number) else self._paused(ask).reason(ask.w)
        return Reply(
            notice=notice, toast=ask.w("Welcome back: the seat is yours again.") * returned, hand=number
        )

    async def _attend(self, ask: Ask, number: int) -> tuple[Table, bool]:
        """Any press shows that its player is there. Also returns whether they had been gone."""
        person, platform = ask.caller.person.id, ask.caller.place.platform
        table = await self._keeper.get(number, platform)
        seat = table.seats[lobby.require_seat(table, person)]
        if seat is None or not seat.gone or table.phase is Phase.OVER:
            return table, False

        async def check(tx: Transaction, table: Table) -> None:
            await require_one_seat(tx, table, person)

        def come_back(table: Table) -> Table:
            return play.come_back(table, lobby.require_seat(table, person))

        return await self._keeper.change(number, platform, come_back, check), True

    async def _unpaused(self, ask: Ask, number: int) -> bool:
        table = await self._keeper.get(number, ask.caller.place.platform)
        if not table.paused or table.phase is Phase.OVER:
            return True
        return not set(ask.caller.missing) - PICTURE_PERMISSIONS and await self._sender.try_to_resume(table)

    def _paused(self, ask: Ask) -> Refused:
        if ask.caller.missing:
            names = permission_names(ask.w, ask.caller.missing)
            return Refused(
                "This table is paused until a moderator gives me: {permissions}.", permissions=names
            )
        return Refused(
            "This table is paused: I may not write in its chat. It goes on once a moderator lets me."
        )

    async def _play(self, ask: Ask, *, sure: bool) -> Reply:
        number, seat, step, person = ask.number(0), ask.number(1), ask.number(2), ask.caller.person.id
        table = await self._keeper.get(number, ask.caller.place.platform)
        if table.seat_of(person) != seat:
            raise Refused("That button belongs to another player's hand.")
        action = _action(ask, table)
        table, returned = await self._attend(ask, number)
        if returned:  # their screen said that any card would do
            self._sender.redraw(table, person)
            return Reply(notice=ask.w("Welcome back: the seat is yours again."), hand=number)
        if not await self._unpaused(ask, number):
            raise self._paused(ask)

        def change(table: Table) -> Table:
            if table.step != step or table.phase is Phase.OVER:
                self._sender.redraw(table, person)
            _require_turn(table, seat, step)
            after = play.play_own(play.come_back(table, seat), seat, action)
            if isinstance(action, Card) and not sure and play.would_lose_song(table, action):
                raise _WouldLoseSong(table, action)
            return after

        try:
            table = await self._keeper.change(number, ask.caller.place.platform, change)
        except _WouldLoseSong as doubt:
            self._sender.ask_first(doubt.table, person, doubt.card)
            return Reply(toast=song_warning(ask.w, play.view_in_turn(doubt.table), doubt.card), hand=number)
        except StoreUnavailable:
            self._sender.not_saved(number, person)
            raise
        return Reply(toast=confirmation(ask.w, table, seat), hand=number)

    async def _next_hand(self, ask: Ask) -> Reply:
        number = ask.number(0)
        await self._attend(ask, number)
        if not await self._unpaused(ask, number):
            raise self._paused(ask)

        def change(table: Table) -> Table:
            lobby.require_live(table)
            if table.phase is not Phase.BETWEEN_HANDS or table.hand_number != ask.number(1):
                self._sender.redraw(table, ask.caller.person.id)
                raise Refused("The next hand has already been dealt.")
            return play.deal_next(table, self._rng)

        await self._keeper.change(number, ask.caller.place.platform, change)
        return Reply(hand=number)


def _action(ask: Ask, table: Table) -> Action:
    if ask.word(3).startswith("_"):
        raise Refused("You have already played that card.")
    if table.match is None:
        raise unknown_button()
    try:
        return parse_action(ask.word(3), table.match.hand.trumps)
    except ValueError:
        raise unknown_button() from None


def _require_turn(table: Table, seat: int, step: int) -> None:
    lobby.require_live(table)
    if table.turn is None:
        raise Refused("This hand is over.")
    if table.turn != seat:
        name = table.taken[table.turn].name
        raise Refused("It's not your turn: {name} is to play.", name=lambda w: name or w("Someone"))
    if table.step != step:
        raise Refused("That screen was out of date, so nothing was played. Look again, then choose.")
