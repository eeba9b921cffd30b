"""A tournament, as an immutable value. A team is one player, or a pair, known by its place in the draw."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from bot.model.kinds import Kind
from bot.model.options import Options
from bot.model.people import PersonId, Place
from bot.model.table import Seat

# A whole round may be waiting for a table, so it is not patient with the absent.
TOURNAMENT = Kind("tournament", starts_unasked=True, assigns_chats=True, absence_seconds=3 * 60)

FEWEST_TEAMS, MOST_TEAMS = 3, 64
NOBODY = 0  # in place of a team


class Format(StrEnum):
    KNOCKOUT = "knockout"
    SWISS = "swiss"


class TournamentStatus(StrEnum):
    SIGN_UP = "sign_up"
    CHECK_IN = "check_in"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class CalledOff(StrEnum):
    BY_HAND = "by_hand"
    TOO_FEW = "too_few"
    NEVER_STARTED = "never_started"
    CHAT_LOST = "chat_lost"


class Out(StrEnum):
    """Why someone plays no further, other than by losing."""

    WITHDREW = "withdrew"
    REMOVED = "removed"
    ABSENT = "absent"
    NO_PARTNER = "no_partner"


class Decision(StrEnum):
    PLAYED = "played"  # or conceded at the table
    BYE = "bye"
    WALKOVER = "walkover"  # the loser was out
    NO_SHOW = "no_show"
    BOTH_ABSENT = "both_absent"
    VOID = "void"  # twice without a result


@dataclass(frozen=True, slots=True)
class Entrant:
    id: int
    seat: Seat  # who they are, and the chat that they signed up from
    player: int | None = None  # the account that their stake came from
    stake: int = 0  # in the pot
    wish: int | None = None  # the entrant whom they want for a partner
    checked_in: bool = False
    team: int = NOBODY
    out: Out | None = None


@dataclass(frozen=True, slots=True)
class Pairing:
    round: int  # from 1
    slot: int  # from 0
    home: int
    away: int
    table: int | None = None
    replayed: bool = False
    decision: Decision | None = None
    winner: int = NOBODY
    margin: int = 0  # the home team's points less the other's

    @property
    def teams(self) -> tuple[int, int]:
        """By side of the table."""
        return self.home, self.away

    def opponent_of(self, team: int) -> int:
        return self.away if team == self.home else self.home


@dataclass(frozen=True)
class Tournament:
    id: int
    community: int
    place: Place
    language: str
    organiser: PersonId | None
    format: Format
    options: Options  # the room is the entry's; its tables are played for no stake
    stake: int
    opened_at: float
    status: TournamentStatus = TournamentStatus.SIGN_UP
    starts_at: float | None = None
    code: str | None = None
    champion: int = NOBODY
    called_off: CalledOff | None = None
    entrants: tuple[Entrant, ...] = ()  # in the order of signing up
    pairings: tuple[Pairing, ...] = ()

    @property
    def signing_up(self) -> bool:
        return self.status in (TournamentStatus.SIGN_UP, TournamentStatus.CHECK_IN)

    @property
    def running(self) -> bool:
        return self.status is TournamentStatus.RUNNING

    @property
    def over(self) -> bool:
        return not (self.signing_up or self.running)

    @property
    def team_size(self) -> int:
        return self.options.players // 2

    @property
    def pot(self) -> int:
        return sum(entrant.stake for entrant in self.entrants)

    @cached_property
    def teams(self) -> dict[int, tuple[Entrant, ...]]:
        """In the order of the draw."""
        drawn = sorted({entrant.team for entrant in self.entrants} - {NOBODY})
        return {team: tuple(e for e in self.entrants if e.team == team) for team in drawn}

    @property
    def rounds(self) -> int:
        halvings = (len(self.teams) - 1).bit_length()
        return halvings if self.format is Format.KNOCKOUT else max(halvings, 3)

    @property
    def round(self) -> int:
        """The earliest that is still being played, else the last that was."""
        undecided = (pairing.round for pairing in self.pairings if not pairing.decision)
        return min(undecided, default=max((pairing.round for pairing in self.pairings), default=0))

    @cached_property
    def contenders(self) -> tuple[int, ...]:
        """The teams that can still win."""
        decided = [p for p in self.pairings if p.decision] if self.format is Format.KNOCKOUT else []
        beaten = {pairing.opponent_of(pairing.winner) for pairing in decided}
        return tuple(team for team in self.teams if team not in beaten and not self.out(team))

    def out(self, team: int) -> Out | None:
        return next((entrant.out for entrant in self.teams.get(team, ()) if entrant.out), None)

    def still_in(self, entrant: Entrant) -> bool:
        return self.signing_up or (self.running and entrant.team in self.contenders)

    def entrant_of(self, person: PersonId) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.seat.person == person), None)

    def entrant_numbered(self, number: int | None) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.id == number), None)

    def partner_of(self, entrant: Entrant) -> Entrant | None:
        """Before the draw: the one whom they chose, and who chose them."""
        wished = self.entrant_numbered(entrant.wish) if entrant.wish else None
        return wished if wished and wished.wish == entrant.id else None

    def pairing_at(self, table: int) -> Pairing | None:
        return next((pairing for pairing in self.pairings if pairing.table == table), None)

    def match_of(self, team: int) -> Pairing | None:
        """The one that it has still to finish."""
        return next((p for p in self.pairings if not p.decision and team in p.teams), None)

    def with_entrants(self, *changed: Entrant) -> "Tournament":
        by_id = {entrant.id: entrant for entrant in changed}
        return replace(self, entrants=tuple(by_id.get(entrant.id, entrant) for entrant in self.entrants))

    def with_pairings(self, *changed: Pairing) -> "Tournament":
        by_slot = {(pairing.round, pairing.slot): pairing for pairing in (*self.pairings, *changed)}
        return replace(self, pairings=tuple(by_slot[slot] for slot in sorted(by_slot)))
