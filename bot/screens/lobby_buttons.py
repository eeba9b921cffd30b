"""A lobby's buttons, six at most: in a chat, and on the own screen of someone whose chat does not show it."""

from bot.language.words import Words
from bot.model.rooms import Room
from bot.model.views import TableView
from bot.screens.naming import name_row
from bot.ui.buttons import Verb, button_id
from bot.ui.rows import filled_rows
from bot.ui.screen import Button, Rows, Tone

Row = tuple[Button, ...]


def public_lobby_rows(w: Words, table: TableView) -> Rows:
    join = Button(w("Join"), button_id(Verb.JOIN, table.id, table.stake), Tone.BLUE)
    return filled_rows(
        (join, *_start(w, table)),
        (*_add_computer(w, table), *_invite(w, table)),
        _options_and_leave(w, table),
    )


def own_lobby_rows(w: Words, table: TableView) -> Rows:
    may_start = table.is_host or None not in table.seats
    first = (*_invite(w, table), *(_start(w, table) if may_start else ()))
    others = (*(_add_computer(w, table) if table.is_host else ()), *learn_row(w, table))
    return filled_rows(first, name_row(w, table) or others, _options_and_leave(w, table))


def learn_row(w: Words, table: TableView) -> Row:
    """The lesson's button, for a first-time player. It opens apart, and leaves this screen as it is."""
    knows = table.choices.matches or table.choices.taught
    return () if knows else (Button(w("Teach me"), button_id(Verb.LESSON_APART, *table.options.words)),)


def _start(w: Words, table: TableView) -> Row:
    possible = None not in table.seats or table.options.room is Room.PASSPORT  # where computers may sit
    return (Button(w("Start"), button_id(Verb.START, table.id, table.stake), Tone.GREEN),) if possible else ()


def _add_computer(w: Words, table: TableView) -> Row:
    possible = None in table.seats and table.options.room is Room.PASSPORT
    return (Button(w("Add computer"), button_id(Verb.ADD_COMPUTER, table.id)),) if possible else ()


def _invite(w: Words, table: TableView) -> Row:
    possible = None in table.seats and table.may_invite
    return (Button(w("Invite"), button_id(Verb.INVITE, table.id)),) if possible else ()


def _options_and_leave(w: Words, table: TableView) -> Row:
    options = Button(w("Options"), button_id(Verb.OPTIONS, table.id))
    return options, Button(w("Leave"), button_id(Verb.LEAVE, table.id))
