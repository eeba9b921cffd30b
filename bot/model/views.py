"""What may be known of a table outside `tables/` and the features. Nothing here holds a hidden card."""

from dataclasses import dataclass
from functools import cached_property

from bot.model.kinds import Kind
from bot.model.options import Options, Pace
from bot.model.people import Choices, PersonId, Place
from bot.model.phrases import Phrase
from bot.model.progress import Ending, Phase, Presence, Wait
from engine.cards import Card
from engine.players import Level
from engine.view import View

SeriesTally = tuple[tuple[tuple[str, ...], int], ...]  # each side's names and wins, leaders first


@dataclass(frozen=True, slots=True)
class Display:
    """One public showing of a table."""

    place: Place
    language: str
    paused: bool = False  # the bot may not write there


@dataclass(frozen=True, slots=True)
class Outline:
    """Where a table shows and whose move it is: enough to send its screens, and not to draw one."""

    id: int
    phase: Phase
    hand: int
    step: int
    turn: int
    players: int
    slow: bool
    timed: bool
    paused: bool
    deadline: float | None
    displays: tuple[Display, ...]
    seated: dict[PersonId, Place]
    attending: tuple[PersonId, ...]
    awaited: PersonId | None
    mover: PersonId | None
    laid: int | None  # cards of the trick in play; None unless the last move was a card
    ahead: dict[PersonId, int]  # the fewest cards that others play before each person's turn

    @property
    def places(self) -> set[Place]:
        return {*(display.place for display in self.displays), *self.seated.values()}

    @property
    def awaited_in(self) -> Place | None:
        return self.seated.get(self.awaited) if self.awaited else None

    def display_in(self, place: Place | None) -> Display | None:
        return next((display for display in self.displays if display.place == place), None)


@dataclass(frozen=True, slots=True)
class SeatView:
    name: str  # "" for someone who has been forgotten
    level: Level | None
    presence: Presence
    attending: bool
    misses: int
    wants_end: bool
    host: bool
    guest: bool  # from outside the viewer's community
    said: Phrase | None  # within the last trick

    @property
    def gone(self) -> bool:
        return self.presence is not Presence.HERE


@dataclass(frozen=True)
class TableView:
    """What one seat, or a chat's spectators, may know."""

    id: int
    language: str  # of the viewer's chat
    options: Options
    seats: tuple[SeatView | None, ...]
    seat: int | None  # the viewer's
    phase: Phase
    wait: Wait
    ending: Ending | None
    deadline: float | None
    paused: bool
    step: int
    against_computers: bool
    timed: bool
    kind: Kind
    event: int | None
    in_open_club: bool
    has_display: bool  # the viewer's chat shows the table in public
    has_live_table: bool = False  # the owner has set an address at which seats can play in a browser
    on_page: bool = False  # the screen is for that page, which draws the cards itself and has room
    next_deal_in: int | None = None  # seconds from a hand's end; None when it waits for a tap
    stake: int = 0  # in a lobby and in a result
    series: SeriesTally = ()  # in a rematch's lobby and result
    # The seat's own:
    choices: Choices = Choices()  # noqa: RUF009 (it is frozen)
    asks_name: bool = False  # an outsider has sat down, and they have not chosen between name and alias
    may_speak: bool = False  # the phrases are offered
    next_card: Card | None = None  # chosen ahead or, on their turn, about to play itself
    code: str | None = None  # the invitation
    # In the lobby:
    may_invite: bool = True  # not with a stake, nor where play with other chats is switched off
    expected: tuple[str, ...] = ()  # by chair, the names that a rematch waits for
    # From the first deal:
    hands: tuple[View, ...] = ()  # the last is the one on the table
    tally: tuple[int, ...] = ()
    cotos: tuple[int, ...] = ()  # by seat, in a match to two cotos
    hands_played: int = 0  # those that count towards the match
    hand_counted: bool = False  # the one on the table is among them
    won_on_cards: tuple[int, ...] | None = None
    winners: tuple[int, ...] = ()  # once there is a result; whoever is gone is not among them

    @property
    def hand(self) -> View:
        return self.hands[-1]

    @property
    def hand_number(self) -> int:
        """The number of the deal on the table, counting every one. Buttons carry it."""
        return len(self.hands) or 1

    @property
    def counted_hand(self) -> int:
        """The hand's number as players count: a redeal or vueltas goes on under the same one."""
        return self.hands_played + (not self.hand_counted)

    @property
    def takes_next_card(self) -> bool:
        """Whether a card tapped out of turn is chosen ahead. At a fast table it is more likely a slip."""
        return self.options.pace is Pace.SLOW and self.timed

    @cached_property
    def taken(self) -> tuple[SeatView, ...]:
        return tuple(seat for seat in self.seats if seat is not None)

    @property
    def people(self) -> int:
        return sum(seat.level is None for seat in self.taken)

    @property
    def is_host(self) -> bool:
        own = None if self.seat is None else self.seats[self.seat]
        return own is not None and own.host
