"""The pages of `me` and `privacy`."""

from dataclasses import replace

from bot.language.text import Text, lines, paragraphs
from bot.language.words import Words
from bot.model.people import Choices, shown_name
from bot.screens.shortcuts import avoid_button, watch_button
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone

_LONGEST_CONTACT = 200


def me_page(w: Words, name: str, choices: Choices, *, reminders: bool, note: str = "") -> Screen:
    def pair(what: str, now: bool | None, yes: str, no: str) -> tuple[Button, ...]:
        return tuple(
            Button(
                "✓ " * (now is answer) + label,
                button_id(Verb.CHOICES, what, "yes" if answer else "no"),
                Tone.BLUE if now is answer else Tone.PLAIN,
            )
            for label, answer in ((yes, True), (no, False))
        )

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
        pair("name", choices.use_name, w("Use my name"), w("Use an alias")),
        pair("pictures", not choices.words_only, w("Pictures"), w("Words")),
        pair("forced", choices.plays_forced, w("Play forced card"), w("I tap each card")),
        pair("reminders", reminders, w("Remind me"), w("No reminders")),
    )
    return Screen(text, buttons=rows)


def privacy_page(w: Words, contact: str) -> Screen:
    return Screen(
        paragraphs(
            lines(
                w.rich("*What I store*"),
                w("Your id, name and choices, and your results, rating and chips: until you erase them."),
                w("Your tables, with their chats, deals and moves: for 30 days after they end."),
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


def with_whom_row(w: Words, me_page: Screen, group: int | None) -> Screen:
    """Add the last row of `me`. `group` is the server or group that it was asked from."""
    row = (avoid_button(w),) if group is None else (watch_button(w, group), avoid_button(w))
    return replace(me_page, buttons=(*me_page.buttons, row))
