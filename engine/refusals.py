"""Why an action is not allowed."""

from dataclasses import dataclass
from enum import Enum

from engine.cards import Card, Suit


class Reason(Enum):
    HAND_OVER = "the hand is over"
    NOT_HELD = "the player in turn does not hold that card"
    MUST_BEAT = "the player must follow suit and beat the best card"
    MUST_FOLLOW = "the player must follow suit"
    MUST_TRUMP = "the player must trump"
    MUST_OVERTRUMP = "the player must play a higher trump"
    TRICK_NOT_WON = "the player's side did not take the trick before"
    ONE_SONG_A_TRICK = "there has been a song in this trick"
    SONGS_LOST = "the player passed over a song, and has lost them all"
    NO_SUCH_SONG = "the player does not hold that song"
    ALREADY_SUNG = "that suit has been sung"
    FORTY_FIRST = "the 40 must be sung before a 20"
    TUTE_OFF = "the Tute call is off"
    TUTE_AFTER_SONG = "there is no Tute after a song"
    NO_TUTE = "the player holds neither four reyes nor four caballos"
    NO_STOCK = "there is no stock to exchange with"
    NO_EXCHANGE = "the player does not hold the trump that takes the face-up card"
    MUST_FOLLOW_TRUMPS = "by house rule, a trump lead must be answered with a trump"
    NO_SONGS = "this game has no songs"
    ONLY_SOLOIST_SINGS = "only the soloist sings"
    NO_SUCH_SONG_WITH_SOTA = "the player does not hold that song, which here is rey and sota"
    NO_TUTE_WITH_SOTAS = "the player holds neither four reyes nor four sotas"
    EXCHANGE_OFF = "by house rule, the face-up card can't be taken"
    FACE_UP_TOO_LOW = "only an as, 3, rey, sota or caballo can be taken"
    SWAP_OR_PASS = "before the final draw, the player may only exchange or pass"
    NO_PASSING = "the player must play a card, and can't pass"
    BID_OR_PASS = "the auction is on, so the player must bid or pass"
    NO_SUCH_BID = "a bid is a multiple of 5 from 60 to 230"
    BID_TOO_LOW = "a bid must be above every earlier one"
    NO_BIDDING = "there is no auction now"
    NAME_TRUMPS = "the soloist must name trumps first"
    TRUMPS_SET = "trumps are already set"


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: Reason
    led: Suit | None = None
    to_beat: Card | None = None
    bid: int | None = None  # the highest so far
