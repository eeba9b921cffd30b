"""A table, as an immutable value. One table holds one match; a rematch is a new table."""

from dataclasses import dataclass, replace

from bot.model.options import Options
from bot.model.people import Choices, PersonId, Place
from bot.model.phrases import Phrase
from bot.model.progress import Ending, Kind, Phase, Presence
from bot.model.views import Display
from engine.cards import Card
from engine.match import Match
from engine.players import Level
from engine.state import Deal

OPEN_CLUB = -1  # the community of the matches whose people belong to several


@dataclass(frozen=True, slots=True)
class Seat:
    """A person (`person`), a computer player (`level`), or someone who has been forgotten (neither)."""

    person: PersonId | None = None
    name: str = ""
    place: Place | None = None  # the chat that the person plays from
    language: str = "en"  # that chat's
    level: Level | None = None
    presence: Presence = Presence.HERE
    misses: int = 0
    wants_end: bool = False
    community: int = 0  # `Community.id` of the place
    choices: Choices = Choices()  # noqa: RUF009 (it is frozen)
    stake_agreed: int | None = None  # the most that the button which seated them showed
    said: tuple[Phrase, int] | None = None  # and the turn at which it was
    next_card: Card | None = None  # chosen ahead of their turn

    @property
    def outside_name(self) -> str:
        """As people of other communities see it."""
        return self.name if self.person is None or self.choices.use_name else self.choices.alias or "?"

    def name_in(self, place: Place | None) -> str:
        at_home = place is not None and self.place is not None and place.same_community(self.place)
        return self.name if at_home else self.outside_name

    @property
    def attending(self) -> bool:
        """A person who is playing their own cards."""
        return self.person is not None and self.presence is Presence.HERE

    @property
    def gone(self) -> bool:
        return self.presence is not Presence.HERE

    @property
    def has_left(self) -> bool:
        return self.presence is Presence.LEFT


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    community: int  # whose standings it counts in
    options: Options
    seats: tuple[Seat | None, ...]  # None is an empty chair, in the lobby
    host: PersonId | None = None
    displays: tuple[Display, ...] = ()
    match: Match | None = None
    ending: Ending | None = None
    deadline: float | None = None  # when the table next acts by itself
    hinted: bool = False
    invited: tuple[PersonId | None, ...] = ()  # by seat: a rematch starts once these people have sat down
    follows: int | None = None  # the table that this one is a rematch of
    stood_in: tuple[int, ...] = ()  # the steps at which the computer moved for a person
    kind: Kind = Kind.FRIENDLY
    event: int | None = None  # what it is part of, for its kind: a day, a rung, a tournament
    code: str | None = None  # its invitation
    reminded: int = 0  # the last turn whose player was reminded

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
    def attending(self) -> tuple[PersonId, ...]:
        return tuple(seat.person for seat in self.taken if seat.person and seat.attending)

    @property
    def people(self) -> int:
        return sum(seat.level is None for seat in self.taken)

    @property
    def against_computers(self) -> bool:
        return self.people == 1

    @property
    def places(self) -> tuple[Place, ...]:
        """Every chat that shows the table or has a player at it."""
        seated = (seat.place for seat in self.taken if seat.place)
        return tuple(dict.fromkeys((*(display.place for display in self.displays), *seated)))

    @property
    def platforms(self) -> frozenset[str]:
        return frozenset(place.platform for place in self.places)

    @property
    def paused(self) -> bool:
        """The bot may not write to those whom the table waits for."""
        barred = [display.place for display in self.displays if display.paused]
        if not barred:
            return False
        if self.turn is not None and self.taken[self.turn].attending:
            return self.taken[self.turn].place in barred
        return all(seat.place in barred for seat in self.taken if seat.place and not seat.has_left)

    @property
    def waits_on(self) -> str:
        """The platform whose absence stops the table's clock; "" when any of several can carry it on."""
        seat = None if self.turn is None else self.taken[self.turn]
        if seat and seat.person and seat.attending:
            return seat.person.platform
        first, *others = self.platforms or {""}
        return "" if others else first

    @property
    def timed(self) -> bool:
        """Alone against computers, there is no clock."""
        return self.match is None or not self.against_computers

    @property
    def in_open_club(self) -> bool:
        return self.community == OPEN_CLUB

    def name_for(self, seat: Seat, viewer: PersonId | Place) -> str:
        """The only way that a name reaches anyone: across communities it may be an alias."""
        if isinstance(viewer, Place):
            return seat.name_in(viewer)
        place = next((own.place for own in self.taken if own.person == viewer), None)
        return seat.name_in(place) if place or self.in_open_club else seat.name

    def has_left(self, person: PersonId) -> bool:
        return any(seat.person == person and seat.has_left for seat in self.taken)

    def seat_of(self, person: PersonId) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat and seat.person == person), None)

    def with_seat(self, number: int, seat: Seat | None) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))


@dataclass(frozen=True, slots=True)
class TableSpec:
    """How a table begins: as a lobby or, with `start`, as a match."""

    community: int
    options: Options
    seats: tuple[Seat | None, ...]  # any that are left out are empty
    displays: tuple[Display, ...] = ()
    host: PersonId | None = None
    start: bool = False
    level: Level = Level.NORMAL  # of the computers that take the empty chairs at the start
    deal: Deal | None = None  # the first hand, if it is not to be shuffled
    invited: tuple[PersonId | None, ...] = ()
    follows: int | None = None
    kind: Kind = Kind.FRIENDLY
    event: int | None = None
