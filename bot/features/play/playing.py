"""The commands and buttons of a match in play."""

from bot.features.play.table_pages import Purpose
from bot.features.play.which_table import ask_which, tables_of_caller
from bot.language.words import Refused
from bot.model.choosing import Choosing
from bot.model.names import permission_names, the_card
from bot.model.people import PICTURE_PERMISSIONS, PersonId
from bot.model.phrases import PHRASES, Phrase
from bot.model.progress import Phase
from bot.model.table import Table
from bot.routing.choices import change_choices, news_of_reminders
from bot.routing.limits import require_one_seat
from bot.routing.request import Request
from bot.routing.services import Services
from bot.screens.events import confirmation, song_warning
from bot.store.database import StoreUnavailable, Transaction
from bot.tables import lobby, play
from bot.tables.viewing import table_view
from bot.ui.buttons import unknown_button
from bot.ui.reply import HandReply, Notice, Reply, Toast
from engine.actions import Action, parse_action
from engine.cards import Card


class _WouldLoseSong(Exception):
    def __init__(self, table: Table, card: Card) -> None:
        self.table, self.card = table, card


class Playing:
    def __init__(self, services: Services) -> None:
        self._tables, self._sender, self._rng = services.tables, services.sender, services.rng
        self._services, self._db, self._seats = services, services.db, services.seats

    async def hand_command(self, request: Request) -> Reply:
        table, *others = theirs = await tables_of_caller(self._tables, request, Purpose.HAND)
        if others:
            return ask_which(request, Purpose.HAND, theirs)
        self._sender.recheck(table.id)  # whoever types this may not have found its button
        return await self._hand(request, table.id)

    async def hand_button(self, request: Request) -> Reply:
        return await self._hand(request, request.number(0))

    async def _hand(self, request: Request, number: int) -> Reply:
        moved = request.place.private and await self._move_here(request, number)
        table, returned = await self._attend(request, number)
        if not await self._unpaused(request, number):
            return HandReply(number, Notice((await self._paused(request, number)).reason(request.w)))
        if moved:
            return HandReply(
                number, Notice(request.w("I can't write in your table's chat, so you now play from here."))
            )
        if table.slow and (news := await news_of_reminders(self._db, request.w, request.who)):
            return HandReply(number, Notice(news))
        return HandReply(number, Toast(request.w("Welcome back: the seat is yours again.") * returned))

    async def _move_here(self, request: Request, number: int) -> bool:
        """Move the caller's seat to their private chat, if the table can't show in the chat that it has."""
        if not _cut_off(await self._tables.get(number), request.who):
            return False
        here = await self._seats.seat(request.caller.person, request.place, request.public_w.language)

        def move(table: Table) -> Table:
            cut_off = _cut_off(table, request.who)
            return play.move_seat(table, lobby.require_seat(table, request.who), here) if cut_off else table

        await self._tables.change(number, move)
        return True

    async def _attend(self, request: Request, number: int) -> tuple[Table, bool]:
        """Give the caller their seat back if they were gone. Returns the table, and whether they were."""
        person = request.who
        table = await self._tables.get(number)
        seat = table.seats[lobby.require_seat(table, person)]
        if seat is None or not seat.gone or table.phase is Phase.OVER:
            return table, False

        async def check(tx: Transaction, table: Table) -> None:
            await require_one_seat(tx, table, person)

        def come_back(table: Table) -> Table:
            return play.come_back(table, lobby.require_seat(table, person))

        return await self._tables.change(number, come_back, check), True

    async def _unpaused(self, request: Request, number: int) -> bool:
        table = await self._tables.get(number)
        if not table.paused or table.phase is Phase.OVER:
            return True
        if not set(request.caller.missing) - PICTURE_PERMISSIONS:
            await self._sender.try_to_resume(number)
        return not (await self._tables.get(number)).paused

    async def _paused(self, request: Request, number: int) -> Refused:
        table = await self._tables.get(number)
        if _cut_off(table, request.who):
            return Refused(
                "I can't write in your table's chat. Ask for your hand in a private chat, and play there."
            )
        if len(table.places) > 1:
            return Refused("This table is waiting for a player in another chat, whom I can't reach now.")
        if request.caller.missing:
            names = permission_names(request.w, request.caller.missing)
            return Refused(
                "This table is paused until a moderator gives me: {permissions}.", permissions=names
            )
        return Refused(
            "This table is paused: I may not write in its chat. It goes on once a moderator lets me."
        )

    async def play(self, request: Request, *, sure: bool) -> Reply:
        number, seat, step, person = (
            request.number(0),
            request.number(1),
            request.number(2),
            request.who,
        )
        table = await self._tables.get(number)
        if table.seat_of(person) != seat:
            raise Refused("That button belongs to another player's hand.")
        action = _action(request, table)
        table, returned = await self._attend(request, number)
        if returned:  # their screen said that any card would do
            self._sender.redraw(number, person)
            return HandReply(number, Notice(request.w("Welcome back: the seat is yours again.")))
        if isinstance(action, Card) and _may_choose_ahead(table, seat, step):
            return await self._choose_ahead(request, action)
        if not await self._unpaused(request, number):
            raise await self._paused(request, number)

        def change(table: Table) -> Table:
            if table.step != step or table.phase is Phase.OVER:
                self._sender.redraw(number, person)
            _require_turn(table, person, step)
            self._tables.rules_at(table).check_move(table, action)
            after = play.play_own(play.come_back(table, seat), seat, action)
            if isinstance(action, Card) and not sure and play.would_lose_song(table, action):
                raise _WouldLoseSong(table, action)
            return after

        try:
            table = await self._tables.change(number, change)
        except _WouldLoseSong as doubt:
            self._sender.show_choosing(number, person, step, Choosing(doubted=doubt.card))
            return HandReply(
                number, Toast(song_warning(request.w, play.view_in_turn(doubt.table), doubt.card))
            )
        except StoreUnavailable:
            self._sender.restart_clock(number, person)
            raise
        if isinstance(action, Card) and play.asks_name(table, table.taken[seat]):
            # Playing on is an answer too: the alias stays, and they are not asked again.
            await change_choices(self._services, person, request.caller.person.name, use_name=False)
        return HandReply(number, Toast(confirmation(request.w, table_view(table, person))))

    async def _choose_ahead(self, request: Request, card: Card) -> Reply:
        number, seat, step, w = request.number(0), request.number(1), request.number(2), request.w

        def change(table: Table) -> Table:
            if not _may_choose_ahead(table, seat, step):
                raise Refused("That screen was out of date, so nothing was played. Look again, then choose.")
            return play.choose_ahead(table, seat, card)

        table = await self._tables.change(number, change, quiet=True)
        if table.taken[seat].next_card is None:
            return HandReply(number, Toast(w("No card is chosen ahead now.")))
        told = w(
            "It's not your turn yet. When it is, I play {card} if I may. Tap it again to take it back.",
            card=the_card(w, card),
        )
        return HandReply(number, Notice(told))

    async def say(self, request: Request) -> Reply:
        """Open the phrases on the hand or, given one, say it."""
        table = await self._tables.get(request.number(0))
        if not request.arguments[1:]:
            lobby.require_live(table)
            lobby.require_seat(table, request.who)
            self._sender.show_choosing(table.id, request.who, table.step, Choosing(phrases=True))
            return HandReply(table.id)
        phrase = request.choice(1, Phrase)
        self._sender.show_choosing(table.id, request.who, table.step, Choosing())
        await self._tables.change(
            request.number(0), lambda t: play.say(t, lobby.require_seat(t, request.who), phrase), quiet=True
        )
        return Toast(
            request.w("{phrase} The table sees it with the next move.", phrase=request.w(PHRASES[phrase]))
        )

    async def next_hand(self, request: Request) -> Reply:
        number = request.number(0)
        await self._attend(request, number)
        if not await self._unpaused(request, number):
            raise await self._paused(request, number)

        def change(table: Table) -> Table:
            lobby.require_live(table)
            if table.phase is not Phase.BETWEEN_HANDS or table.hand_number != request.number(1):
                self._sender.redraw(number, request.who)
                raise Refused("The next hand has already been dealt.")
            return play.deal_next(table, self._rng)

        await self._tables.change(number, change)
        return HandReply(number)


