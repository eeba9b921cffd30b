"""What everyone sees of a hand in play. It is built from the spectator's view alone."""

from bot.language.text import Span
from bot.language.words import Words
from bot.model.names import seat_name
from bot.model.options import Pace
from bot.model.progress import Wait
from bot.model.views import TableView
from bot.screens import position
from bot.screens.description import in_words
from bot.screens.events import cheer
from bot.screens.fitting import alt_text, fitted, height
from bot.screens.hand_buttons import live_table
from bot.screens.heading import heading
from bot.ui.buttons import Verb, button_id
from bot.ui.rows import filled_rows
from bot.ui.screen import About, Button, Part, Screen, Tone


def my_hand(w: Words, table: int) -> Button:
    return Button("🃏 " + w("My hand"), button_id(Verb.HAND, table), Tone.BLUE)


def agree_button(w: Words, table: TableView) -> Button:
    return Button(w("Agree to end"), button_id(Verb.END, table.id, "agree"))


def table_screen(w: Words, table: TableView) -> Screen:
    proposal = end_proposal(w, table)
    text, left_out = fitted(
        (
            (0, heading(w, table)),
            (2, _stand_ins(w, table)),
            (3, _latecomers(w, table)),
            (0, proposal if height(proposal) <= 2 else w("🏳️ End with no result?")),
            (4, cheer(w, table)[1]),
            (0, position.turn_line(w, table)),
        ),
        room=5,  # Telegram adds a row of its own
    )
    agree = (agree_button(w, table),) if proposal else ()
    rows = filled_rows((my_hand(w, table.id), *_next_chair(w, table)), (*live_table(w, table), *agree))
    alt = alt_text(*in_words(w, table), proposal, *left_out)
    return Screen(text, position.scene(w, table), alt, rows, About(table.id, Part.PLAY))


def _next_chair(w: Words, table: TableView) -> tuple[Button, ...]:
    if not table.kind.open_to_all or table.against_computers:
        return ()
    return (Button(w("Next chair"), button_id(Verb.NEXT_CHAIR, table.id)),)


def nudge_screen(w: Words, table: TableView, mention: str) -> Screen:
    assert table.hand.turn is not None
    name = (Span(table.taken[table.hand.turn].name, mention=mention),)
    if table.options.pace is Pace.SLOW:  # one may sit at several of those in a chat
        call = w.rich("{name}, it's your turn at table {number}", name=name, number=table.id)
    else:
        call = w.rich("{name}, it's your turn", name=name)
    text = position.with_clock(w, table, call)
    return Screen(text, buttons=((my_hand(w, table.id),),), about=About(table.id, Part.NUDGE))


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
