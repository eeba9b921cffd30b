"""The bracket. The winners of slots 2n and 2n + 1 meet in slot n of the next round."""

from bot.features.tournaments.model import NOBODY, Pairing, Tournament


def slots_in(t: Tournament, number: int) -> int:
    return 1 << (t.rounds - number)


def pairings_due(t: Tournament) -> list[Pairing]:
    """The matches whose two sides are now known. None waits for the rest of its round."""
    if not t.pairings:
        return _first_round(t)
    made = {(pairing.round, pairing.slot): pairing for pairing in t.pairings}
    due = []
    for (number, slot), upper in made.items():
        lower = made.get((number, slot + 1)) if slot % 2 == 0 else None
        if lower and upper.decision and lower.decision and (number + 1, slot // 2) not in made:
            due.append(Pairing(number + 1, slot // 2, upper.winner, lower.winner))
    return due


def _first_round(t: Tournament) -> list[Pairing]:
    """Pair the draw. The first teams in it get the byes, which are as far apart as they can be."""
    line = [1]
    for _ in range(t.rounds):
        line = [team for drawn in line for team in (drawn, 2 * len(line) + 1 - drawn)]
    teams = [team if team in t.teams else NOBODY for team in line]
    return [Pairing(1, slot, teams[2 * slot], teams[2 * slot + 1]) for slot in range(slots_in(t, 1))]
