"""What can happen before the first round. Each function returns the changed tournament, or refuses."""

from dataclasses import replace
from random import Random

from bot.features.tournaments import rounds
from bot.features.tournaments.model import (
    FEWEST_TEAMS,
    MOST_TEAMS,
    CalledOff,
    Entrant,
    Out,
    Tournament,
    TournamentStatus,
)
from bot.language.words import Refused
from bot.model.options import Pace
from bot.runtime.clock import DAY, MINUTE

SIGN_UP_DAYS = 7  # for one that has no start time
FURTHEST_DAYS = 30
SHORTEST_CHECK_IN = 5 * MINUTE
_LATE = MINUTE  # a start that was missed by this much was missed by the bot, and so were the taps before it


def require_sign_up(t: Tournament) -> None:
    rounds.require_live(t)
    if t.running:
        raise Refused("This tournament has already started.")


def join(t: Tournament, entrant: Entrant) -> Tournament:
    require_sign_up(t)
    if len(t.entrants) >= MOST_TEAMS * t.team_size:
        raise Refused("This tournament is full: it takes {n} players.", n=len(t.entrants))
    entrant = replace(entrant, checked_in=t.status is TournamentStatus.CHECK_IN)
    return replace(t, entrants=(*t.entrants, entrant))


def check_in(t: Tournament, entrant: Entrant) -> Tournament:
    require_sign_up(t)
    if t.status is not TournamentStatus.CHECK_IN:
        raise Refused("The start has moved, so there is no check-in just now.")
    return t.with_entrants(replace(entrant, checked_in=True))


def wish(t: Tournament, entrant: Entrant, partner: int | None) -> Tournament:
    """Two who wish for each other are a pair. With None, they leave it to the draw."""
    require_sign_up(t)
    if partner is not None and (t.team_size == 1 or partner == entrant.id or not t.entrant_numbered(partner)):
        raise Refused("That player is no longer in the tournament.")
    return t.with_entrants(replace(entrant, wish=partner))


def invite(t: Tournament, code: str) -> Tournament:
    require_sign_up(t)
    if t.stake:
        raise Refused("Chips stay in their community, so a tournament with a stake takes no guests.")
    return replace(t, code=t.code or code)


def schedule(t: Tournament, moment: float | None, now: float) -> Tournament:
    require_sign_up(t)
    if moment is not None and not now < moment <= now + FURTHEST_DAYS * DAY:
        raise Refused("The start must be in the next {n} days.", n=FURTHEST_DAYS)
    if t.status is TournamentStatus.CHECK_IN and moment is not None and moment - now <= _check_in_seconds(t):
        return replace(t, starts_at=moment)
    entrants = tuple(replace(entrant, checked_in=False) for entrant in t.entrants)
    return replace(t, starts_at=moment, status=TournamentStatus.SIGN_UP, entrants=entrants)


def start(t: Tournament, rng: Random) -> Tournament:
    """By hand, with everyone who has signed up."""
    require_sign_up(t)
    if len(t.entrants) < (needed := FEWEST_TEAMS * t.team_size):
        raise Refused("It takes {n} players to start, and has {joined}.", n=needed, joined=len(t.entrants))
    return _draw(t, rng)


def next_moment(t: Tournament) -> float:
    """When the sign-up next changes by itself."""
    if t.starts_at is None:
        return t.opened_at + SIGN_UP_DAYS * DAY
    return t.starts_at - (0 if t.status is TournamentStatus.CHECK_IN else _check_in_seconds(t))


def keep_time(t: Tournament, now: float, rng: Random) -> Tournament:
    if not t.signing_up or now < next_moment(t):
        return t
    if t.starts_at is None:
        return rounds.cancel(t, CalledOff.NEVER_STARTED)
    if t.status is TournamentStatus.SIGN_UP or now > t.starts_at + _LATE:
        starts_at = max(t.starts_at, now + SHORTEST_CHECK_IN)
        return replace(t, status=TournamentStatus.CHECK_IN, starts_at=starts_at)
    if sum(entrant.checked_in for entrant in t.entrants) < FEWEST_TEAMS * t.team_size:
        return rounds.cancel(t, CalledOff.TOO_FEW)
    absent = (replace(e, out=Out.ABSENT, stake=0) for e in t.entrants if not e.checked_in)
    return _draw(t.with_entrants(*absent), rng)


def _check_in_seconds(t: Tournament) -> int:
    return DAY if t.options.pace is Pace.SLOW else 15 * MINUTE


def _draw(t: Tournament, rng: Random) -> Tournament:
    teams: list[list[Entrant]] = []
    singles = []
    for entrant in (entrant for entrant in t.entrants if not entrant.out):
        partner = t.partner_of(entrant)
        if partner is None or partner.out:
            singles.append(entrant)
        elif entrant.id < partner.id:
            teams.append([entrant, partner])
    if len(singles) % t.team_size:  # the last to sign up
        t = t.with_entrants(replace(singles.pop(), out=Out.NO_PARTNER, stake=0))
    rng.shuffle(singles)
    teams += (singles[first : first + t.team_size] for first in range(0, len(singles), t.team_size))
    rng.shuffle(teams)
    drawn = (replace(entrant, team=number) for number, team in enumerate(teams, 1) for entrant in team)
    return rounds.advance(replace(t.with_entrants(*drawn), status=TournamentStatus.RUNNING))
