"""What can happen before the first round. Each function returns the changed tournament, or refuses."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from bot.features.tournaments import rounds
from bot.features.tournaments.model import (
    FEWEST_TEAMS,
    LATE_SECONDS,
    CalledOff,
    Entrant,
    Out,
    Tournament,
    TournamentStatus,
)
from bot.language.words import Refused
from bot.model.people import PersonId
from bot.runtime.clock import DAY, MINUTE
from bot.store.bulletins import MAX_MENTIONS

SIGN_UP_DAYS = 7  # for one that has no start time
FURTHEST_DAYS = 30
SHORTEST_CHECK_IN = 5 * MINUTE


class Permits(NamedTuple):
    """What bars and settings allow at the moment of the draw."""

    chips: bool = True
    refused: frozenset[int] = frozenset()  # entrants


def require_sign_up(t: Tournament) -> None:
    rounds.require_live(t)
    if t.running:
        raise Refused("This tournament has already started.")


def join(t: Tournament, entrant: Entrant) -> Tournament:
    require_sign_up(t)
    if len(t.entrants) >= t.format.most_teams * t.team_size:
        raise Refused("This tournament is full: it takes {n} players.", n=len(t.entrants))
    entrant = replace(entrant, checked_in=t.status is TournamentStatus.CHECK_IN)
    return replace(t, entrants=(*t.entrants, entrant))


def check_in(t: Tournament, entrant: Entrant) -> Tournament:
    require_sign_up(t)
    if t.status is not TournamentStatus.CHECK_IN:
        raise Refused("The start has moved, so there is no check-in just now.")
    return t.with_entrants(replace(entrant, checked_in=True))


def wish(t: Tournament, entrant: Entrant, partner: int | None) -> Tournament:
    """Choose a partner, or with None leave it to the draw. Two who choose each other are a pair."""
    require_sign_up(t)
    if partner is not None and (t.team_size == 1 or partner == entrant.id or not t.entrant_numbered(partner)):
        raise Refused("That player is no longer in the tournament.")
    return t.with_entrants(replace(entrant, wish=partner))


def invite(t: Tournament, code: str) -> Tournament:
    require_sign_up(t)
    if t.stake:
        raise Refused("Chips stay in their community, so a tournament with a stake takes no guests.")
    return replace(t, code=t.code or code)


def without_stakes(t: Tournament) -> Tournament:
    return replace(t, stake=0, entrants=tuple(replace(entrant, stake=0) for entrant in t.entrants))


def within_reach(moment: float, now: float) -> bool:
    return now < moment <= now + FURTHEST_DAYS * DAY


def out_of_reach() -> Refused:
    return Refused("The start must be in the next {n} days.", n=FURTHEST_DAYS)


def schedule(t: Tournament, moment: float | None, now: float) -> Tournament:
    """Set the start time, or with None take it away."""
    require_sign_up(t)
    if moment is not None and not within_reach(moment, now):
        raise out_of_reach()
    t = replace(t, planned_at=moment, asked_time="", undated_since=now, weekly=t.weekly and bool(moment))
    if t.status is TournamentStatus.CHECK_IN and moment is not None and moment - now <= _check_in_seconds(t):
        return replace(t, starts_at=max(moment, now + SHORTEST_CHECK_IN))
    entrants = tuple(replace(entrant, checked_in=False) for entrant in t.entrants)
    return replace(t, starts_at=moment, status=TournamentStatus.SIGN_UP, entrants=entrants)


def repeat_weekly(t: Tournament, weekly: bool) -> Tournament:
    if weekly and not (t.planned_at or t.asked_time):
        raise Refused("A weekly tournament needs a start time, such as “friday 21:00”.")
    return replace(t, weekly=weekly)


def start(t: Tournament, rng: Random, permits: Permits) -> Tournament:
    """Make the draw, with everyone who has signed up and may play."""
    require_sign_up(t)
    drawn = _draw(t, rng, permits)
    if len(drawn.teams) >= FEWEST_TEAMS:
        return rounds.advance(drawn)
    needed, joined = FEWEST_TEAMS * t.team_size, len(t.entrants)
    if joined < needed:
        raise Refused("It takes {n} players to start, and has {joined}.", n=needed, joined=joined)
    raise Refused(
        "It takes {n} players to start. A bar, or the Other chats setting, keeps out {refused} of them.",
        n=needed,
        refused=len(permits.refused),
    )


def start_by_hand(t: Tournament, who: PersonId, now: float, rng: Random, permits: Permits) -> Tournament:
    """Start, or call a check-in first if a playing organiser or a restore could cost the absent a stake."""
    started = start(t, rng, permits)
    could_gain = t.entrant_of(who) is not None and not (t.slow or t.has_match_days)
    if not (started.pot and (could_gain or t.restored)):
        return started
    present = [e for e in t.entrants if e.checked_in or e.is_here(now) or e.seat.person == who]
    if len(present) == len(t.entrants):
        return started
    if t.status is TournamentStatus.CHECK_IN:
        raise Refused("Stakes are at risk, so it starts once all have checked in, or on time.")
    t = t.with_entrants(*(replace(entrant, checked_in=True) for entrant in present))
    return _begin_check_in(t, now + (SHORTEST_CHECK_IN if could_gain else _check_in_seconds(t)))


def after_restore(t: Tournament) -> Tournament:
    """Have everyone with a stake check in again, since they may have left after the copy was made."""
    if not (t.signing_up and t.pot):
        return t
    entrants = tuple(replace(entrant, checked_in=False, here_at=None) for entrant in t.entrants)
    return replace(t, restored=True, status=TournamentStatus.SIGN_UP, entrants=entrants)


def next_moment(t: Tournament) -> float:
    """When the sign-up next changes by itself."""
    if t.starts_at is None:
        return t.undated_since + SIGN_UP_DAYS * DAY
    return t.starts_at - (0 if t.status is TournamentStatus.CHECK_IN else _check_in_seconds(t))


def keep_time(t: Tournament, now: float, rng: Random, permits: Permits) -> Tournament:
    """Do what is due: lapse, call the check-in, or start with those who have checked in."""
    if not t.signing_up or now < next_moment(t):
        return t
    if t.starts_at is None:
        return rounds.cancel(t, CalledOff.NEVER_STARTED)
    if t.status is TournamentStatus.SIGN_UP and t.has_check_in:
        return _begin_check_in(t, max(t.starts_at, now + SHORTEST_CHECK_IN))
    if now > t.starts_at + LATE_SECONDS:
        return replace(t, starts_at=now + SHORTEST_CHECK_IN)
    absent = [entrant for entrant in t.entrants if t.has_check_in and not entrant.checked_in]
    drawn = _draw(_leave_out(t, absent, Out.ABSENT), rng, permits)
    return rounds.advance(drawn) if len(drawn.teams) >= FEWEST_TEAMS else rounds.cancel(t, CalledOff.TOO_FEW)


def _check_in_seconds(t: Tournament) -> int:
    if not t.has_check_in:
        return 0
    return DAY if t.slow or t.has_match_days else 15 * MINUTE


def _begin_check_in(t: Tournament, starts_at: float) -> Tournament:
    t = _in_batches(t, [entrant for entrant in t.entrants if not entrant.checked_in])
    return replace(t, status=TournamentStatus.CHECK_IN, starts_at=starts_at)


def _in_batches(t: Tournament, called: list[Entrant]) -> Tournament:
    """Share these entrants among messages, chat by chat, so that each of them is really notified."""
    by_chat = ([entrant for entrant in called if entrant.seat.place == place] for place in t.chats)
    batches = (here[n : n + MAX_MENTIONS] for here in by_chat for n in range(0, len(here), MAX_MENTIONS))
    numbers = {entrant.id: number for number, batch in enumerate(batches, 1) for entrant in batch}
    return t.with_entrants(*(replace(entrant, batch=numbers.get(entrant.id, 0)) for entrant in t.entrants))


def _leave_out(t: Tournament, entrants: Iterable[Entrant], why: Out) -> Tournament:
    return t.with_entrants(*(replace(entrant, out=why, stake=0) for entrant in entrants))


def _draw(t: Tournament, rng: Random, permits: Permits) -> Tournament:
    t = t if permits.chips else without_stakes(t)
    t = _leave_out(t, [entrant for entrant in t.entrants if entrant.id in permits.refused], Out.REFUSED)
    teams: list[list[Entrant]] = []
    singles, alone = [], []
    for entrant in (entrant for entrant in t.entrants if not entrant.out):
        partner = t.partner_of(entrant)
        if partner is None:
            singles.append(entrant)
        elif partner.out:  # they never agreed to play with anyone else
            alone.append(entrant)
        elif entrant.id < partner.id:
            teams.append([entrant, partner])
    if len(singles) % t.team_size:  # the last to sign up
        alone.append(singles.pop())
    rng.shuffle(singles)
    teams += (singles[first : first + t.team_size] for first in range(0, len(singles), t.team_size))
    rng.shuffle(teams)
    drawn = (replace(entrant, team=number) for number, team in enumerate(teams, 1) for entrant in team)
    t = _leave_out(t, alone, Out.NO_PARTNER).with_entrants(*drawn)
    return replace(
        _in_batches(t, [entrant for entrant in t.entrants if entrant.out]), status=TournamentStatus.RUNNING
    )
