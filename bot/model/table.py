"""A table, as an immutable value. One table holds one match; a rematch is a new table."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from bot.model.kinds import FRIENDLY, Kind
from bot.model.options import Options, Pace
from bot.model.people import Choices, PersonId, Place
from bot.model.phrases import Phrase
from bot.model.progress import FIRST_CARD_SECONDS, Ending, Phase, Presence
from bot.model.views import Display
from bot.runtime.clock import DAY
from engine.actions import Call
from engine.cards import Card
from engine.hand import legal_actions
from engine.match import Match
from engine.players import Level
from engine.state import Deal, Hand

OPEN_CLUB = -1  # the community of the matches whose people belong to several

_REMINDED_AT = 0.8  # of a slow turn
_CALLED_AFTER = 15  # seconds of a faster one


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
        """The name or alias that people of other communities see."""
        return self.name if self.person is None or self.choices.use_name else self.choices.alias or "?"

    def name_in(self, place: Place | None) -> str:
        at_home = place is not None and self.place is not None and place.same_community(self.place)
        return self.name if at_home else self.outside_name

    @property
    def attending(self) -> bool:
        """Whether the seat has a person who is playing their own cards."""
        return self.person is not None and self.presence is Presence.HERE

    @property
    def gone(self) -> bool:
        return self.presence is not Presence.HERE

    @property
    def has_left(self) -> bool:
        return self.presence is Presence.LEFT


@dataclass(frozen=True)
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
    kind: Kind = FRIENDLY
    event: int | None = None  # what it is part of, for its kind: a day, a rung, a tournament
    code: str | None = None  # its invitation
    reminded: int = 0  # the last turn whose player was reminded
    removed: tuple[PersonId, ...] = ()  # guests whom the host has sent away
    patience_left: float | None = None  # seconds that this turn may still be held up by a barred chat

    @cached_property
    def phase(self) -> Phase:
        if self.ending is not None:
            return Phase.OVER
        if self.match is None:
            return Phase.LOBBY
        return Phase.BETWEEN_HANDS if self.match.hand.over else Phase.PLAYING

    @cached_property
    def step(self) -> int:
        """The count of actions and deals so far. A card button carries the step that it was drawn for."""
        return sum(len(hand.moves) + 1 for hand in self.match.hands) if self.match else 0

    @cached_property
    def turn_number(self) -> int:
        """The number of this turn. It grows with every card, bid, pass and deal, but not with a song."""
        return sum(map(_turns_begun, self.match.hands)) if self.match else 0

    @property
    def hand_number(self) -> int:
        """The number of this deal, counting even those that all passed."""
        return len(self.match.hands) if self.match else 1

    @cached_property
    def turn(self) -> int | None:
        return self.match.hand.turn if self.match and self.ending is None else None

    @cached_property
    def taken(self) -> tuple[Seat, ...]:
        """The seats that are not empty: all of them, once the match has started."""
        return tuple(seat for seat in self.seats if seat is not None)

    @cached_property
    def attending(self) -> tuple[PersonId, ...]:
        return tuple(seat.person for seat in self.taken if seat.person and seat.attending)

    @cached_property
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
    def barred_chats(self) -> list[Place]:
        """The chats that show the table, and where the bot may not write now."""
        return [display.place for display in self.displays if display.paused]

    @cached_property
    def paused(self) -> bool:
        """Whether the bot is barred from the chat of those whom the table waits for."""
        barred = self.barred_chats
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
        """Whether turns have a clock. Alone against computers, they have none."""
        return self.match is None or not self.against_computers

    @property
    def slow(self) -> bool:
        """Whether people play it against each other over days."""
        return self.options.pace is Pace.SLOW and self.timed

    @property
    def turn_seconds(self) -> int:
        if self.kind.starts_unasked and self.timed and self.turn_number <= len(self.seats):
            return max(self.options.pace.seconds, FIRST_CARD_SECONDS)
        return self.options.pace.seconds if self.timed else DAY

    @property
    def automatic_card(self) -> Card | None:
        """The card that the person in turn has left to the bot. It is secret until it is played.

        There is none while they could do anything but play a card: sing, exchange, bid or pass.
        """
        seat = None if self.turn is None else self.taken[self.turn]
        if not (self.match and seat and seat.attending and (seat.next_card or seat.choices.plays_forced)):
            return None
        if self.kind.guided:
            return None
        legal = legal_actions(self.match.hand)
        cards = [action for action in legal if isinstance(action, Card)]
        if len(cards) < len(legal):
            return None
        if seat.next_card in cards:
            return seat.next_card
        return cards[0] if seat.choices.plays_forced and len(cards) == 1 else None

    @property
    def reminder_lead(self) -> float:
        """How long before the deadline the person in turn is still to be reminded; 0 if they are not."""
        if self.match is None or self.turn is None or not self.timed:
            return 0
        seat, seconds = self.taken[self.turn], self.turn_seconds
        if not seat.attending or not (self.slow or (seat.place and seat.place.private)):
            return 0
        if self.reminded == self.turn_number:
            return 0
        if self.slow:
            return seconds * (1 - _REMINDED_AT)
        # A private chat has no nudge, and an edit makes no sound: they may not know that play has begun.
        moved = any(move.seat == self.turn for move in self.match.hand.moves)
        watching = moved and not (seat.misses or seat.choices.plays_forced)  # or the bot may have moved
        return 0 if watching else seconds - _CALLED_AFTER

    @property
    def in_open_club(self) -> bool:
        return self.community == OPEN_CLUB

    def name_for(self, seat: Seat, viewer: PersonId | Place) -> str:
        """A seat's name as this viewer may see it: across communities it may be an alias."""
        if self.kind.assigns_chats and not self.in_open_club and self._is_a_players_own(viewer):
            return seat.name  # they are of one community, even if each plays from a private chat
        if isinstance(viewer, Place):
            return seat.name_in(viewer)
        place = next((own.place for own in self.taken if own.person == viewer), None)
        return seat.name_in(place) if place or self._known_outside else seat.name

    def _is_a_players_own(self, viewer: PersonId | Place) -> bool:
        if isinstance(viewer, Place):
            return viewer.private and viewer in self.places
        return self.seat_of(viewer) is not None

    @property
    def _known_outside(self) -> bool:
        """Whether someone with no seat here may be of another community."""
        communities = {(place.platform, place.community) for place in self.places}
        return self.in_open_club or len(communities) > 1 or bool(self.code and not self.match)

    def display_in(self, place: Place | None) -> Display | None:
        return next((display for display in self.displays if display.place == place), None)

    def has_left(self, person: PersonId) -> bool:
        return any(seat.person == person and seat.has_left for seat in self.taken)

    def seat_of(self, person: PersonId) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat and seat.person == person), None)

    def with_seat(self, number: int, seat: Seat | None) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))


def _turns_begun(hand: Hand) -> int:
    turns = len(hand.tricks) * hand.players + len(hand.trick) + 1
    if hand.auction:
        return turns + len(hand.auction.spoken) + bool(hand.auction.trumps)
    if len(hand.moves) < turns:
        return turns
    # At the last chance a pass ends a turn, and so does the partner's exchange after one.
    pairs = pairwise(move.action for move in hand.moves)
    return turns + sum(now is Call.PASS or (before, now) == (Call.PASS, Call.SWAP) for before, now in pairs)


@dataclass(frozen=True, slots=True)
class TableSpec:
    """How a table begins: as a lobby or, with `start`, as a match."""

    community: int
    options: Options
    seats: tuple[Seat | None, ...]  # any that are left out are empty
    displays: tuple[Display, ...] = ()
    host: PersonId | None = None
    start: bool = False
    level: Level | None = None  # of the computers that take the empty chairs, if not the usual
    deal: Deal | None = None  # the first hand, if it is not to be shuffled
    resumed: Hand | None = None  # or one that was broken off at another table
    invited: tuple[PersonId | None, ...] = ()
    follows: int | None = None
    kind: Kind = FRIENDLY
    event: int | None = None
    code: str | None = None
