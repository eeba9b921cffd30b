"""Puts the engine's refusal of a move into the player's language."""

from bot.language.words import Refused, mark
from bot.model.names import counts_buenas, suit_name, the_card
from engine.refusals import Reason, Refusal
from engine.rules import Rules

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
    Reason.MUST_FOLLOW_TRUMPS: mark("House rule: a trump lead must be answered with a trump."),
    Reason.NO_SONGS: mark("This game has no songs: only the cards count."),
    Reason.ONLY_SOLOIST_SINGS: mark("Only the soloist sings: the defenders score with tricks alone."),
    Reason.NO_SUCH_SONG_WITH_SOTA: mark("In this game a song takes the rey and the sota of one suit."),
    Reason.NO_TUTE_WITH_SOTAS: mark("In this game Tute takes the four reyes or the four sotas."),
    Reason.EXCHANGE_OFF: mark("House rule: the face-up card can't be taken."),
    Reason.FACE_UP_TOO_LOW: mark("The 7 takes the pinta only if it is an ace, 3, rey, sota or caballo."),
    Reason.SWAP_OR_PASS: mark("Before the last draw you may only swap the 7 of trumps, or pass."),
    Reason.NO_PASSING: mark("You can't pass now: play a card."),
    Reason.BID_OR_PASS: mark("No card is played until the auction is over: bid or pass."),
    Reason.NO_SUCH_BID: mark("Bids go in fives, from 60 to 230."),
    Reason.BID_TOO_LOW: mark("The highest bid is {bid}: bid more, or pass."),
    Reason.NO_BIDDING: mark("There is no auction now: play a card."),
    Reason.NAME_TRUMPS: mark("The auction is yours: name trumps before you lead."),
    Reason.TRUMPS_SET: mark("Trumps are already set for this hand."),
}
_IN_GUINOTE = _REASONS | {Reason.MUST_BEAT: mark("The lead was {suit}: you must follow suit and top {card}.")}


def explain(refusal: Refusal, rules: Rules) -> Refused:
    return Refused(
        (_IN_GUINOTE if counts_buenas(rules) else _REASONS)[refusal.reason],
        suit=lambda w: suit_name(w, refusal.led) if refusal.led else "",
        card=lambda w: the_card(w, refusal.to_beat) if refusal.to_beat else "",
        bid=refusal.bid or 0,
    )
