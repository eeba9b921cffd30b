"""What everyone sees of a hand in play. It is built from the spectator's view alone."""

from bot.language.text import Span, join, lines
from bot.language.words import Words
from bot.model.names import seat_name
from bot.model.table import Table
from bot.screens import position
from bot.screens.events import cheer
from bot.screens.lobby import heading
from bot.screens.plates import by_side
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone
from engine.view import View


def my_hand(w: Words, table: Table) -> Button:
    return Button("🃏 " + w("My hand"), button_id(Verb.HAND, table.id), Tone.BLUE)


def agree_button(w: Words, table: Table) -> Button:
    return Button(w("Agree to end"), button_id(Verb.END, table.id, "agree"))


def table_screen(w: Words, table: Table, view: View) -> Screen:
    row = [my_hand(w, table)]
    if proposal := end_proposal(w, table):
        row.append(agree_button(w, table))
    text = lines(
        heading(w, table),
        position.trumps_line(w, view),
        by_side(w, table, view.points, "\n"),
        position.tally_line(w, table),
        _stand_ins(w, table),
        _latecomers(w, table),
        proposal,
        cheer(w, table, view)[1],
        position.turn_line(w, table, view),
    )
    return Screen(text, position.scene(w, table, view), position.in_words(w, table, view), (tuple(row),))


def nudge_screen(w: Words, table: Table) -> Screen:
    assert table.turn is not None
    seat = table.taken[table.turn]
    call = w.rich("{name}, it's your turn", name=(Span(seat.name, mention=seat.person),))
    return Screen(join(" · ⏳ ", (call, position.clock(w, table))), buttons=((my_hand(w, table),),))


def end_proposal(w: Words, table: Table) -> str:
    names = [seat.name for seat in table.taken if seat.wants_end and seat.attending]
    if not names:
        return ""
    return w.plural(
        "🏳️ {names} wants to end with no result.",
        "🏳️ {names} want to end with no result.",
        len(names),
        names=w.listed(names),
    )


def _stand_ins(w: Words, table: Table) -> str:
    gone = [seat_name(w, table, number) for number, seat in enumerate(table.taken) if seat.gone]
    return w("🤖 The computer plays for {names}.", names=w.listed(gone)) if gone and table.attending else ""


def _latecomers(w: Words, table: Table) -> str:
    late = [seat.name for seat in table.taken if seat.attending and seat.misses]
    return w("⌛ Time ran out for {names}.", names=w.listed(late)) if late else ""
