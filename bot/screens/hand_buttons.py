"""The buttons of a hand: the calls, the cards, and at most three others.

A chat anchors a message at its foot. So there is always one row under the cards, and whatever comes and goes
has a row above them: no card moves, and a second tap on a song hits nothing.
"""

from bot.language.words import Words
from bot.model.choosing import Choosing
from bot.model.names import SUIT_SIGNS, card_sign, suit_name
from bot.model.phrases import PHRASES, Phrase
from bot.model.progress import Wait
from bot.model.views import TableView
from bot.ui.buttons import Verb, button_id, parse_button
from bot.ui.screen import Button, Rows, Tone, in_rows
from engine.actions import Action, Bid, Call, Song, Trumps
from engine.cards import DECK, Card
from engine.players.bidding import likely_bids
from engine.view import Awaited, View
from render.scenes import slots_of

# About as wide as a card's label, since some apps size a button by its text.
EMPTY_SLOT = "\u2800·\u2800\u2800"
MOST_OTHER_BUTTONS = 3  # besides cards and calls
_BIDS_AT_ONE_TAP = 3
_CARDS_ABREAST = {3: 3, 6: 3, 8: 4, 10: 5, 12: 4}  # by the number dealt; a row holds five at most
_CALLS_ABREAST = 4  # a narrow Discord wraps a row of five

Row = tuple[Button, ...]

_CARDS = frozenset(map(str, DECK))


def play_id(table: TableView, action: Action | str, verb: Verb = Verb.PLAY) -> str:
    return button_id(verb, table.id, table.hand.seat, table.step, action)


def call_row(w: Words, table: TableView) -> Row:
    """The moves that are not cards: songs, Tute, the exchange, bids and trumps."""
    view = table.hand
    calls: list[Action] = [action for action in view.legal if not isinstance(action, Card | Bid)]
    calls += likely_bids(view, _BIDS_AT_ONE_TAP)
    if len(calls) > _CALLS_ABREAST:  # only beside a Tute, which wins outright
        calls = [call for call in calls if call is not Call.SWAP]
    return tuple(Button(_call_label(w, view, c, len(calls)), play_id(table, c), Tone.GREEN) for c in calls)


def _call_label(w: Words, view: View, call: Action, abreast: int) -> str:
    """A call's label, which is shorter the more calls share its row."""
    match call:
        case Song(suit, points) if abreast < 3:
            return w("Sing {points} {sign}", points=points, sign=SUIT_SIGNS[suit])
        case Song(suit, points):
            return f"{points} {SUIT_SIGNS[suit]}"
        case Bid(points):
            return str(points)
        case Trumps(suit):
            return suit_name(w, suit).capitalize()
        case Call.PASS:
            return w("Pass")
        case Call.TUTE:
            return w("¡Tute!")
    assert view.face_up is not None
    given = view.rules.exchange_card(view.face_up)
    assert given is not None
    if abreast == 1:
        return w("Swap {given} for {taken}", given=card_sign(given), taken=card_sign(view.face_up))
    return w("Swap the {n}", n=given.rank) if abreast < 4 else f"🔄 {given.rank}"


def foot_row(w: Words, table: TableView, choosing: Choosing, room: int | None) -> Row:
    """The row under the cards: the `room` most useful of the other buttons or, with None, all."""
    if choosing.phrases and table.may_speak:
        return _phrases(w, table)
    wanted = []
    if choosing.doubted:
        wanted.append(Button(w("Play anyway"), play_id(table, choosing.doubted, Verb.PLAY_ANYWAY), Tone.RED))
        room = room and min(room, 2)  # its label is long
    elif sum(isinstance(action, Bid) for action in table.hand.legal) > _BIDS_AT_ONE_TAP:
        wanted.append(Button(w("Other bids"), button_id(Verb.BIDS_PAGE, table.id, 1)))
    wanted += live_table(w, table)
    if table.against_computers and table.kind.has_hints:
        hint = button_id(Verb.HINT, table.id, table.step)
        wanted.append(Button("💡 " + w("Hint"), hint, enabled=bool(table.hand.legal)))
    wanted.append(Button(w("Rules"), button_id(Verb.TABLE_RULES, table.id)))
    if table.may_speak:
        wanted.append(Button("💬 " + w("Say"), button_id(Verb.SAY, table.id)))
    return tuple(wanted[:room])


def live_table(w: Words, table: TableView) -> Row:
    return (Button(w("Live table"), button_id(Verb.LIVE, table.id)),) if table.has_live_table else ()


def card_rows(table: TableView) -> Rows:
    view = table.hand
    inviting = view.legal if table.wait is not Wait.LAST_TRICK and view.awaited is Awaited.CARD else ()

    def tone(card: Card) -> Tone:
        return Tone.BLUE if card in inviting else Tone.GREEN if card == table.next_card else Tone.PLAIN

    buttons = [
        Button(card_sign(card), play_id(table, card), tone(card))
        if card
        else Button(EMPTY_SLOT, play_id(table, f"_{slot}"), enabled=False)
        for slot, card in enumerate(slots_of(view))
    ]
    return in_rows(buttons, _CARDS_ABREAST[len(buttons)])


def _phrases(w: Words, table: TableView) -> Row:
    # Where no card must follow suit, a trump lead drags nothing out.
    said = (phrase for phrase in PHRASES if phrase is not Phrase.ARRASTRO or table.options.rules.duties)
    return tuple(Button(w(PHRASES[phrase]), button_id(Verb.SAY, table.id, phrase)) for phrase in said)


def is_slot(button: Button) -> bool:
    """Whether the button is a card of the hand, or the place of one that has been played."""
    verb, arguments = parse_button(button.id) or (None, ())
    return verb == Verb.PLAY and (arguments[-1] in _CARDS or not button.enabled)
