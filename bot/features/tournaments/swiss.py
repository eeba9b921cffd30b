"""Swiss rounds: the standings, and who meets whom."""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from bot.features.tournaments.model import NOBODY, Pairing, Tournament

_REPEAT = 10**7  # dearer than the worst round that has none


class SwissRow(NamedTuple):
    team: int
    wins: int  # a bye is one
    opposition: int  # the wins of its opponents; for a bye, its own
    margin: int  # the points that it made, less those that it gave away


def standings(t: Tournament) -> list[SwissRow]:
    """Best first, and those who are out last."""
    wins = Counter(pairing.winner for pairing in t.pairings)
    opposition: Counter[int] = Counter()
    margin: Counter[int] = Counter()
    for pairing in (pairing for pairing in t.pairings if pairing.decision):
        for team, sign in zip(pairing.teams, (1, -1), strict=True):
            opposition[team] += wins[pairing.opponent_of(team) or team]
            margin[team] += sign * pairing.margin
    rows = (SwissRow(team, wins[team], opposition[team], margin[team]) for team in t.teams)
    return sorted(rows, key=lambda r: (bool(t.out(r.team)), -r.wins, -r.opposition, -r.margin, r.team))


def next_round(t: Tournament) -> list[Pairing]:
    """Equal scores meet, and the bye goes to the lowest. Nothing is repeated that need not be, byes included.

    It takes a good part of a second for 64 teams.
    """
    import networkx

    rows = [row for row in standings(t) if row.team in t.contenders]
    met = Counter(frozenset(pairing.teams) for pairing in t.pairings)
    costs = {(a.team, b.team): len(rows) * (a.wins - b.wins) ** 2 for a, b in combinations(rows, 2)}
    if len(rows) % 2:
        for above_last, row in enumerate(reversed(rows)):
            costs[row.team, NOBODY] = len(rows) * (row.wins - rows[-1].wins) ** 2 + above_last
    graph = networkx.Graph()
    graph.add_weighted_edges_from(
        (*teams, cost + _REPEAT * met[frozenset(teams)]) for teams, cost in costs.items()
    )
    place = {row.team: number for number, row in enumerate(rows)} | {NOBODY: len(rows)}
    pairs = [sorted(teams, key=place.__getitem__) for teams in networkx.min_weight_matching(graph)]
    pairs.sort(key=lambda teams: (NOBODY in teams, place[teams[0]]))
    return [Pairing(t.round + 1, slot, home, away) for slot, (home, away) in enumerate(pairs)]
