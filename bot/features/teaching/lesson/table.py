"""How the lesson's table plays."""

from dataclasses import replace

from bot.features.teaching import store
from bot.features.teaching.lesson import pages
from bot.features.teaching.lesson.objections import objection
from bot.features.teaching.lesson.scripts import LEARNER, script_for
from bot.language.words import Refused, Words
from bot.model.kinds import Kind
from bot.model.options import Options
from bot.model.progress import Ending
from bot.model.table import Seat, Table, TableSpec
from bot.model.views import TableView
from bot.store import people
from bot.store.database import Database, Transaction
from bot.tables.kinds import KindRules
from bot.tables.play import view_in_turn
from bot.tables.tables import Tables
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone
from engine.actions import Action
from engine.players import Level
from engine.view import View

LESSON = Kind("lesson", counts=False, takes_room=False, guided=True)

REAL_GAME = "real"  # the first argument of the lesson's last button


def spec_for(seat: Seat, game: Options) -> TableSpec:
    """The lesson that prepares for `game`. It shows in no chat."""
    start = script_for(game.mode).start
    return TableSpec(
        community=seat.community,
        options=replace(Options.usual(start.mode, start.players), hands=1),
        seats=(seat,),
        start=True,
        level=Level.EASY,
        resumed=start,
        kind=LESSON,
    )


async def note_taught(tx: Transaction, table: Table) -> None:
    if table.kind == LESSON and table.ending is Ending.PLAYED and (person := table.taken[LEARNER].person):
        await people.note_taught(tx, person)


class LessonRules(KindRules):
    def __init__(self, db: Database, tables: Tables) -> None:
        self._db, self._tables = db, tables

    async def computer_move(self, table: Table, view: View) -> Action | None:
        return script_for(view.mode).next_move(view)[1]

    def check_move(self, table: Table, action: Action) -> None:
        """Refuse any move but the script's. An illegal one is left to the rules, which say why."""
        view = view_in_turn(table)
        _, due = script_for(view.mode).next_move(view)
        if due is not None and action != due and action in view.legal:
            raise Refused(
                "{why} This lesson goes on with {move}.",
                why=lambda w: w(objection(view, action, due)),
                move=lambda w: pages.button_label(w, view, due),
            )

    async def decorate(self, w: Words, table: TableView, screen: Screen) -> Screen:
        if table.seat is None:
            return screen
        if table.ending is None:
            return pages.step_screen(w, table)
        game = await store.game_of_lesson(self._db, table.id) or table.options
        onward = await self._onward(w, table, game)
        if table.ending is not Ending.PLAYED:
            return pages.closed_page(w, game, onward)
        return pages.last_page(w, table, game, screen, onward)

    async def _onward(self, w: Words, table: TableView, game: Options) -> Button:
        """The way back to the learner's own table in this chat, or else to a new one."""
        lesson = await self._tables.find(table.id)
        seat = lesson.taken[LEARNER] if lesson else Seat()
        for other in await self._tables.live_with(seat.person) if seat.person else ():
            theirs = any(
                s.person == seat.person and s.place == seat.place and not s.has_left for s in other.taken
            )
            if theirs and other.kind.counts:
                label = w("Back to table {number}", number=other.id)
                return Button(label, button_id(Verb.HAND, other.id), Tone.GREEN)
        return Button(w("Play a real game"), button_id(Verb.LESSON_HAND, REAL_GAME, *game.words), Tone.GREEN)
