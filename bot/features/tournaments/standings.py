"""The order of a tournament's teams."""

from collections import Counter
from typing import NamedTuple

from bot.features.tournaments.model import NOBODY, Decision, Format, Pairing, Tournament

FORFEIT_POINTS = 120  # all the cards are worth this, so giving a match up never beats playing it out

_GIVEN_UP = (Decision.CONCEDED, Decision.WALKOVER, Decision.NO_SHOW, Decision.BOTH_ABSENT)


class TeamRecord(NamedTuple):
    team: int
    played: int
    wins: int  # a bye is one
    opposition: int  # the wins of its opponents; for a bye, its own
    margin: int  # the points that it made, less those that it gave away


def standings(t: Tournament) -> list[TeamRecord]:
    """Every team, best first."""
    wins = Counter(pairing.winner for pairing in t.pairings)
    played, opposition, margin, level_wins = (Counter[int]() for _ in range(4))
    for pairing in (pairing for pairing in t.pairings if pairing.decision):
        for team in (team for team in pairing.teams if team != NOBODY):
            opponent = pairing.opponent_of(team) or team
            played[team] += 1
            opposition[team] += wins[opponent]
            margin[team] += _margin(pairing, team)
            level_wins[team] += pairing.winner == team and wins[opponent] == wins[team]

    def order(team: int) -> tuple[int, ...]:
        if t.format is Format.KNOCKOUT:
            return -wins[team], team
        tie_break = opposition if t.format is Format.SWISS else level_wins
        return bool(t.out(team)), -wins[team], -tie_break[team], -margin[team], team

    return [TeamRecord(n, played[n], wins[n], opposition[n], margin[n]) for n in sorted(t.teams, key=order)]


def _margin(pairing: Pairing, team: int) -> int:
    margin = pairing.margin if team == pairing.home else -pairing.margin
    if pairing.decision not in _GIVEN_UP:
        return margin
    return max(margin, 0) if team == pairing.winner else min(margin, 0) - FORFEIT_POINTS
