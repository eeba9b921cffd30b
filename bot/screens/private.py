"""What one player sees: their own cards, and enough of the table to play without it."""

from bot.language.text import Text, bold, lines
from bot.language.words import Words
from bot.model.names import SUIT_SIGNS, card_sign
from bot.model.progress import Presence, Wait
from bot.model.reasons import explain
from bot.model.views import TableView
from bot.screens import position
from bot.screens.events import cheer, song_warning
from bot.screens.lobby import heading
from bot.screens.plates import by_side
from bot.screens.public import agree_button, end_proposal
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import MAX_ROW, Button, Rows, Screen, Tone, in_rows
from engine.actions import Action, Call, Song
from engine.cards import Card
from engine.songs import exchange_card
from engine.tricks import duty
from engine.view import View
from render.scenes import cards_per_row

# About as wide as a card's label, since some apps size a button by its text.
EMPTY_SLOT = "\u2800·\u2800\u2800"


def seated_screen(w: Words, table: TableView) -> Screen:
    return Screen(
        lines(heading(w, table), w("You have a seat. Your cards will appear here when the match starts."))
    )


def unseated_screen(w: Words, table: TableView) -> Screen:
    return Screen(lines(heading(w, table), w("You have left the table.")))


def hand_screen(w: Words, table: TableView, doubted: Card | None = None) -> Screen:
    """`doubted` is a card that was tapped, and held back because it would lose a song."""
    view = table.hand
    assert view.seat is not None
    if table.taken[view.seat].presence is Presence.LEFT:
        back = Button(w("Take my seat back"), button_id(Verb.HAND, table.id), Tone.BLUE)
        left = w("You have left. The computer plays your cards, and the match counts as lost.")
        return Screen(lines(heading(w, table), left), buttons=((back,),))
    text = lines(
        _hand_before(w, table),
        position.trumps_line(w, view),
        end_proposal(w, table),
        cheer(w, table)[1],
        w("Your time ran out, so the computer played for you.") if table.taken[view.seat].misses == 1 else "",
        _status(w, table),
        bold("⚠️ " + song_warning(w, view, doubted)) if doubted else _advice(w, table),
    )
    rows = (*_card_rows(table), *_call_rows(w, table, doubted), _last_row(w, table))
    scene, alt = position.scene(w, table), position.in_words(w, table)
    return Screen(text, scene, alt, tuple(row for row in rows if row))


def _hand_before(w: Words, table: TableView) -> str:
    """Someone else may deal before this player has read the sum."""
    if table.hand_number == 1 or table.hand.tricks:
        return ""
    return w("Last hand: {points}", points=by_side(w, table, table.hands[-2].points))


def _status(w: Words, table: TableView) -> Text:
    assert table.hand.seat is not None
    if table.paused:
        return lines(
            "⏸️ "
            + w("This table is paused: I may not write in its chat. It goes on once a moderator lets me.")
        )
    if table.taken[table.hand.seat].gone:
        away = w.rich(
            "💤 *You missed two moves*, so the computer has your seat. Tap any card to take it back."
        )
        return lines(away, position.turn_line(w, table) if table.wait is Wait.RETURN else "")
    return position.turn_line(w, table)


def _advice(w: Words, table: TableView) -> str:
    view = table.hand
    if not view.legal or table.wait is not Wait.PERSON:
        return ""
    if Call.TUTE in view.legal:
        return w("You can call Tute and win the hand!")
    if any(isinstance(action, Song) for action in view.legal):
        return w("You can sing before you play.")
    if Call.SWAP in view.legal:
        return w("You can take the face-up card before you play.")
    if not view.trick:
        return w("You lead: play any card.")
    refusal = None if view.stock else duty(view.cards, view.trick, view.trumps)[1]
    return explain(refusal).reason(w) if refusal else w("Play any card.")


def _play(table: TableView, action: Action | str, verb: Verb = Verb.PLAY) -> str:
    return button_id(verb, table.id, table.hand.seat, table.step, action)


def _card_rows(table: TableView) -> Rows:
    inviting = () if table.wait is Wait.LAST_TRICK else table.hand.legal
    buttons = [
        Button(card_sign(card), _play(table, card), Tone.BLUE if card in inviting else Tone.PLAIN)
        if card
        else Button(EMPTY_SLOT, _play(table, f"_{slot}"), enabled=False)
        for slot, card in enumerate(table.hand.slots)
    ]
    return in_rows(buttons, cards_per_row(len(buttons)))


def _call_rows(w: Words, table: TableView, doubted: Card | None) -> Rows:
    row = [
        Button(_call_label(w, table.hand, action), _play(table, action), Tone.GREEN)
        for action in table.hand.legal
        if isinstance(action, Song | Call)
    ]
    if doubted:
        row.append(Button(w("Play anyway"), _play(table, doubted, Verb.PLAY_ANYWAY), Tone.RED))
    return in_rows(row, MAX_ROW)


def _call_label(w: Words, view: View, call: Song | Call) -> str:
    if isinstance(call, Song):
        return w("Sing {points} {sign}", points=call.points, sign=SUIT_SIGNS[call.suit])
    if call is Call.TUTE:
        return w("¡Tute!")
    assert view.face_up is not None
    given = exchange_card(view.face_up)
    assert given is not None
    return w("Swap {given} for {taken}", given=card_sign(given), taken=card_sign(view.face_up))


def _last_row(w: Words, table: TableView) -> tuple[Button, ...]:
    view = table.hand
    assert view.seat is not None
    if table.against_computers:
        # There out of turn too, so that the cards above it stay where they are.
        hint = button_id(Verb.HINT, table.id, table.step)
        return (Button("💡 " + w("Hint (no points)"), hint, enabled=bool(view.legal)),)
    asked = end_proposal(w, table) and not table.taken[view.seat].wants_end
    return (agree_button(w, table),) if asked else ()
