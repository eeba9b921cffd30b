"""Making rows of buttons, and taking buttons from a table's usual screen."""

from collections.abc import Callable, Sequence

from bot.ui.buttons import verb_in
from bot.ui.screen import Button, Rows, Tone


def filled_rows(*rows: Sequence[Button]) -> Rows:
    return tuple(tuple(row) for row in rows if row)


def pager(page: int, last: int, id_for: Callable[[int, int], str]) -> tuple[Button, ...]:
    """A row that turns pages, counted from 0.

    `id_for` takes a page and a slot, which tells apart two buttons that lead to one page.
    """
    turns = (("⏮", 0), ("◀", max(0, page - 1)), ("▶", min(last, page + 1)), ("⏭", last))
    return tuple(
        Button(label, id_for(to, slot), Tone.BLUE if label == "▶" and to != page else Tone.PLAIN, to != page)
        for slot, (label, to) in enumerate(turns)
    )


def verb_of(button: Button) -> str | None:
    return verb_in(button.id)


def without(rows: Rows, *verbs: str) -> Rows:
    return filled_rows(*([button for button in row if verb_of(button) not in verbs] for row in rows))
