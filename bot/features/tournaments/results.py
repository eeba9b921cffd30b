"""What a table says of its pairing, and what a decided pairing does to its table."""

from dataclasses import replace

from bot.features.tournaments import rounds
from bot.features.tournaments.model import NOBODY, Decision, MatchScore, Pairing, Tournament
from bot.model.progress import Ending, Presence
from bot.model.table import Seat, Table
from bot.tables import outcome, play

_NEARNESS = (Presence.LEFT, Presence.AWAY, Presence.HERE)


def no_shows(table: Table) -> set[int]:
    """The sides with someone who let the clock run out on their first move, and has not moved since.

    Empty until the other side has moved or missed too, so that nobody wins by being absent later.
    """
    if table.match is None or table.hand_number > 1 or not any(seat.misses for seat in table.taken):
        return set()
    side, moves = table.options.rules.side, enumerate(table.match.hand.moves, 1)
    moved = {move.seat for step, move in moves if step not in table.stood_in}
    absent = {side(number) for number, seat in enumerate(table.taken) if seat.misses and number not in moved}
    return absent if len(absent | set(map(side, moved))) == 2 else set()


def record(t: Tournament, table: Table) -> Tournament:
    """Decide or reopen the match of a table that has ended, or that has a no-show."""
    pairing = t.pairing_at(table.id)
    if pairing is None or pairing.decision or not t.running:
        return t
    if table.ending is None:
        return _forfeit(t, pairing, {0, 1} - no_shows(table))
    if table.ending in (Ending.RESTORED, Ending.PLACE_GONE):
        return rounds.interrupt(t, pairing)
    winners = set(map(table.options.rules.side, outcome.winners(table)))
    if table.ending.has_result and len(winners) == 1:
        (winner,) = winners
        given_up = table.ending is Ending.CONCEDED or all(seat.gone for seat in _side(table, 1 - winner))
        decision = Decision.CONCEDED if given_up else Decision.PLAYED
        return rounds.decide(t, pairing, decision, pairing.teams[winner], _score(table))
    if table.ending is Ending.PLAYED:  # a tie
        return rounds.interrupt(t, pairing)
    nearest = [max(_NEARNESS.index(seat.presence) for seat in _side(table, side)) for side in (0, 1)]
    if nearest[0] != nearest[1]:
        return _forfeit(t, pairing, {nearest.index(max(nearest))})
    return rounds.replay(t, pairing) if table.attending else _forfeit(t, pairing, set())


def set_aside(t: Tournament, table: int) -> Tournament:
    pairing = t.pairing_at(table)
    return rounds.replay(t, pairing) if pairing and not pairing.decision and t.running else t


def close_table(t: Tournament, pairing: Pairing, table: Table) -> Table:
    """End the table of a match that was decided away from it. Nobody's rating pays for being removed."""
    if table.ending:
        return table
    if pairing.decision is Decision.BOTH_ABSENT:
        return play.close(table, Ending.DESERTED)
    loser = pairing.opponent_of(pairing.winner)
    if pairing.winner == NOBODY or ((why := t.out(loser)) and why.imposed):
        return play.close(table, Ending.MODERATOR)
    for number, seat in enumerate(table.taken):
        if pairing.teams[table.options.rules.side(number)] == loser:
            table = table.with_seat(number, replace(seat, presence=Presence.LEFT))
    return play.close(table, Ending.CONCEDED if table.attending else Ending.DESERTED)


def _forfeit(t: Tournament, pairing: Pairing, present: set[int]) -> Tournament:
    if not present:
        return rounds.decide(t, pairing, Decision.BOTH_ABSENT, NOBODY)
    return rounds.decide(t, pairing, Decision.NO_SHOW, pairing.teams[min(present)])


def _side(table: Table, side: int) -> list[Seat]:
    return [seat for number, seat in enumerate(table.taken) if table.options.rules.side(number) == side]


def _score(table: Table) -> MatchScore:
    assert table.match is not None
    hands, games = table.match.hands, table.match.standing
    # The vueltas' points include those of the hand before.
    carried = [hand.deal.carried for hand in hands if hand.deal.carried]
    home, away = (sum(h.points[side] for h in hands) - sum(c[side] for c in carried) for side in (0, 1))
    return MatchScore(games[0], games[1], home, away)
