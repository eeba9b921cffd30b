"""Why not, in the player's language."""

from bot.language.words import Refused, mark
from bot.model.names import suit_name, the_card
from engine.refusals import Reason, Refusal

_REASONS = {
    Reason.HAND_OVER: mark("This hand is over."),
    Reason.NOT_HELD: mark("You don't hold that card."),
    Reason.MUST_BEAT: mark("The lead was {suit}: you must follow suit and beat {card}."),
    Reason.MUST_FOLLOW: mark("The lead was {suit}: you must follow suit."),
    Reason.MUST_TRUMP: mark("You have no {suit}: you must play a trump."),
    Reason.MUST_OVERTRUMP: mark("You have no {suit}: you must play a trump above {card}."),
    Reason.TRICK_NOT_WON: mark("You can do that only after your side takes a trick."),
    Reason.ONE_SONG_A_TRICK: mark("One song a trick: yours must wait for a later one."),
    Reason.SONGS_LOST: mark("You passed over a song, so you can't sing in this hand."),
    Reason.NO_SUCH_SONG: mark("A song takes the rey and the caballo of one suit."),
    Reason.ALREADY_SUNG: mark("That suit has already been sung."),
    Reason.FORTY_FIRST: mark("You must sing the 40 before a 20."),
    Reason.TUTE_OFF: mark("The Tute call is off at this table."),
    Reason.TUTE_AFTER_SONG: mark("There is no Tute once someone has sung."),
    Reason.NO_TUTE: mark("Tute takes the four reyes or the four caballos."),
    Reason.NO_STOCK: mark("There is no stock to exchange with."),
    Reason.NO_EXCHANGE: mark("You don't hold the trump that takes the face-up card."),
}


def explain(refusal: Refusal) -> Refused:
    return Refused(
        _REASONS[refusal.reason],
        suit=lambda w: suit_name(w, refusal.led) if refusal.led else "",
        card=lambda w: the_card(w, refusal.to_beat) if refusal.to_beat else "",
    )
