"""Picks the screen for a table's phase."""

from dataclasses import replace

from bot.language.text import Text
from bot.language.words import Words
from bot.model.choosing import Choosing
from bot.model.progress import Phase
from bot.model.views import TableView
from bot.screens import lobby, private, public, sums
from bot.ui.rows import filled_rows
from bot.ui.screen import Screen


def public_screen(w: Words, table: TableView, footer: Text = ()) -> Screen:
    """What a chat sees of a table. `footer` goes under a result."""
    if table.phase is Phase.LOBBY:
        return lobby.lobby_screen(w, table)
    if table.phase is Phase.PLAYING:
        return public.table_screen(w, table)
    if table.ending and not table.ending.has_result:
        return _closed_screen(w, table)
    return sums.sum_screen(w, table, footer)


def private_screen(w: Words, table: TableView, footer: Text = (), choosing: Choosing | None = None) -> Screen:
    if table.seat is None:
        return private.unseated_screen(w, table)
    if table.phase is Phase.LOBBY:
        return lobby.own_lobby_screen(w, table)
    if table.phase is Phase.PLAYING:
        return private.hand_screen(w, table, choosing)
    if table.ending and not table.ending.has_result:
        return _closed_screen(w, table)
    return sums.own_sum_screen(w, table, footer)


def _closed_screen(w: Words, table: TableView) -> Screen:
    return replace(lobby.closed_screen(w, table), buttons=filled_rows(sums.review_row(w, table)))
