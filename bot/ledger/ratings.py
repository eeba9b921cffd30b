"""Ratings: openskill's Plackett-Luce model, on a scale that reads like Elo's."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.ledger.store.players import Player
from bot.model.table import Table
from engine.players import Level

PROVISIONAL_MATCHES = 5

# With this beta, 100 points between two settled ratings mean about 63% of their matches.
_BETA = 123.0
_TAU = 4.0  # the doubt that each match adds, so that a rating never freezes


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def rating(self) -> int:
        # The mean alone: with a discount for doubt, a newcomer would gain by losing.
        return round(self.mu)


NEWCOMER = Skill(1500.0, 100.0)
COMPUTERS = {
    Level.EASY: Skill(1350.0, 25.0),
    Level.NORMAL: Skill(1500.0, 25.0),
    Level.STRONG: Skill(1575.0, 25.0),
    Level.EXPERT: Skill(1600.0, 25.0),
}


def rated_matches(player: Player, season: int) -> int:
    return player.rated if player.rated_season == season else 0


def skill_of(player: Player, season: int) -> Skill:
    return Skill(player.mu, player.sigma) if rated_matches(player, season) else NEWCOMER


def rate(table: Table, placed: Sequence[int], before: Mapping[int, Skill]) -> dict[int, Skill]:
    """The skills of these seats after the match. Someone who has been forgotten counts as a newcomer."""
    rules = table.options.rules
    skills = [
        COMPUTERS[seat.level] if seat.level else before.get(number, NEWCOMER)
        for number, seat in enumerate(table.taken)
    ]
    seats = range(len(skills))
    sides = [[seat for seat in seats if rules.side(seat) == side] for side in range(rules.sides)]
    ranks = [min(placed[seat] for seat in side) for side in sides]
    as_played = _update(skills, sides, ranks)
    after = {}
    for seat, old in before.items():
        new = as_played[seat]
        if table.taken[seat].gone:
            # A leaver loses even when the partner who stayed wins.
            last = [len(skills) if seat in side else rank for side, rank in zip(sides, ranks, strict=True)]
            new = _update(skills, sides, last)[seat]
        elif placed[seat] == 0:
            # Sharing first place with weaker players is a draw to the model, but to the player it is a win.
            new = new._replace(mu=max(new.mu, old.mu))
        after[seat] = new
    return after


def _update(
    skills: Sequence[Skill], sides: Sequence[Sequence[int]], ranks: Sequence[int]
) -> dict[int, Skill]:
    model = PlackettLuce(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=_BETA, tau=_TAU)
    teams = [[model.rating(*skills[seat]) for seat in side] for side in sides]
    rated = model.rate(teams, ranks=[float(rank) for rank in ranks])
    return {
        seat: Skill(rating.mu, rating.sigma)
        for side, team in zip(sides, rated, strict=True)
        for seat, rating in zip(side, team, strict=True)
    }
