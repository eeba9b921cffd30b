"""What one player sees: their own cards, and enough of the table to play without it."""

from bot.language.text import Text, bold, lines
from bot.language.words import Words
from bot.model.choosing import Choosing
from bot.model.progress import Presence, Wait
from bot.model.views import TableView
from bot.screens import position, terms
from bot.screens.advice import advice
from bot.screens.bids import bids_screen
from bot.screens.description import in_words
from bot.screens.events import cheer, song_warning
from bot.screens.fitting import alt_text, fitted
from bot.screens.hand_buttons import Row, call_row, lasting_rows
from bot.screens.heading import heading
from bot.screens.lobby_buttons import learn_row
from bot.screens.naming import name_question, name_row
from bot.screens.plates import by_side
from bot.screens.public import agree_button, end_proposal
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import MAX_ROWS, Button, Screen, Tone
from engine.cards import Card
from engine.result import Verdict


def unseated_screen(w: Words, table: TableView) -> Screen:
    return Screen(lines(heading(w, table), w("You have left the table.")))


def hand_screen(w: Words, table: TableView, choosing: Choosing | None = None) -> Screen:
    view = table.hand
    assert view.seat is not None
    own = table.taken[view.seat]
    if own.presence is Presence.LEFT:
        back = Button(w("Take my seat back"), button_id(Verb.HAND, table.id), Tone.BLUE)
        left = w("You have left. The computer plays your cards, and the match counts as lost.")
        return Screen(lines(heading(w, table), left), buttons=((back,),))
    if choosing and choosing.bids_page:
        return bids_screen(w, table, choosing.bids_page)
    doubted = choosing.doubted if choosing else None
    held_up = table.paused or own.gone
    top, question = ((), "") if held_up else _top_row(w, table)
    advised = "" if held_up else advice(w, table)
    rows = (*[top] * bool(top), *lasting_rows(w, table, doubted))
    parts: tuple[tuple[int, str | Text], ...] = (
        (4, _hand_before(w, table)),
        (2, end_proposal(w, table) if not question else ""),
        (5, "" if table.choices.words_only and view.songs else cheer(w, table)[1]),  # the songs follow
        (1, w("⌛ Your time ran out: I played for you.") if own.misses == 1 else ""),
        (1 if doubted or question else 0, _status(w, table)),
        (0, bold("⚠️ " + song_warning(w, view, doubted))) if doubted else (3, advised),
        (0, question),
    )
    # Each row of buttons takes the room of two lines.
    text, left_out = fitted(parts, room=2 if len(rows) == MAX_ROWS else 4)
    return Screen(text, position.scene(w, table), alt_text(*in_words(w, table), *left_out), rows)


def _top_row(w: Words, table: TableView) -> tuple[Row, str]:
    """The row above the cards and, if it answers a question, the question."""
    view = table.hand
    assert view.seat is not None
    if calls := call_row(w, table):
        return calls, ""
    if end_proposal(w, table) and not table.taken[view.seat].wants_end:
        return (agree_button(w, table),), w("🏳️ End with no result?")
    played = any(move.seat == view.seat and isinstance(move.action, Card) for move in view.moves)
    if played or table.hand_number > 1:
        return (), ""
    if table.kind.open_to_all and not table.timed:  # no lobby has offered it, and nobody is kept waiting
        return learn_row(w, table), ""
    return name_row(w, table), name_question(w, table)


def _hand_before(w: Words, table: TableView) -> str:
    """Someone else may deal before this player has read the sum."""
    if table.hand_number == 1 or table.hand.tricks or table.hand.vueltas:
        return ""
    before = table.hands[-2]
    assert before.result
    if before.result.verdict is Verdict.ALL_PASSED:
        return w("Everyone passed: a new deal.")
    figures = [terms.signed(score) for score in before.result.score] or before.points
    return w("Last hand: {points}", points=by_side(w, table, figures))


def _status(w: Words, table: TableView) -> Text:
    assert table.hand.seat is not None
    if table.paused and not position.waits_for_outsider(table):
        return lines(
            "⏸️ "
            + w("This table is paused: I may not write in its chat. It goes on once a moderator lets me.")
        )
    if table.taken[table.hand.seat].gone:
        away = w.rich("💤 *You missed two moves*. Tap any card to take your seat back.")
        return lines(away, position.turn_line(w, table) if table.wait is Wait.RETURN else "")
    return position.turn_line(w, table)
