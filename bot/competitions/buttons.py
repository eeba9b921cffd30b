"""Taking buttons from a table's usual screen."""

from bot.ui.buttons import Verb, parse_button
from bot.ui.screen import Button, Rows


def verb_of(button: Button) -> Verb | None:
    return parsed[0] if (parsed := parse_button(button.id)) else None


def without(rows: Rows, *verbs: Verb) -> Rows:
    kept = (tuple(button for button in row if verb_of(button) not in verbs) for row in rows)
    return tuple(row for row in kept if row)
