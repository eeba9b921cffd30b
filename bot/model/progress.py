"""How far a table has come, what it waits for, and who is still there."""

from enum import Enum, StrEnum, auto

NEXT_DEAL_SECONDS = 20
FIRST_CARD_SECONDS = 180  # at a table that starts unasked


class Kind(StrEnum):
    """What a table was opened for."""

    FRIENDLY = "friendly"
    QUEUE = "queue"
    LESSON = "lesson"
    DAILY = "daily"
    LADDER = "ladder"
    TOURNAMENT = "tournament"

    @property
    def counts(self) -> bool:
        """In the standings."""
        return self not in (Kind.LESSON, Kind.DAILY)

    @property
    def has_rematch(self) -> bool:
        return self in (Kind.FRIENDLY, Kind.QUEUE)

    @property
    def starts_unasked(self) -> bool:
        """While its players may be looking elsewhere."""
        return self in (Kind.QUEUE, Kind.TOURNAMENT)

    @property
    def has_hints(self) -> bool:
        return self is Kind.FRIENDLY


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
