"""The one question about a player's name, for the private screens that have room to ask it."""

from bot.language.words import Words
from bot.model.views import TableView
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button


def name_question(w: Words, table: TableView) -> str:
    return w("🎭 Outsiders see: {alias}", alias=table.choices.alias) if table.asks_name else ""


def name_row(w: Words, table: TableView) -> tuple[Button, ...]:
    if not table.asks_name:
        return ()
    return (
        Button(w("Use my name"), button_id(Verb.NAME, "yes")),
        Button(w("Use an alias"), button_id(Verb.NAME, "no")),
    )
