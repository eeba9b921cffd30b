"""Pages that ask which table is meant, and whether a stake may be lost."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.language.text import Text, join, lines
from bot.language.words import Words
from bot.model.names import MODE_NAMES, seat_name
from bot.model.people import shown_name
from bot.model.progress import Wait
from bot.model.views import TableView
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone, in_rows

LISTED = 6  # tables on a page


def which_hand(w: Words, tables: Sequence[TableView]) -> Screen:
    def button(table: TableView) -> Button:
        label = w("Table {number}", number=table.id)
        return Button(label, button_id(Verb.HAND, table.id), Tone.BLUE if _my_turn(table) else Tone.PLAIN)

    return _which(w, w("Which table's hand?"), tables, button)


def which_to_leave(w: Words, tables: Sequence[TableView]) -> Screen:
    def button(table: TableView) -> Button:
        return Button(w("Leave table {number}", number=table.id), button_id(Verb.QUIT, table.id), Tone.RED)

    return _which(w, w("Which table do you want to leave?"), tables, button)


def which_to_end(w: Words, tables: Sequence[TableView], how: str, next_page: int | None = None) -> Screen:
    def button(table: TableView) -> Button:
        return Button(w("End table {number}", number=table.id), button_id(Verb.END, table.id, how), Tone.RED)

    screen = _which(w, w("Which table should end?"), tables, button)
    more = (
        ((Button(w("More tables ▶"), button_id(Verb.TABLES, next_page)),),) if next_page is not None else ()
    )
    return replace(screen, buttons=screen.buttons + more)


def stake_warning(w: Words, table: int, stake: int, sure: str) -> Screen:
    """`sure` is the id of the button that goes ahead."""
    text = w.rich(
        "*Leave table {number}?* The match counts as lost, and so does your stake of {n} chips.",
        number=table,
        n=w.number(stake),
    )
    leave = Button(w("Leave and lose {n} chips", n=w.number(stake)), sure, Tone.RED)
    return Screen(text, buttons=((leave,), (Button(w("Keep playing"), button_id(Verb.QUIT, table, "stay")),)))


def _which(
    w: Words, question: str, tables: Sequence[TableView], button: Callable[[TableView], Button]
) -> Screen:
    def line(table: TableView) -> Text:
        others = (n for n, seat in enumerate(table.seats) if seat and n != table.seat)
        said = w.rich(
            "*Table {number}* · {mode} · {names}",
            number=table.id,
            mode=w(MODE_NAMES[table.options.mode]),
            names=", ".join(shown_name(seat_name(w, table, n), 12) for n in others) or "–",
        )
        return join(" ", ("👉" * _my_turn(table), said))

    shown = tables[:LISTED]
    return Screen(lines(question, *map(line, shown)), buttons=in_rows(list(map(button, shown)), 2))


def _my_turn(table: TableView) -> bool:
    return table.wait is Wait.PERSON and table.hand.turn == table.seat
