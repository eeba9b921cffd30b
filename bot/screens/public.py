"""What everyone sees of a hand in play. It is built from the spectator's view alone."""

from bot.language.text import Span, join, lines
from bot.language.words import Words
from bot.model.names import seat_name
from bot.model.progress import Wait
from bot.model.views import TableView
from bot.screens import position
from bot.screens.events import cheer
from bot.screens.lobby import heading
from bot.screens.plates import by_side
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import About, Button, Part, Screen, Tone


def my_hand(w: Words, table: TableView) -> Button:
    return Button("🃏 " + w("My hand"), button_id(Verb.HAND, table.id), Tone.BLUE)


def agree_button(w: Words, table: TableView) -> Button:
    return Button(w("Agree to end"), button_id(Verb.END, table.id, "agree"))


def table_screen(w: Words, table: TableView) -> Screen:
    row = [my_hand(w, table)]
    if proposal := end_proposal(w, table):
        row.append(agree_button(w, table))
    text = lines(
        heading(w, table),
        position.trumps_line(w, table.hand),
        by_side(w, table, table.hand.points, "\n"),
        position.tally_line(w, table),
        _stand_ins(w, table),
        _latecomers(w, table),
        proposal,
        cheer(w, table)[1],
        position.turn_line(w, table),
    )
    scene, alt = position.scene(w, table), position.in_words(w, table)
    return Screen(text, scene, alt, (tuple(row),), About(table.id, Part.PLAY))


def nudge_screen(w: Words, table: TableView, mention: str) -> Screen:
    assert table.hand.turn is not None
    call = w.rich("{name}, it's your turn", name=(Span(table.taken[table.hand.turn].name, mention=mention),))
    text = join(" · ⏳ ", (call, position.clock(w, table)))
    return Screen(text, buttons=((my_hand(w, table),),), about=About(table.id, Part.NUDGE))


def end_proposal(w: Words, table: TableView) -> str:
    names = [seat.name for seat in table.taken if seat.wants_end and seat.attending]
    if not names:
        return ""
    return w.plural(
        "🏳️ {names} wants to end with no result.",
        "🏳️ {names} want to end with no result.",
        len(names),
        names=w.listed(names),
    )


def _stand_ins(w: Words, table: TableView) -> str:
    gone = [seat_name(w, table, number) for number, seat in enumerate(table.taken) if seat.gone]
    return (
        w("🤖 The computer plays for {names}.", names=w.listed(gone))
        if gone and table.wait is not Wait.RETURN
        else ""
    )


def _latecomers(w: Words, table: TableView) -> str:
    late = [seat.name for seat in table.taken if seat.attending and seat.misses]
    return w("⌛ Time ran out for {names}.", names=w.listed(late)) if late else ""
