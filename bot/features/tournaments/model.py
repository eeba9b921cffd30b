"""A tournament, as an immutable value. A team is one player, or a pair, known by its place in the draw."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from bot.model.kinds import Kind
from bot.model.options import Options, Pace
from bot.model.people import PersonId, Place
from bot.model.table import Seat
from bot.runtime.clock import MINUTE

# A whole round may be waiting for a table, so it is not patient with the absent.
TOURNAMENT = Kind("tournament", starts_unasked=True, assigns_chats=True, absence_seconds=3 * MINUTE)

FEWEST_TEAMS = 3
NOBODY = 0  # in place of a team
HERE_SECONDS = 15 * MINUTE  # for how long someone who has tapped counts as present
LATE_SECONDS = MINUTE  # a moment that passed this long ago was missed by the bot, and so were taps before it
USUAL_MATCH_DAYS = 7


class Format(StrEnum):
    KNOCKOUT = "knockout"
    SWISS = "swiss"
    LEAGUE = "league"

    @property
    def most_teams(self) -> int:
        return 20 if self is Format.LEAGUE else 64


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
    CLOSED = "closed"  # to other chats, with guests still in
    VOIDED = "voided"  # a result that made the champion


class Out(StrEnum):
    """Why someone plays no further, other than by losing."""

    WITHDREW = "withdrew"
    REMOVED = "removed"
    REFUSED = "refused"  # by a bar, or by a setting
    ABSENT = "absent"
    NO_PARTNER = "no_partner"

    @property
    def imposed(self) -> bool:
        """Whether someone else decided it. That costs neither the stake nor any rating."""
        return self in (Out.REMOVED, Out.REFUSED)


class Decision(StrEnum):
    PLAYED = "played"
    CONCEDED = "conceded"
    BYE = "bye"
    WALKOVER = "walkover"  # the loser was out
    NO_SHOW = "no_show"
    BOTH_ABSENT = "both_absent"
    NOT_MET = "not_met"  # both came on a league's match day, but never together
    NO_RESULT = "void"  # twice
    VOIDED = "voided"  # by a moderator


@dataclass(frozen=True, slots=True)
class Entrant:
    id: int
    seat: Seat  # who they are, and the chat that they signed up from
    player: int | None = None  # the account that their stake goes back to
    stake: int = 0  # in the pot
    wish: int | None = None  # the entrant whom they want for a partner
    checked_in: bool = False
    team: int = NOBODY
    out: Out | None = None
    here_at: float | None = None  # when they last signed up or, in a league's round, said they were ready
    batch: int = 0  # which of several messages mentions them, from 1

    def is_here(self, now: float) -> bool:
        return self.here_at is not None and now - self.here_at <= HERE_SECONDS


class MatchScore(NamedTuple):
    """A match as it stood at its end. Games are what it was counted in: hands, games or cotos."""

    home_games: int
    away_games: int
    home_points: int
    away_points: int


@dataclass(frozen=True, slots=True)
class Pairing:
    round: int  # from 1
    slot: int  # from 0
    home: int
    away: int
    table: int | None = None
    replayed: bool = False  # its players have had one table with no result
    decision: Decision | None = None
    winner: int = NOBODY
    margin: int = 0  # the home team's points less the other's
    score: MatchScore | None = None
    interruptions: int = 0  # tables that ended with no result by nobody's doing

    @property
    def teams(self) -> tuple[int, int]:
        """The teams, by side of the table."""
        return self.home, self.away

    @property
    def awaits_table(self) -> bool:
        return self.decision is None and self.table is None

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
    undated_since: float  # a sign-up with no start time lapses a week after this
    name: str = ""
    swiss_rounds: int | None = None  # if the organiser chose how many
    match_days: int = USUAL_MATCH_DAYS  # the length of a league's round
    code: str | None = None
    by_moderator: bool = False

    zone: str | None = None
    planned_at: float | None = None  # the start that the organiser chose
    starts_at: float | None = None  # the start, which a check-in may move
    asked_time: str = ""  # a start as it was typed, until a question about it is answered
    weekly: bool = False
    missed_weeks: int = 0  # in a row before this one, for want of players
    round_ends_at: float | None = None  # of a league's match day
    held_since: float | None = None  # while some of its players can't be reached
    held_before: float = 0  # seconds of earlier holds in this round, so that they add up
    restored: bool = False  # its sign-up came back from a copy, and may list people who have left since
    chat_lost: bool = False
    ended_at: float | None = None

    status: TournamentStatus = TournamentStatus.SIGN_UP
    champion: int = NOBODY
    called_off: CalledOff | None = None
    entrants: tuple[Entrant, ...] = ()  # in the order of signing up
    pairings: tuple[Pairing, ...] = ()

    # Not stored: entrants who may not be shown to other communities, and chats that may not see outsiders.
    hidden: frozenset[int] = field(default=frozenset(), compare=False)
    closed_chats: frozenset[Place] = field(default=frozenset(), compare=False)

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

    @property
    def slow(self) -> bool:
        return self.options.pace is Pace.SLOW

    @property
    def has_match_days(self) -> bool:
        """Whether a match waits until both sides are there. At the slow pace they never need to be."""
        return self.format is Format.LEAGUE and not self.slow

    @property
    def has_check_in(self) -> bool:
        """Whether entrants must check in. In a league they need not: they come on their match days."""
        return self.restored or not self.has_match_days

    @property
    def chats(self) -> dict[Place, str]:
        """Where it shows, and in which language: its own chat, and each one that a guest came from."""
        guests = {e.seat.place: e.seat.language for e in self.entrants if e.seat.place}
        return guests | {self.place: self.language}

    @cached_property
    def teams(self) -> dict[int, tuple[Entrant, ...]]:
        """Each team's members, in the order of the draw."""
        drawn = sorted({entrant.team for entrant in self.entrants} - {NOBODY})
        return {team: tuple(e for e in self.entrants if e.team == team) for team in drawn}

    @property
    def rounds(self) -> int:
        count = len(self.teams)
        halvings, all_play_all = (count - 1).bit_length(), count - 1 + count % 2
        if self.format is Format.SWISS:
            return min(self.swiss_rounds or max(halvings, 3), all_play_all)
        return halvings if self.format is Format.KNOCKOUT else all_play_all

    @property
    def round(self) -> int:
        """The earliest round that is still being played, else the last that was."""
        undecided = (pairing.round for pairing in self.pairings if not pairing.decision)
        return min(undecided, default=max((pairing.round for pairing in self.pairings), default=0))

    @cached_property
    def contenders(self) -> tuple[int, ...]:
        """The teams that are still in."""
        decided = [p for p in self.pairings if p.decision] if self.format is Format.KNOCKOUT else []
        beaten = {pairing.opponent_of(pairing.winner) for pairing in decided}
        return tuple(team for team in self.teams if team not in beaten and not self.out(team))

    @cached_property
    def is_mixed(self) -> bool:
        """Whether it is running, with people of several communities still in."""
        return self.running and len({e.seat.community for e in self.entrants if self.still_in(e)}) > 1

    def out(self, team: int) -> Out | None:
        return next((entrant.out for entrant in self.teams.get(team, ()) if entrant.out), None)

    def still_in(self, entrant: Entrant | None) -> bool:
        if entrant is None:
            return False
        return self.signing_up or (self.running and entrant.team in self.contenders)

    def has_interest(self, person: PersonId) -> bool:
        """Whether it has started, and this person still plays in it or has a stake in its pot."""
        entrant = self.entrant_of(person)
        return self.running and entrant is not None and (self.still_in(entrant) or entrant.stake > 0)

    def is_guest(self, entrant: Entrant) -> bool:
        return entrant.seat.community != self.community

    def entrant_of(self, person: PersonId) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.seat.person == person), None)

    def entrant_numbered(self, number: int | None) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.id == number), None)

    def partner_of(self, entrant: Entrant) -> Entrant | None:
        """The entrant whom they chose before the draw, if that one chose them too."""
        wished = self.entrant_numbered(entrant.wish) if entrant.wish else None
        return wished if wished and wished.wish == entrant.id else None

    def players_of(self, pairing: Pairing) -> list[Entrant]:
        return [entrant for team in pairing.teams for entrant in self.teams[team]]

    def pairing_at(self, table: int) -> Pairing | None:
        return next((pairing for pairing in self.pairings if pairing.table == table), None)

    def match_of(self, team: int) -> Pairing | None:
        """The match that a team has still to finish."""
        return next((p for p in self.pairings if not p.decision and team in p.teams), None)

    def with_entrants(self, *changed: Entrant) -> "Tournament":
        by_id = {entrant.id: entrant for entrant in changed}
        return replace(self, entrants=tuple(by_id.get(entrant.id, entrant) for entrant in self.entrants))

    def with_pairings(self, *changed: Pairing) -> "Tournament":
        by_slot = {(pairing.round, pairing.slot): pairing for pairing in (*self.pairings, *changed)}
        return replace(self, pairings=tuple(by_slot[slot] for slot in sorted(by_slot)))
