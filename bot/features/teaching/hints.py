"""The expert's move and a reason for it, for someone who plays against computers alone."""

from dataclasses import replace

from async_lru import alru_cache
from cachetools import LRUCache

from bot.language.words import Refused, Words
from bot.model.names import SUIT_SIGNS, counts_buenas, suit_name, the_card
from bot.model.people import PersonId
from bot.model.table import Table
from bot.routing.request import Request
from bot.routing.services import Services
from bot.runtime.thinking import NoAnswer
from bot.screens.events import song_name
from bot.screens.reasons import REASONS
from bot.tables import lobby
from bot.ui.reply import HandReply, Notice, Reply
from engine.actions import Action, Bid, Call, Song, Trumps
from engine.cards import Card
from engine.players.teaching import Hint
from engine.rules import Rules
from engine.view import View, view_of

_REMEMBERED = 256  # tables


class Hints:
    def __init__(self, services: Services) -> None:
        self._tables, self._thinker = services.tables, services.thinker
        self._advice = alru_cache(_REMEMBERED)(self._find)  # so that asking twice gives one answer
        self._warned: LRUCache[int, bool] = LRUCache(_REMEMBERED)

    async def give(self, request: Request) -> Reply:
        """Give a hint. A match's first takes two taps, and the first tap says what it costs."""
        w, number, step = request.w, request.number(0), request.number(1)
        table = await self._tables.get(number)
        view = _view_to_advise(table, request.who, step)
        if not table.hinted and number not in self._warned:
            self._warned[number] = True
            price = w("With a hint, this match earns no XP and opens no room. Tap Hint again to get one.")
            return HandReply(number, Notice("💡 " + price))
        try:
            hint = await self._advice(view)
        except NoAnswer:
            raise Refused("The expert is busy. Ask again in a moment.") from None

        def note(table: Table) -> Table:
            # The table may have moved on during the search, and a hint that is not given costs nothing.
            _view_to_advise(table, request.who, step)
            return replace(table, hinted=True)

        await self._tables.change(number, note)
        return HandReply(number, Notice(in_words(w, view.rules, hint)))

    async def _find(self, view: View) -> Hint:
        return await self._thinker.hint(view)


def in_words(w: Words, rules: Rules, hint: Hint) -> str:
    reason = w(REASONS[hint.reason]) if hint.reason else w("It is what the expert would do.")
    return f"💡 {_move_to_make(w, rules, hint.action)} {reason}"


def _move_to_make(w: Words, rules: Rules, action: Action) -> str:
    match action:
        case Card():
            return w("Play {card}.", card=f"{the_card(w, action)} {SUIT_SIGNS[action.suit]}")
        case Song():
            return w("Sing {song}.", song=song_name(w, action))
        case Bid(points):
            return w("Bid {n}.", n=points)
        case Trumps(suit):
            return w("Name {suit} as trumps.", suit=f"{suit_name(w, suit)} {SUIT_SIGNS[suit]}")
        case Call.TUTE:
            return w("Call Tute!")
        case Call.PASS:
            return w("Pass.")
    return w("Swap your 7 for the pinta.") if counts_buenas(rules) else w("Take the face-up card.")


def _view_to_advise(table: Table, person: PersonId, step: int) -> View:
    seat = lobby.require_seat(table, person)
    lobby.require_live(table)
    if not (table.against_computers and table.kind.has_hints):
        raise Refused("Hints are only for matches against computers alone.")
    if table.match is None or table.turn != seat:
        raise Refused("Ask for a hint when it is your turn.")
    if table.step != step:
        raise Refused("Play has moved on since that screen. Ask again.")
    return view_of(table.match.hand, seat)
