"""How far a table has come, what it waits for, and who is still there."""

from enum import Enum, StrEnum, auto

NEXT_DEAL_SECONDS = 20
FIRST_CARD_SECONDS = 180  # at a table that starts unasked


class Phase(Enum):
    LOBBY = auto()
    PLAYING = auto()
    BETWEEN_HANDS = auto()
    OVER = auto()


class Ending(StrEnum):
    PLAYED = "played"
    CONCEDED = "conceded"
    # The rest have no result.
    DESERTED = "deserted"
    AGREED = "agreed"
    MODERATOR = "moderator"
    IDLE = "idle"
    PLACE_GONE = "place_gone"
    SET_ASIDE = "set_aside"
    RESTORED = "restored"  # from a backup, since which its players have seen more cards

    @property
    def has_result(self) -> bool:
        return self in (Ending.PLAYED, Ending.CONCEDED)


class Wait(Enum):
    NOTHING = auto()
    START = auto()  # closes when the time is up
    PERSON = auto()
    COMPUTER = auto()
    LAST_TRICK = auto()  # a person's only card plays itself
    NEXT_DEAL = auto()
    RETURN = auto()  # everyone is away, and computers never play on alone; closes when the time is up
    PERMISSION = auto()  # closes when the time is up


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"  # missed two moves in a row
    LEFT = "left"
