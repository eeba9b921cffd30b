"""The reader's cards and buttons. They are taken from the chat's screen, so a feature's changes hold here."""

from typing import NamedTuple

from bot.language.words import Words
from bot.model.choosing import Choosing
from bot.model.names import card_name, suit_name
from bot.model.progress import Wait
from bot.model.reasons import explain
from bot.model.views import TableView
from bot.screens.events import song_name
from bot.screens.hand_buttons import foot_row, play_id
from bot.screens.live import messages, parts
from bot.screens.position import is_newcomer
from bot.ui.buttons import Verb, parse_button
from bot.ui.screen import Button, Screen, Tone
from engine.actions import Action, Bid, Call, Song, Trumps
from engine.cards import Card
from engine.view import Awaited, View
from render.scenes import slots_of


class Controls(NamedTuple):
    cards: dict[str, Button]  # by the last word of their ids
    calls: list[messages.CallData]
    menu: list[list[messages.ButtonData]]


def controls(w: Words, table: TableView, screen: Screen) -> Controls:
    """Sort a hand's buttons. What stands above the cards in a chat is a call, and what is below is menu."""
    view = table.hand
    legal = {str(action): action for action in view.legal if not isinstance(action, Card)}
    found, above = Controls({}, [], []), True
    for row in screen.buttons:
        rest = []
        for button in row:
            verb, arguments = parse_button(button.id) or (None, ())
            if verb == Verb.PLAY and arguments[-1] in legal:
                found.calls.append(_call(w, view, legal[arguments[-1]], button))
            elif verb == Verb.PLAY:
                above, found.cards[arguments[-1]] = False, button
            elif verb == Verb.SAY:  # a chat keeps the phrases behind this button, and the menu has room
                found.menu.append([parts.button(b) for b in foot_row(w, table, Choosing(phrases=True), None)])
            elif verb == Verb.BIDS_PAGE:
                continue
            elif above or verb == Verb.PLAY_ANYWAY:
                found.calls.append(_other_call(button))
            else:
                rest.append(parts.button(button))
        if rest:
            found.menu.append(rest)
    return found


def _other_call(button: Button) -> messages.CallData:
    return {
        "label": button.label,
        "name": button.label,
        "id": button.id,
        "look": "red" if button.tone is Tone.RED else "quiet",
        "suit": "",
        "cards": [],
    }


def _call(w: Words, view: View, action: Action, button: Button) -> messages.CallData:
    call = _other_call(button)
    call["look"] = "quiet" if action is Call.PASS and len(view.legal) > 1 else "gold"
    if isinstance(action, Song):
        call["label"], call["suit"] = w("Sing {n}", n=action.points), action.suit
        call["name"] = f"{call['label']}: {song_name(w, action)}"
    elif isinstance(action, Trumps):
        call["label"] = call["name"] = suit_name(w, action.suit).capitalize()
        call["suit"] = action.suit
    elif action is Call.SWAP and view.face_up and (given := view.rules.exchange_card(view.face_up)):
        call["label"], call["cards"] = w("Swap"), [str(given), str(view.face_up)]
        call["name"] = f"{call['label']}: {card_name(w, given)}, {card_name(w, view.face_up)}"
    return call


def all_bids(table: TableView) -> list[messages.ButtonData]:
    bids = (action for action in table.hand.legal if isinstance(action, Bid))
    return [parts.button(Button(str(bid.points), play_id(table, bid))) for bid in bids]


def held_cards(
    w: Words, table: TableView, buttons: dict[str, Button], prompt: str
) -> list[messages.HeldCard | None]:
    """The reader's cards. While none is asked for, `prompt` is the reason that each can't be played."""
    view = table.hand
    assert view.seat is not None
    invited = {card for card, button in buttons.items() if button.tone is Tone.BLUE}
    rules, duty = view.rules, view.duty if invited else None
    why_not = explain(duty, rules).reason(w) if duty else ""
    chooses_ahead = table.takes_next_card and view.turn != view.seat and view.awaited is Awaited.CARD
    any_will_do = chooses_ahead or table.taken[view.seat].gone
    may_lose_song = any(isinstance(action, Song) or action is Call.TUTE for action in view.legal)
    sure = table.wait is Wait.PERSON and not may_lose_song
    some_only = 0 < len(invited) < len(view.cards)
    shows_worth = is_newcomer(table) or table.kind.guided

    def held(card: Card) -> messages.HeldCard:
        written = str(card)
        asked = written in invited
        reason = prompt if not invited else "" if card in view.legal else why_not
        shown: messages.HeldCard = {
            "card": written,
            "name": card_name(w, card),
            "id": buttons[written].id,
            "look": "chosen" if card == table.next_card else "plain",
            "playable": asked or any_will_do,
            "flies": asked and sure,
            "reason": "" if asked or any_will_do else reason,
            "worth": f"+{rules.points(card)}" if shows_worth and rules.points(card) else "",
        }
        if some_only:
            shown["look"] = "raised" if asked else "shaded"
        return shown

    return [held(card) if card else None for card in slots_of(view)]
