"""One short line that tells a player what they may do now. A wrong tap gets the whole rule."""

from bot.language.words import Words
from bot.model.names import card_sign, counts_buenas, suit_name, the_card
from bot.model.progress import Wait
from bot.model.views import TableView
from engine.actions import Call, Song
from engine.refusals import Reason, Refusal
from engine.view import Awaited, View


def advice(w: Words, table: TableView) -> str:
    view = table.hand
    if table.next_card or not view.legal:
        return _ahead(w, table)
    if table.wait is not Wait.PERSON:
        return ""
    if view.awaited is Awaited.BID:
        return w("Bid the points you'd make, or pass.") if len(view.legal) > 1 else w("You can only pass.")
    if view.awaited is Awaited.TRUMPS:
        return w("The auction is yours: name trumps.")
    if view.awaited is Awaited.LAST_CHANCE:
        return (
            w("Last chance to swap your 7.")
            if Call.SWAP in view.legal
            else w("No 7 of trumps to swap: pass.")
        )
    if Call.TUTE in view.legal:
        return w("You can call Tute and win!")
    if any(isinstance(action, Song) for action in view.legal):
        return w("You can sing before you play.")
    if Call.SWAP in view.legal:
        return (
            w("You can take the pinta.") if counts_buenas(view.rules) else w("You can take the face-up card.")
        )
    if not view.trick:
        return w("You lead: play any card.")
    return _duty(w, view, view.duty) if view.duty else w("Play any card.")


def _duty(w: Words, view: View, duty: Refusal) -> str:
    suit, card = suit_name(w, view.trick[0].suit), the_card(w, duty.to_beat) if duty.to_beat else ""
    match duty.reason:
        case Reason.MUST_BEAT if counts_buenas(view.rules):
            return w("Top {card}.", card=card)
        case Reason.MUST_BEAT:
            return w("Beat {card}.", card=card)
        case Reason.MUST_TRUMP:
            return w("No {suit}: you must trump.", suit=suit)
        case Reason.MUST_OVERTRUMP:
            return w("Trump above {card}.", card=card)
    return w("You must follow suit: {suit}.", suit=suit)


def _ahead(w: Words, table: TableView) -> str:
    if table.next_card:
        return w("✅ {card} is your next card.", card=card_sign(table.next_card))
    offered = table.takes_next_card and table.hand.awaited is Awaited.CARD
    return w("You can tap your next card now.") if offered else ""
