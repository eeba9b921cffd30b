"""What a table says of its pairing, and what a decided pairing does to its table."""

from dataclasses import replace

from bot.features.tournaments import rounds
from bot.features.tournaments.model import NOBODY, CalledOff, Decision, Out, Pairing, Tournament
from bot.model.progress import Ending, Presence
from bot.model.table import Seat, Table
from bot.tables import outcome, play

_NOBODYS_DOING = (Ending.RESTORED, Ending.SET_ASIDE, Ending.PLACE_GONE)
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


def heard(t: Tournament, table: Table) -> Tournament:
    """The table has ended, or has a no-show."""
    pairing = t.pairing_at(table.id)
    if pairing is None or pairing.decision or not t.running:
        return t
    if table.ending is None:
        return _forfeit(t, pairing, {0, 1} - no_shows(table))
    if table.ending is Ending.PLACE_GONE and pairing.replayed and t.place in table.places:
        return rounds.cancel(t, CalledOff.CHAT_LOST)
    if table.ending in _NOBODYS_DOING:
        return rounds.replay(t, pairing)
    winners = set(map(table.options.rules.side, outcome.winners(table)))
    if table.ending.has_result and len(winners) == 1:
        return rounds.decide(t, pairing, Decision.PLAYED, pairing.teams[winners.pop()], _margin(table))
    nearest = [max(_NEARNESS.index(seat.presence) for seat in _side(table, side)) for side in (0, 1)]
    if nearest[0] != nearest[1]:
        return _forfeit(t, pairing, {nearest.index(max(nearest))})
    return rounds.replay(t, pairing) if table.attending else _forfeit(t, pairing, set())


def set_aside(t: Tournament, table: int) -> Tournament:
    pairing = t.pairing_at(table)
    return rounds.replay(t, pairing) if pairing and not pairing.decision and t.running else t


def closed(t: Tournament, pairing: Pairing, table: Table) -> Table:
    """The table of a match that was decided away from it. Nobody's rating pays for being removed."""
    if table.ending:
        return table
    if pairing.decision is Decision.BOTH_ABSENT:
        return play.close(table, Ending.DESERTED)
    loser = pairing.opponent_of(pairing.winner)
    if pairing.winner == NOBODY or t.out(loser) is Out.REMOVED:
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


def _margin(table: Table) -> int:
    """Only of a match that people played to its end."""
    if table.match is None or table.ending is not Ending.PLAYED or any(seat.gone for seat in table.taken):
        return 0
    hands = table.match.hands
    # The vueltas' points include those of the hand before.
    carried = [hand.deal.carried for hand in hands if hand.deal.carried]
    return sum(hand.points[0] - hand.points[1] for hand in hands) - sum(home - away for home, away in carried)
