"""The buttons of a hand.

A chat holds a message by its foot. So the rows from the cards down are the same all through a match, and
whatever comes and goes has one row above the cards: no card moves, and a second tap on a song hits nothing.
"""

from bot.language.words import Words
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
_SPACER = "\u2800" * 3
_BIDS_AT_ONE_TAP = 3
_CARDS_ABREAST = {3: 3, 6: 3, 8: 4, 10: 5, 12: 4}  # by the number dealt; a row holds five at most
_CALLS_ABREAST = 4  # a narrow Discord wraps a row of five
_PHRASE_SIGNS = {Phrase.ARRASTRO: "📣", Phrase.WELL_PLAYED: "👏", Phrase.VAMOS: "💪"}

Row = tuple[Button, ...]

_CARDS = frozenset(map(str, DECK))


def play_id(table: TableView, action: Action | str, verb: Verb = Verb.PLAY) -> str:
    return button_id(verb, table.id, table.hand.seat, table.step, action)


def call_row(w: Words, table: TableView) -> Row:
    """Whatever the player may do that is not a card."""
    view = table.hand
    calls: list[Action] = [action for action in view.legal if not isinstance(action, Card | Bid)]
    calls += likely_bids(view, _BIDS_AT_ONE_TAP)
    if len(calls) > _CALLS_ABREAST:  # only beside a Tute, which wins outright
        calls = [call for call in calls if call is not Call.SWAP]
    return tuple(Button(_call_label(w, view, c, len(calls)), play_id(table, c), Tone.GREEN) for c in calls)


def _call_label(w: Words, view: View, call: Action, abreast: int) -> str:
    """The more there are in the row, the shorter."""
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


def lasting_rows(w: Words, table: TableView, doubted: Card | None) -> Rows:
    """The cards, and the rows under them."""
    *cards, last = _card_rows(table)
    rules = Button(w("Rules"), button_id(Verb.TABLE_RULES, table.id))
    hints = table.against_computers and table.kind.has_hints
    talks = not table.against_computers
    spare = len(cards[0]) - len(last) if cards else 0
    # Telegram stretches a short row, and the cards would no longer lie as in the picture.
    last += tuple(Button(_SPACER, play_id(table, f"_x{n}"), enabled=False) for n in range(spare))
    foot: list[Row]
    if spare > 1 and (hints or talks):
        last = (*last[:-1], rules)
        foot = [(_hint(w, table),) if hints else _phrases(w, table)]
    elif talks and len(_phrases(w, table)) < 3:
        foot = [(*_phrases(w, table), rules)]
    elif talks and len(cards) < 2:
        foot = [_phrases(w, table), (rules,)]
    elif talks:  # twelve cards leave one row
        foot = [(*_phrases(w, table, signs=True), rules)]
    else:
        foot = [(_hint(w, table), rules) if hints else (rules,)]

    if doubted:
        anyway = Button(w("Play anyway"), play_id(table, doubted, Verb.PLAY_ANYWAY), Tone.RED)
        foot[0] = (anyway, rules) if rules in foot[0] else (anyway,)
    elif sum(isinstance(action, Bid) for action in table.hand.legal) > _BIDS_AT_ONE_TAP:
        more = Button(w("Other bids"), button_id(Verb.BIDS_PAGE, table.id, 1))
        foot[0] = (more, _hint(w, table, short=True), rules) if hints else (more, rules)
    return (*cards, last, *foot)


def _card_rows(table: TableView) -> Rows:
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


def _hint(w: Words, table: TableView, *, short: bool = False) -> Button:
    label = w("Hint (0 pts)") if short else "💡 " + w("Hint (no points)")
    return Button(label, button_id(Verb.HINT, table.id, table.step), enabled=bool(table.hand.legal))


def _phrases(w: Words, table: TableView, *, signs: bool = False) -> Row:
    return tuple(
        Button(_PHRASE_SIGNS[phrase] if signs else w(words), button_id(Verb.SAY, table.id, phrase))
        for phrase, words in PHRASES.items()
        if phrase is not Phrase.ARRASTRO
        or table.options.rules.duties  # with none, a trump lead drags nothing
    )


def is_slot(button: Button) -> bool:
    """A card of the hand, or the place of one that has been played."""
    verb, arguments = parse_button(button.id) or (None, ())
    return verb == Verb.PLAY and (arguments[-1] in _CARDS or not button.enabled)
