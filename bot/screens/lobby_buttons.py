"""A lobby's buttons: in a chat, and on the own screen of someone who has no chat that shows it."""

from bot.language.words import Words
from bot.model.names import ROOM_NAMES, match_length, mode_name, move_time
from bot.model.views import TableView
from bot.screens.lobby_pages import LobbyPage, is_host, people_at
from bot.screens.naming import name_row
from bot.tables.options import Dial, next_setting
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Rows, Tone

Row = tuple[Button, ...]


def public_lobby_rows(w: Words, table: TableView) -> Rows:
    join = Button(w("Join"), button_id(Verb.JOIN, table.id, table.stake), Tone.BLUE)
    return (
        (join, _invite(w, table), _start(w, table)),
        *_host_rows(w, table),
        (*_rules(w, table), _leave(w, table)),
    )


def own_lobby_rows(w: Words, table: TableView) -> Rows:
    first: Row = (_leave(w, table), _invite(w, table), _start(w, table))
    rules, name, learn = _rules(w, table), name_row(w, table), learn_row(w, table)
    if is_host(table):
        # There is no sixth row, so the question has the last until it is answered.
        return (first, *_host_rows(w, table), name or (*rules, *learn))
    if None in table.seats:
        first = first[:-1]  # only the host may start it
    return tuple(row for row in (first, _partners(w, table), (*rules, *learn), name) if row)


def learn_row(w: Words, table: TableView) -> Row:
    """For a first-time player. The lesson opens apart, and leaves this table's screen as it is."""
    knows = table.choices.matches or table.choices.taught
    return () if knows else (Button(w("Teach me"), button_id(Verb.LESSON_APART)),)


def _host_rows(w: Words, table: TableView) -> Rows:
    options = table.options

    def dial(which: Dial, label: str) -> Button:
        setting = next_setting(options, which, people_at(table))
        return Button(label, button_id(Verb.OPTION, table.id, which, setting))

    varies = len(options.mode.player_counts) > 1
    players = (dial(Dial.PLAYERS, w("{n} players", n=options.players)),) if varies else ()
    computers = any(seat.level for seat in table.taken)
    return (
        (
            Button(w("Add computer"), button_id(Verb.ADD_COMPUTER, table.id)),
            *(_partners(w, table) or players),
        ),
        (
            dial(Dial.MODE, mode_name(w, options.mode)),
            LobbyPage.GAMES.button(w("All games"), table),
            *([LobbyPage.COMPUTERS.button(w("🤖 Level"), table)] if computers else []),
        ),
        (
            dial(Dial.HANDS, match_length(w, options.rules, options.hands)),
            dial(Dial.ROOM, w(ROOM_NAMES[options.room])),
            dial(Dial.PACE, f"⏱ {move_time(options.pace)}"),
        ),
    )


def _partners(w: Words, table: TableView) -> Row:
    swap = Button(w("Swap partners"), button_id(Verb.PARTNER, table.id))
    return (swap,) if table.options.rules.in_pairs else ()


def _rules(w: Words, table: TableView) -> Row:
    rules = Button(w("Rules"), button_id(Verb.TABLE_RULES, table.id))
    return LobbyPage.HOUSE.button(w("House rules"), table), rules


def _invite(w: Words, table: TableView) -> Button:
    return Button(w("Invite"), button_id(Verb.INVITE, table.id))


def _start(w: Words, table: TableView) -> Button:
    return Button(w("Start"), button_id(Verb.START, table.id, table.stake), Tone.GREEN)


def _leave(w: Words, table: TableView) -> Button:
    return Button(w("Leave"), button_id(Verb.LEAVE, table.id))
