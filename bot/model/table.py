"""A table, as an immutable value. One table holds one match; a rematch is a new table."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from bot.model.people import Place
from bot.model.rooms import Room
from engine.match import Match
from engine.modes import Mode
from engine.players import Level


class Pace(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    SLOW = "slow"

    @property
    def seconds(self) -> int:
        """For one move."""
        return {Pace.QUICK: 30, Pace.NORMAL: 90, Pace.SLOW: 24 * 3600}[self]


@dataclass(frozen=True, slots=True)
class Options:
    mode: Mode = Mode.CLASSIC
    players: int = 4
    hands: int = 1
    tute: bool = True
    room: Room = Room.PASSPORT
    pace: Pace = Pace.NORMAL


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"  # missed two moves in a row
    LEFT = "left"


@dataclass(frozen=True, slots=True)
class Seat:
    """A person (`person`), a computer player (`level`), or someone who has been forgotten (neither)."""

    person: str | None = None
    name: str = ""
    level: Level | None = None
    presence: Presence = Presence.HERE
    misses: int = 0
    wants_end: bool = False

    @property
    def attending(self) -> bool:
        """A person who is playing their own cards."""
        return self.person is not None and self.presence is Presence.HERE

    @property
    def gone(self) -> bool:
        return self.presence is not Presence.HERE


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

    @property
    def has_result(self) -> bool:
        return self in (Ending.PLAYED, Ending.CONCEDED)


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    community: int  # `Community.id`
    place: Place
    language: str
    options: Options
    seats: tuple[Seat | None, ...]  # None is an empty chair, in the lobby
    host: str | None
    match: Match | None = None
    ending: Ending | None = None
    deadline: float | None = None  # when the table next acts by itself
    paused: bool = False  # the bot may not write in the table's place
    hinted: bool = False
    invited: tuple[str, ...] = ()  # by seat, or "": a rematch starts once these people have sat down
    follows: int | None = None  # the table that this one is a rematch of
    stood_in: tuple[int, ...] = ()  # the steps at which the computer moved for a person

    @property
    def phase(self) -> Phase:
        if self.ending is not None:
            return Phase.OVER
        if self.match is None:
            return Phase.LOBBY
        return Phase.BETWEEN_HANDS if self.match.hand.over else Phase.PLAYING

    @property
    def step(self) -> int:
        """Grows with every action and deal. A card button carries the step that it was drawn for."""
        return sum(len(hand.moves) + 1 for hand in self.match.hands) if self.match else 0

    @property
    def turn_number(self) -> int:
        """Grows with every card and deal, so it names a turn: a song or an exchange does not end one."""
        hands = self.match.hands if self.match else ()
        return sum(len(hand.tricks) * hand.players + len(hand.trick) + 1 for hand in hands)

    @property
    def hand_number(self) -> int:
        return len(self.match.hands) if self.match else 1

    @property
    def turn(self) -> int | None:
        return self.match.hand.turn if self.match and self.ending is None else None

    @property
    def taken(self) -> tuple[Seat, ...]:
        """The seats that are not empty: all of them, once the match has started."""
        return tuple(seat for seat in self.seats if seat is not None)

    @property
    def attending(self) -> tuple[str, ...]:
        return tuple(seat.person for seat in self.taken if seat.person and seat.attending)

    @property
    def against_computers(self) -> bool:
        """Only one person has sat down."""
        return sum(seat.level is None for seat in self.taken) == 1

    def seat_of(self, person: str) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat and seat.person == person), None)

    def with_seat(self, number: int, seat: Seat | None) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))