def _cut_off(table: Table, person: PersonId) -> bool:
    seat = next((seat for seat in table.taken if seat.person == person), None)
    if seat is None or seat.place is None or seat.place.private or table.ending or not table.match:
        return False
    display = table.display_in(seat.place)
    return len(table.places) > 1 and (display is None or display.paused)


def _may_choose_ahead(table: Table, seat: int, step: int) -> bool:
    """Whether a tap out of turn chooses a card. One on a screen older than their last move does not."""
    if table.match is None or not table.slow or table.turn in (None, seat):
        return False
    moves = table.match.hand.moves
    since = next((n for n, move in enumerate(reversed(moves)) if move.seat == seat), len(moves))
    return table.step - since <= step <= table.step


def _action(request: Request, table: Table) -> Action:
    if request.word(3).startswith("_"):
        raise Refused("You have already played that card.")
    if table.match is None:
        raise unknown_button()
    try:
        return parse_action(request.word(3), table.match.hand.trumps)
    except ValueError:
        raise unknown_button() from None


def _require_turn(table: Table, person: PersonId, step: int) -> None:
    lobby.require_live(table)
    if table.turn is None:
        raise Refused("This hand is over.")
    if table.turn != table.seat_of(person):
        name = table_view(table, person).taken[table.turn].name
        raise Refused("It's not your turn: {name} is to play.", name=lambda w: name or w("Someone"))
    if table.step != step:
        raise Refused("That screen was out of date, so nothing was played. Look again, then choose.")
