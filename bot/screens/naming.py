"""The one question about a player's name: whether other chats see it, or an alias."""

from bot.language.words import Words
from bot.model.views import TableView
from bot.ui.buttons import ButtonVerb, Verb, button_id
from bot.ui.screen import Button, Tone


def name_question(w: Words, table: TableView) -> str:
    return w("🎭 Outsiders see: {alias}", alias=table.choices.alias) if table.asks_name else ""


def name_row(w: Words, table: TableView) -> tuple[Button, ...]:
    return name_buttons(w, None, Verb.NAME) if table.asks_name else ()


def name_in_use(w: Words, use_name: bool | None, shown: str) -> str:
    if use_name is None:
        return w("May people in other chats see your name? Until you say, you are {alias}.", alias=shown)
    return w("People in other chats see you as {name}.", name=shown)


def name_buttons(w: Words, use_name: bool | None, verb: ButtonVerb, *arguments: object) -> tuple[Button, ...]:
    return tuple(
        Button(label, button_id(verb, *arguments, word), Tone.BLUE if use_name is answer else Tone.PLAIN)
        for label, word, answer in ((w("Use my name"), "yes", True), (w("Use an alias"), "no", False))
    )
