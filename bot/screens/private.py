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
from bot.screens.hand_buttons import MOST_OTHER_BUTTONS, Row, call_row, card_rows, foot_row
from bot.screens.heading import heading
from bot.screens.lobby_buttons import learn_row
from bot.screens.naming import name_question, name_row
from bot.screens.plates import by_side
from bot.screens.public import agree_button, end_proposal
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone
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
    choosing = choosing or Choosing()
    if choosing.bids_page:
        return bids_screen(w, table, choosing.bids_page)
    held_up, doubted = table.paused or own.gone, choosing.doubted
    calls = () if held_up else call_row(w, table)
    offers, question = ((), "") if held_up or calls or choosing.phrases else _offers(w, table)
    advised = "" if held_up else advice(w, table)
    top = calls or offers
    foot = foot_row(w, table, choosing, None if table.on_page else MOST_OTHER_BUTTONS - len(offers))
    rows = (*[top] * bool(top), *card_rows(table), foot)
    songs_show = table.on_page or (table.choices.words_only and view.songs)
    parts: tuple[tuple[int, str | Text], ...] = (
        (4, _hand_before(w, table)),
        (2, end_proposal(w, table) if not question else ""),
        (5, "" if songs_show else cheer(w, table)[1]),
        (1, w("⌛ Your time ran out: I played for you.") if own.misses == 1 else ""),
        (1 if doubted or question else 0, _status(w, table)),
        (0, bold("⚠️ " + song_warning(w, view, doubted))) if doubted else (3, advised),
        (0, question),
    )
    if table.on_page:
        return Screen(lines(*(part for _, part in parts)), buttons=rows)
    text, left_out = fitted(parts, room=2 if top else 3)
    return Screen(text, position.scene(w, table), alt_text(*in_words(w, table), *left_out), rows)


def _offers(w: Words, table: TableView) -> tuple[Row, str]:
    """The row above the cards while there is no call to make, and the question that it answers, if any."""
    view = table.hand
    assert view.seat is not None
    if end_proposal(w, table) and not table.taken[view.seat].wants_end:
        return (agree_button(w, table),), w("🏳️ End with no result?")
    if table.asks_name:
        return name_row(w, table), name_question(w, table)
    played = any(move.seat == view.seat and isinstance(move.action, Card) for move in view.moves)
    # Alone, no lobby has offered the lesson, and nobody is kept waiting by it.
    if table.kind.open_to_all and not table.timed and table.hand_number == 1 and not played:
        return learn_row(w, table), ""
    return (), ""


def _hand_before(w: Words, table: TableView) -> str:
    """The last hand's score, since someone else may deal before this player has read its sum."""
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
        closes = w.rich("The table closes {when}.", when=position.countdown(table, w("soon")))
        return lines(away, closes if table.wait is Wait.RETURN else "")
    return position.turn_line(w, table)
