"""Try it again: the same deal from one decision on, against the expert, and the two results side by side."""

from dataclasses import replace

from bot.features.teaching.reviews.rounds import before_move
from bot.language.text import Text, bold, lines
from bot.language.words import Words
from bot.model.kinds import Kind
from bot.model.options import Options
from bot.model.progress import Ending, Phase
from bot.model.table import Seat, Table, TableSpec
from bot.model.views import TableView
from bot.screens.sums import own_sum_screen
from bot.screens.terms import signed
from bot.tables.kinds import KindRules
from bot.tables.tables import Tables
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Rows, Screen, Tone
from engine.players import Level
from engine.state import Hand
from engine.view import View, view_of

SECOND_TRY = Kind("second_try", counts=False, takes_room=False, single_hand=True)


def spec_for(first: Table, hand: Hand, move: int, seat: Seat) -> TableSpec:
    """The table at which `hand` goes on from just before that move. Its event is the first table."""
    rules = hand.rules
    return TableSpec(
        community=seat.community,
        options=Options(hand.mode, rules.players, tute=rules.tute, house=rules.house),
        seats=(*[None] * hand.moves[move].seat, seat),
        start=True,
        level=Level.EXPERT,
        resumed=before_move(hand, move),
        kind=SECOND_TRY,
        event=first.event if first.kind == SECOND_TRY else first.id,
    )


class SecondTryRules(KindRules):
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    async def decorate(self, w: Words, table: TableView, screen: Screen) -> Screen:
        if table.seat is None or table.ending is None:
            return screen
        first = await self._first_time(table)
        back = (
            Button(w("Review"), button_id(Verb.REVIEW, table.event, first[0]), Tone.BLUE) if first else None
        )
        buttons = ((back,),) if back else ()
        if table.ending is not Ending.PLAYED:
            return Screen(lines("🔁 " + w("This try is closed.")), buttons=buttons)
        return comparison(w, table, first[1] if first else None, buttons)

    async def _first_time(self, table: TableView) -> tuple[int, View] | None:
        """The number of the hand that is being tried again, and how it ended, unless its table is erased."""
        own, first = await self._tables.find(table.id), await self._tables.find(table.event or 0)
        if own and own.match and first and first.match:
            for number, hand in enumerate(first.match.hands, 1):
                if hand.deal == own.match.hand.deal:
                    return number, view_of(hand, table.seat)
        return None


def comparison(w: Words, table: TableView, first: View | None, buttons: Rows = ()) -> Screen:
    """The two outcomes, under the sum of a hand: no match was won or lost."""
    now = table.hand
    result = own_sum_screen(
        w, replace(table, phase=Phase.BETWEEN_HANDS, ending=None, winners=(), won_on_cards=None)
    )
    text = lines(
        bold("🔁 " + w("Your second try")),
        w.rich("The first time: {outcome}", outcome=_outcome(w, first)) if first else "",
        w.rich("This time: {outcome}", outcome=_outcome(w, now)),
    )
    return replace(result, text=text, buttons=buttons)


def _outcome(w: Words, view: View) -> Text:
    """A hand's outcome in words, such as "won, 71 – 59", with the reader's side first."""
    assert view.seat is not None
    ended, own = view.result, view.rules.side(view.seat)
    score = " – ".join(map(str, (*view.points[own:], *view.points[:own])))
    if ended is None:
        return w.rich("*broken off* at {score}", score=score)
    if ended.score:
        score = signed(ended.score[view.seat])
    if not ended.winners:
        return w.rich("*undecided*, {score}", score=score)
    if view.seat in ended.winners:
        return w.rich("*won*, {score}", score=score)
    return w.rich("*lost*, {score}", score=score)
