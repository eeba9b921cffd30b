"""Pages that ask which table is meant, and whether a stake may be lost."""

from collections.abc import Sequence
from enum import StrEnum

from bot.language.text import Text, join, lines
from bot.language.words import Words
from bot.model.names import mode_name, seat_name
from bot.model.people import shown_name
from bot.model.progress import Wait
from bot.model.views import TableView
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone, in_rows

LISTED = 6  # tables on a page


class Purpose(StrEnum):
    """What a table is chosen for."""

    HAND = "hand"
    LEAVE = "leave"
    AGREE = "agree"  # to end
    MODERATE = "moderate"


def which_table(w: Words, purpose: Purpose, tables: Sequence[TableView], page: int = 0) -> Screen:
    pages = -(-len(tables) // LISTED)
    shown = tables[page % pages * LISTED :][:LISTED]
    questions = {
        Purpose.HAND: w("Which table's hand?"),
        Purpose.LEAVE: w("Which table do you want to leave?"),
    }
    text = lines(
        questions.get(purpose) or w("Which table should end?"), *(_line(w, table) for table in shown)
    )
    rows = in_rows([_button(w, purpose, table) for table in shown], 2)
    more = Button(w("More tables ▶"), button_id(Verb.TABLES, (page + 1) % pages, purpose))
    return Screen(text, buttons=(*rows, (more,)) if pages > 1 else rows)


def stake_warning(w: Words, table: int, stake: int, sure: str) -> Screen:
    """Ask before a stake is lost. `sure` is the id of the button that goes ahead."""
    text = w.rich(
        "*Leave table {number}?* The match counts as lost, and so does your stake of {n} chips.",
        number=table,
        n=w.number(stake),
    )
    leave = Button(w("Leave and lose {n} chips", n=w.number(stake)), sure, Tone.RED)
    return Screen(text, buttons=((leave,), (Button(w("Keep playing"), button_id(Verb.QUIT, table, "stay")),)))


def _button(w: Words, purpose: Purpose, table: TableView) -> Button:
    if purpose is Purpose.HAND:
        tone = Tone.BLUE if _my_turn(table) else Tone.PLAIN
        return Button(w("Table {number}", number=table.id), button_id(Verb.HAND, table.id), tone)
    if purpose is Purpose.LEAVE:
        return Button(w("Leave table {number}", number=table.id), button_id(Verb.QUIT, table.id), Tone.RED)
    return Button(w("End table {number}", number=table.id), button_id(Verb.END, table.id, purpose), Tone.RED)


def _line(w: Words, table: TableView) -> Text:
    others = (n for n, seat in enumerate(table.seats) if seat and n != table.seat)
    said = w.rich(
        "*Table {number}* · {mode} · {names}",
        number=table.id,
        mode=mode_name(w, table.options.mode),
        names=", ".join(shown_name(seat_name(w, table, n), 12) for n in others) or "–",
    )
    return join(" ", ("👉" * _my_turn(table), said))


def _my_turn(table: TableView) -> bool:
    return table.wait is Wait.PERSON and table.hand.turn == table.seat
