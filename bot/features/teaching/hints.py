"""The expert's move and a reason for it, for someone who plays against computers alone."""

from dataclasses import replace

from bot.features.teaching.reasons import REASONS
from bot.language.words import Refused, Words
from bot.model.names import SUIT_SIGNS, counts_buenas, suit_name, the_card
from bot.model.people import PersonId
from bot.model.table import Table
from bot.runtime.recall import Recall
from bot.runtime.thinking import NoAnswer, Thinker
from bot.screens.events import song_name
from bot.tables import lobby
from bot.tables.tables import Tables
from engine.actions import Action, Bid, Call, Song, Trumps
from engine.cards import Card
from engine.players.teaching import Hint
from engine.rules import Rules
from engine.view import View, view_of


class Hints:
    def __init__(self, tables: Tables, thinker: Thinker) -> None:
        self._tables, self._thinker = tables, thinker
        self._given: Recall[Hint] = Recall(most=256)

    async def give(self, w: Words, number: int, person: PersonId, step: int) -> str:
        table = await self._tables.get(number)
        view = _view_to_advise(table, person, step)
        try:
            hint = await self._given.of((number, step), lambda: self._thinker.hint(view))
        except NoAnswer:
            raise Refused("The expert is busy. Ask again in a moment.") from None

        def note(table: Table) -> Table:
            # The table may have moved on during the search, and a hint that is not given costs nothing.
            _view_to_advise(table, person, step)
            return replace(table, hinted=True)

        await self._tables.change(number, note)
        return in_words(w, view.rules, hint, first=not table.hinted)


def in_words(w: Words, rules: Rules, hint: Hint, *, first: bool) -> str:
    reason = w(REASONS[hint.reason]) if hint.reason else w("It is what the expert would do.")
    said = f"💡 {_advice(w, rules, hint.action)} {reason}"
    return said + "\n" + w("With a hint, this match earns no points.") if first else said


def _advice(w: Words, rules: Rules, action: Action) -> str:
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
    if not table.against_computers:
        raise Refused("Hints are only for matches against computers alone.")
    if table.match is None or table.turn != seat:
        raise Refused("Ask for a hint when it is your turn.")
    if table.step != step:
        raise Refused("Play has moved on since that screen. Ask again.")
    return view_of(table.match.hand, seat)
