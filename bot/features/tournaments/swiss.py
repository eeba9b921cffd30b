"""Who meets whom in a Swiss round."""

from collections import Counter
from itertools import combinations

from bot.features.tournaments.model import NOBODY, Pairing, Tournament
from bot.features.tournaments.standings import standings

_REPEAT = 10**7  # dearer than the worst round that has none


def next_round(t: Tournament) -> list[Pairing]:
    """Pair equal scores, and give the bye to the lowest. No match or bye is repeated unless it must be.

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
