"""How the lesson's table plays and looks."""

from dataclasses import replace

from bot.features.teaching.guided.script import LEARNER, START, STEPS, next_move
from bot.language.text import bold, join, lines
from bot.language.words import Refused, Words
from bot.model.kinds import Kind
from bot.model.names import SUIT_SIGNS, card_sign
from bot.model.options import Options
from bot.model.progress import Ending, Wait
from bot.model.table import Seat, Table, TableSpec
from bot.model.views import TableView
from bot.screens.position import turn_line
from bot.screens.private import hand_screen
from bot.tables.kinds import KindRules
from bot.tables.play import view_in_turn
from bot.tables.tables import Tables
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone
from engine.actions import Action, Song
from engine.cards import Card
from engine.players import Level
from engine.view import View

LESSON = Kind("lesson", counts=False, takes_room=False, guided=True)

REAL_GAME = "real"  # the argument of the lesson's last button


def spec_for(seat: Seat) -> TableSpec:
    """It shows in no chat."""
    return TableSpec(
        community=seat.community,
        options=Options.usual(START.mode),
        seats=(seat,),
        start=True,
        level=Level.EASY,
        resumed=START,
        kind=LESSON,
    )


class LessonRules(KindRules):
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    async def computer_move(self, table: Table, view: View) -> Action | None:
        return next_move(view)[1]

    def check_move(self, table: Table, action: Action) -> None:
        """A move against the rules is left to the rules, which say why."""
        view = view_in_turn(table)
        number, due = next_move(view)
        if due is None or action == due or action not in view.legal:
            return
        if _worthless(view, action) and _worthless(view, due):
            raise Refused(
                "That would do as well, but this lesson goes on with {move}.", move=lambda w: _label(w, due)
            )
        raise Refused("{why} Tap {move}.", why=lambda w: w(STEPS[number].why), move=lambda w: _label(w, due))

    async def decorate(self, w: Words, table: TableView, screen: Screen) -> Screen:
        if table.seat is None:
            return screen
        if table.ending is None:
            return _step_screen(w, table)
        onward = await self._onward(w, table)
        if table.ending is not Ending.PLAYED:
            again = Button(w("Start again"), button_id(Verb.LESSON_HAND))
            return Screen(lines("🎓 " + w("The lesson is closed.")), buttons=((onward,), (again,)))
        own, other = table.hand.points
        text = lines(
            bold("🎓 " + w("You win, {own} to {other}!", own=own, other=other)),
            w("Your cards, your song and the last ten all count. That is Tute: you are ready to play."),
        )
        rules = Button(w("Rules"), button_id(Verb.TABLE_RULES, table.id))
        return replace(screen, text=text, buttons=((onward,), (rules,)))

    async def _onward(self, w: Words, table: TableView) -> Button:
        """To the game that they were about to play in this chat, if there is one."""
        lesson = await self._tables.find(table.id)
        seat = lesson.taken[LEARNER] if lesson else Seat()
        for other in await self._tables.live_with(seat.person) if seat.person else ():
            theirs = any(
                s.person == seat.person and s.place == seat.place and not s.has_left for s in other.taken
            )
            if theirs and other.kind.counts:
                label = w("Back to table {number}", number=other.id)
                return Button(label, button_id(Verb.HAND, other.id), Tone.GREEN)
        return Button(w("Play a real game"), button_id(Verb.LESSON_HAND, REAL_GAME), Tone.GREEN)


def _step_screen(w: Words, table: TableView) -> Screen:
    """A step's sentence stays while the computer answers, so that none has to be read in a hurry."""
    number, due = next_move(table.hand)
    step = STEPS[number]
    if due and table.wait is Wait.PERSON:
        table = replace(table, hands=(replace(table.hand, legal=(due,)),))
        prompt = join(" ", ("👉", w.rich(step.asks, move=_label(w, due))))
    else:
        prompt = turn_line(w, table)
    # As for a newcomer, whose cards show what they are worth.
    screen = hand_screen(w, replace(table, choices=replace(table.choices, matches=0)))
    title = bold(f"🎓 {number + 1}/{len(STEPS)} · {w(step.title)}")
    return replace(screen, text=lines(title, w.rich(step.says), prompt))


def _label(w: Words, move: Action) -> str:
    """As its button reads, and never split over two lines."""
    if isinstance(move, Song):
        label = w("Sing {points} {sign}", points=move.points, sign=SUIT_SIGNS[move.suit])
    else:
        assert isinstance(move, Card)
        label = card_sign(move)
    return label.replace(" ", "\N{NO-BREAK SPACE}")


def _worthless(view: View, move: Action) -> bool:
    return isinstance(move, Card) and move.suit is not view.trumps and not view.rules.points(move)
