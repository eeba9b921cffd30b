"""How a table of the daily deal plays and looks."""

from dataclasses import replace

from bot.features.daily import result, trial, wording
from bot.features.daily.days import Days
from bot.features.daily.field import DayField
from bot.features.daily.store import deals, rankings, tries
from bot.features.daily.store.deals import DayDeal
from bot.features.daily.store.rankings import Slice
from bot.language.text import bold, lines, paragraphs
from bot.language.words import Refused, Words
from bot.model.kinds import Kind
from bot.model.options import Options
from bot.model.progress import Ending, Phase
from bot.model.table import Seat, Table, TableSpec
from bot.model.views import TableView
from bot.store.database import Database, Transaction
from bot.tables.kinds import KindRules
from bot.tables.tables import Tables
from bot.ui.buttons import ButtonVerb, Verb
from bot.ui.rows import filled_rows, verb_of, without
from bot.ui.screen import Screen, Tone
from engine.actions import Action
from engine.players import Level
from engine.record import replay, to_record
from engine.state import Hand
from engine.view import View

DAILY = Kind("daily", counts=False, takes_room=False)


def spec_for(dealt: DayDeal, seat: Seat, actions: str) -> TableSpec:
    return TableSpec(
        community=seat.community,
        options=Options(dealt.deal.mode, 2, tute=dealt.deal.rules.tute),
        seats=(seat,),
        start=True,
        level=Level.EXPERT,
        resumed=replay(to_record(Hand.start(dealt.deal)) | {"actions": actions.split()}),
        kind=DAILY,
        event=dealt.day,
    )


async def follow(tx: Transaction, before: Table | None, after: Table) -> None:
    """The try keeps up with each move, so that no way of ending its table gives a fresh start."""
    if after.kind != DAILY or after.match is None or before is None or before.step == after.step:
        return
    hand = after.match.hand
    if hand.over:
        await tries.finish(tx, after.id, trial.margin_of(hand))
    else:
        await tries.note_actions(tx, after.id, " ".join(str(move.action) for move in hand.moves))


class DailyRules(KindRules):
    def __init__(self, db: Database, tables: Tables, days: Days) -> None:
        self._db, self._tables, self._days = db, tables, days

    async def computer_move(self, table: Table, view: View) -> Action | None:
        dealt = await deals.find(self._db, table.event or 0)
        return await self._days.opponent.answer(dealt, view) if dealt else None

    async def check_press(self, table: Table, verb: ButtonVerb) -> None:
        if verb == Verb.HINT:
            raise Refused("The daily deal has no hints.")
        if verb == Verb.QUIT and not table.ending:
            raise Refused("There is no need to leave the daily deal: it has no clock, and waits for you.")
        if verb == Verb.EXPORT and self._days.today <= (table.event or 0):
            raise Refused("Others are still playing this deal. You can export it after midnight UTC.")

    async def decorate(self, w: Words, table: TableView, screen: Screen) -> Screen:
        whole, day = await self._tables.find(table.id), table.event
        if whole is None or day is None or table.seat is None:
            return screen
        title, ranking = bold("📅 " + wording.title(w, day)), wording.ranking_button(w, whole.community, day)
        if table.ending is Ending.PLAYED:
            return await self._result(w, whole, day, screen)
        if not table.taken[table.seat].name:  # forgotten, and their try with them
            return Screen(lines(title, w("This table has closed.")))
        if table.phase is Phase.OVER:
            text = lines(title, w("This table has closed. Your try is kept, and goes on from the same card."))
            return Screen(text, buttons=((wording.play_button(w, resume=True),),))
        newer = replace(wording.play_button(w), tone=Tone.PLAIN)  # in a hand, green is for songs
        last = (ranking,) if day >= self._days.today else (ranking, newer)
        text = lines(title, screen.text) if not table.hand.tricks else screen.text
        return replace(screen, text=text, buttons=(*without(screen.buttons, Verb.HINT), last))

    async def _result(self, w: Words, table: Table, day: int, screen: Screen) -> Screen:
        done, dealt = await tries.at_table(self._db, table.id), await deals.find(self._db, day)
        person = table.taken[trial.SEAT].person
        me = await tries.regular(self._db, person) if person else None
        if done is None or dealt is None or me is None:
            return replace(screen, buttons=())
        field = await DayField.of(self._db, dealt)
        ranking = await rankings.of_day(self._db, day, Slice(table.community, me.id, 0, 0))
        text = paragraphs(
            lines(bold("📅 " + wording.title(w, day)), result.score_lines(w, field, done, ranking)),
            result.sharing_lines(w, field, done, me.streak_to(day)),
        )
        first = (wording.ranking_button(w, table.community, day), wording.review_button(w, table.id))
        last = [button for row in screen.buttons for button in row if verb_of(button) == Verb.EXPORT]
        last += [wording.play_button(w)] if day < self._days.today else []
        return replace(screen, text=text, buttons=filled_rows(first, last))
