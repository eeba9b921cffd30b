"""A weekly tournament: when one ends, the sign-up of the next opens."""

from dataclasses import replace
from datetime import timedelta

from bot.features.tournaments.model import CalledOff, Tournament
from bot.language.zones import local_time
from bot.runtime.clock import HOUR

MISSED_WEEKS_TO_STOP = 2


def has_lapsed(t: Tournament) -> bool:
    """Whether this week had too few players, and is the last for that reason."""
    return t.weekly and t.called_off is CalledOff.TOO_FEW and t.missed_weeks + 1 >= MISSED_WEEKS_TO_STOP


def next_week(t: Tournament, now: float) -> Tournament | None:
    """The tournament to follow one that has just ended, at the same hour on the community's clocks."""
    missed = t.called_off is CalledOff.TOO_FEW
    if not t.weekly or t.planned_at is None or has_lapsed(t) or not (t.champion or missed):
        return None
    start = local_time(t.planned_at, t.zone) + timedelta(weeks=1)
    while start.timestamp() < now + HOUR:
        start += timedelta(weeks=1)
    blank = Tournament(0, t.community, t.place, t.language, t.organiser, t.format, t.options, t.stake, now)
    return replace(
        blank,
        name=t.name,
        by_moderator=t.by_moderator,
        swiss_rounds=t.swiss_rounds,
        match_days=t.match_days,
        zone=t.zone,
        planned_at=start.timestamp(),
        starts_at=start.timestamp(),
        weekly=True,
        missed_weeks=t.missed_weeks + 1 if missed else 0,
    )
