"""All play all. Each round has a match day, within which two sides start when both are there."""

from dataclasses import replace
from datetime import timedelta

from bot.features.tournaments import rounds
from bot.features.tournaments.model import LATE_SECONDS, NOBODY, Decision, Entrant, Pairing, Tournament
from bot.language.words import Refused
from bot.language.zones import local_time
from bot.runtime.clock import DAY


def next_round(t: Tournament) -> list[Pairing]:
    """Pair by the circle method: one team stays put while the rest turn. With an odd number, one rests."""
    fixed, *turning = [*t.teams, NOBODY] if len(t.teams) % 2 else list(t.teams)
    circle = [fixed, *turning[t.round :], *turning[: t.round]]
    facing = ((circle[n], circle[-1 - n]) for n in range(len(circle) // 2))
    matches = (teams for teams in facing if NOBODY not in teams)
    return [Pairing(t.round + 1, slot, *teams) for slot, teams in enumerate(matches)]


def begin_round(t: Tournament, now: float) -> Tournament:
    """Open the next round. If the last one finished early, this one still ends when it was going to."""
    if t.has_match_days:
        ends_at = _days_after(t, t.round_ends_at or now)
        if ends_at < now + t.match_days * DAY / 2:
            ends_at = _days_after(t, now)
        entrants = tuple(replace(entrant, here_at=None) for entrant in t.entrants)
        t = replace(t, round_ends_at=ends_at, entrants=entrants)
    return rounds.pair(t, next_round(t))


def say_ready(t: Tournament, entrant: Entrant, now: float) -> Tournament:
    match = t.match_of(entrant.team) if t.running and t.has_match_days else None
    if match is None:
        raise Refused("You have no match to play just now. I will call you for the next round.")
    if match.table:
        raise Refused("Your table is open. Tap My hand.")
    return t.with_entrants(replace(entrant, here_at=now))


def can_start(t: Tournament, pairing: Pairing, now: float) -> bool:
    return not t.has_match_days or all(entrant.is_here(now) for entrant in t.players_of(pairing))


def end_match_day(t: Tournament, now: float) -> Tournament:
    """Decide the matches that have not begun: a side that came beats one that never did."""
    if not t.running or t.round_ends_at is None or now < t.round_ends_at:
        return t
    if now > t.round_ends_at + LATE_SECONDS:
        return replace(t, round_ends_at=now + DAY)
    for pairing in [pairing for pairing in t.pairings if pairing.awaits_table]:
        came = [team for team in pairing.teams if all(e.here_at is not None for e in t.teams[team])]
        decision = (Decision.BOTH_ABSENT, Decision.NO_SHOW, Decision.NOT_MET)[len(came)]
        if t.running and pairing in t.pairings:
            t = rounds.decide(t, pairing, decision, came[0] if len(came) == 1 else NOBODY)
    return t


def _days_after(t: Tournament, moment: float) -> float:
    """The same hour on the community's clocks, one match day later."""
    return (local_time(moment, t.zone) + timedelta(days=t.match_days)).timestamp()
