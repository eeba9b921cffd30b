"""How a table of the daily deal plays and looks."""

from dataclasses import replace

from bot.features.daily import result, wording
from bot.features.daily.days import Days
from bot.features.daily.field import DayField
from bot.features.daily.reminders import DailyReminders
from bot.features.daily.store import deals, rankings, tries
from bot.features.daily.store.rankings import Slice
from bot.fixed_deals import playing
from bot.fixed_deals.tables import hand_after_move
from bot.language.text import bold, join, lines, paragraphs
from bot.language.words import Refused, Words
from bot.model.kinds import Kind
from bot.model.progress import Ending, Phase
from bot.model.table import Table
from bot.model.views import TableView
from bot.routing.services import Services
from bot.store.database import Transaction
from bot.tables.kinds import KindRules
from bot.ui.buttons import ButtonVerb, Verb
from bot.ui.rows import filled_rows, without
from bot.ui.screen import Screen
from engine.actions import Action
from engine.view import View

DAILY = Kind("daily", counts=False, takes_room=False)


async def follow(tx: Transaction, before: Table | None, after: Table) -> None:
    """Store each move with the try."""
    if hand := hand_after_move(DAILY, before, after):
        if hand.over:
            await tries.finish(tx, after.id, playing.margin_of(hand))
        else:
            await tries.note_actions(tx, after.id, playing.written_actions(hand))


class DailyRules(KindRules):
    def __init__(self, services: Services, days: Days, reminders: DailyReminders) -> None:
        self._db, self._tables, self._days, self._reminders = services.db, services.tables, days, reminders

    async def computer_move(self, table: Table, view: View) -> Action | None:
        dealt = await deals.find(self._db, table.event or 0)
        return await self._days.expert_move(dealt, view) if dealt else None

    async def check_press(self, table: Table, verb: ButtonVerb) -> None:
        if verb == Verb.HINT:
            raise Refused("The daily deal has no hints.")
        if verb == Verb.QUIT and not table.ending:
            raise Refused("There is no need to leave the daily deal: it has no clock, and waits for you.")
        if (
            verb == Verb.EXPORT
            and (dealt := await deals.find(self._db, table.event or 0))
            and not dealt.closed
        ):
            raise Refused("Others may still play this deal, until 01:00 UTC.")

    async def decorate(self, w: Words, table: TableView, screen: Screen) -> Screen:
        day = table.event
        if day is None or table.seat is None:
            return screen
        title = bold("📅 " + wording.title(w, day))
        if table.ending is Ending.PLAYED:
            return await self._result(w, table.id, day, screen)
        if not table.taken[table.seat].name:  # forgotten, and their try with them
            return Screen(lines(title, w("This table has closed.")))
        if table.phase is Phase.OVER:
            text = lines(title, w("This table has closed. Your try is kept, and goes on from the same card."))
            return Screen(text, buttons=((wording.resume_button(w),),))
        if not await tries.counts(self._db, table.id):
            title = join(" · ", (title, w("off the board")))
        elif table.hand.tricks and day == self._days.today:
            title = ()
        return replace(screen, text=lines(title, screen.text), buttons=without(screen.buttons, Verb.HINT))

    async def _result(self, w: Words, number: int, day: int, screen: Screen) -> Screen:
        table, done = await self._tables.find(number), await tries.at_table(self._db, number)
        dealt, person = await deals.find(self._db, day), table and table.taken[playing.SEAT].person
        me = await tries.regular(self._db, person) if person else None
        if not (table and done and dealt and person and me):
            return replace(screen, buttons=())
        field = await DayField.of(self._db, dealt)
        ranking = await rankings.of_day(self._db, day, Slice(table.community, me.id, 0, 0))
        text = paragraphs(
            lines(bold("📅 " + wording.title(w, day)), result.score_lines(w, field, done, ranking)),
            result.sharing_lines(w, field, done, me.streak_to(day)),
        )
        first = (wording.ranking_button(w, table.community, day), wording.review_button(w, number))
        if day < self._days.today:
            last = [wording.play_button(w)]
        else:
            last = await self._reminders.button(w, person, number)
        return replace(screen, text=text, buttons=filled_rows(first, last))
