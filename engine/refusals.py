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


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: Reason
    led: Suit | None = None
    to_beat: Card | None = None
