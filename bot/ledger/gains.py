"""What a result adds to the leaderboards. Voiding it takes the same away."""

from collections.abc import Collection, Iterator, Sequence

from bot.ledger.periods import Period
from bot.ledger.ratings import NEWCOMER
from bot.ledger.store.boards import SOLO_WINS, Gain, Leaderboard, Measure
from bot.ledger.store.matches import PlayedMatch, PlayerResult

# The season's board of chips is what players hold, so only these add up winnings.
CHIP_PERIODS = (Period.MONTH, Period.WEEK, Period.TODAY)


def partnerships(match: PlayedMatch, results: Sequence[PlayerResult]) -> list[tuple[int, int, bool]]:
    """Each player who had a person for a partner, that partner, and whether the player won."""
    by_seat = {result.seat: result.player for result in results}
    return [
        (result.player, partner, result.won)
        for result in results
        if match.rules.in_pairs and (partner := by_seat.get((result.seat + 2) % 4))
    ]


def gains(
    match: PlayedMatch, results: Sequence[PlayerResult], provisional: Collection[int] = ()
) -> Iterator[Gain]:
    """What a result adds to each board. `provisional` are the players whose rating is provisional."""

    def boards(measure: str, *periods: Period) -> list[Leaderboard]:
        return [
            Leaderboard(match.community, results[0].season, period.key(match.ended_at), measure)
            for period in periods or Period
        ]

    for result in results:
        player = result.player
        yield from (Gain(player, board, result.points) for board in boards(Measure.POINTS))
        if match.against_people:
            yield from (
                Gain(player, board, result.won) for board in boards(Measure.WINS) + boards(match.mode)
            )
        else:
            yield from (Gain(player, board, result.won) for board in boards(SOLO_WINS, Period.ALL))
        if result.rating is not None:
            for period, board in zip(Period, boards(Measure.RATING), strict=True):
                # The season's board holds the rating itself, and the others how it has changed.
                start = NEWCOMER.rating if period is Period.ALL else 0
                yield Gain(player, board, result.rating_change, player in provisional, start=start)
        if match.stake:
            yield from (Gain(player, board, result.chips) for board in boards(Measure.CHIPS, *CHIP_PERIODS))
    pairs = partnerships(match, results) if match.against_people else []
    for player, partner, won in pairs:
        if player < partner:
            both_won = won and (partner, player, True) in pairs
            yield from (Gain(player, board, both_won, partner=partner) for board in boards(Measure.PAIRS))
