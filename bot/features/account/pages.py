"""The pages of `me` and `privacy`."""

from bot.language.text import Text, lines, paragraphs
from bot.language.words import LANGUAGES, Words
from bot.model.people import Choices, shown_name
from bot.screens.shortcuts import avoid_button, watch_button
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone, in_rows

AUTOMATIC = "auto"  # in the place of a language
_LONGEST_CONTACT = 200


def me_page(
    w: Words, name: str, choices: Choices, *, reminders: bool, group: int | None, note: str = ""
) -> Screen:
    """The page of a person's own choices. `group` is the server or group that it was asked from."""

    def switch(label: str, what: str, on: bool, *, inverted: bool = False) -> Button:
        return _choice(label, on, what, "no" if on != inverted else "yes")

    text = paragraphs(
        lines(
            w.rich("*Your choices*"),
            w.rich(
                "People in other chats see you as *{name}*.", name=name if choices.use_name else choices.alias
            ),
            "🖼️ " + w("Your own screens can be pictures or words."),
            "🃏 " + w("When you have only one legal card, I can play it for you after a short pause."),
            "🔔 " + w("Reminders are private messages from me, when a slow table needs you."),
        ),
        note,
    )
    rows = (
        (
            _choice(w("Use my name"), choices.use_name is True, "name", "yes"),
            _choice(w("Use an alias"), choices.use_name is False, "name", "no"),
        ),
        (
            Button("🌐 " + LANGUAGES[w.language], button_id(Verb.CHOICES, "language")),
            switch(w("Words"), "pictures", choices.words_only, inverted=True),
        ),
        (
            switch(w("Play forced card"), "forced", choices.plays_forced),
            switch(w("Remind me"), "reminders", reminders),
        ),
        (avoid_button(w),) if group is None else (watch_button(w, group), avoid_button(w)),
    )
    return Screen(text, buttons=rows)


def language_page(w: Words, chosen: str | None) -> Screen:
    buttons = [_choice(name, code == chosen, "language", code) for code, name in LANGUAGES.items()]
    buttons.append(_choice(w("As my app"), chosen is None, "language", AUTOMATIC))
    question = w("🌐 Which language shall I speak to you? A table that others see keeps its chat's language.")
    return Screen(lines(question), buttons=in_rows(buttons, 2))


def _choice(label: str, on: bool, *arguments: str) -> Button:
    return Button("✓ " * on + label, button_id(Verb.CHOICES, *arguments), Tone.BLUE if on else Tone.PLAIN)


def privacy_page(w: Words, contact: str) -> Screen:
    return Screen(
        paragraphs(
            lines(
                w.rich("*What I store*"),
                w("Your id, name and choices, and your results, rating and chips: until you erase them."),
                w("Your tables, with their chats, deals and moves: for 30 days after they end."),
                w("Backups keep all this for up to 7 days more."),
                w("I store nothing that you say in a chat."),
            ),
            w("People in other chats see an alias, unless you choose your name. They never get your id."),
            w("The “forget” command erases you."),
            _owner(w, contact),
        )
    )


def _owner(w: Words, contact: str) -> Text:
    if not contact:
        return lines(w("My owner has left no contact. To report a problem, ask whoever added me here."))
    return w.rich(
        "*To reach my owner* or report someone: {contact}", contact=shown_name(contact, _LONGEST_CONTACT)
    )
