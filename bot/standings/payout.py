"""What a match with a result pays to each player. Nothing here touches the store."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.model.progress import Ending
from bot.model.table import Table
from bot.standings import terms
from bot.standings.ratings import PROVISIONAL_MATCHES, people_are_rivals, rate, rated_matches, skill_of
from bot.store.standings.boards import SOLO_WINS, WHOLE_SEASON, Gain, Leaderboard, Measure
from bot.store.standings.matches import Limit, PlayerResult
from bot.store.standings.players import Player
from bot.tables.outcome import places
from engine.match import Match


class Occasion(NamedTuple):
    """What matters beside the table itself."""

    season: int
    now: float
    meeting: int  # 1 for these people's first match today
    stake: int  # each player's


class Payout(NamedTuple):
    players: list[Player]  # as they stand afterwards, but for their chips
    results: list[PlayerResult]
    prizes: dict[int, int]  # by seat
    gains: list[Gain]
    partnerships: list[tuple[int, int, bool]]
    limited: Limit | None


def pay(table: Table, seated: Mapping[int, Player], pot: int, occasion: Occasion) -> Payout:
    """`seated` holds the players by seat: no computers, and nobody who has been forgotten."""
    assert table.match is not None
    options, season, today = table.options, occasion.season, terms.day_of(occasion.now)
    rivals, placed = people_are_rivals(table), places(table)
    limit = limited = _limit(table, table.match, occasion)
    before = {seat: skill_of(player, season) for seat, player in seated.items()}
    skills = rate(table, placed, before) if rivals and limit is not Limit.SAME_PEOPLE else {}
    prizes = _share(table, placed, seated, pot)
    players, results = [], []
    gains: list[Gain] = []
    for seat, player in seated.items():
        gone = table.taken[seat].gone
        won = placed[seat] == 0 and not gone
        due = terms.match_points(options.room, options.rules.sides, won=won)
        points = 0 if gone or limit else due
        if not rivals:
            earned = player.solo_points if player.solo_day == today else 0
            if points > terms.SOLO_POINTS_A_DAY - earned:
                points, limited = terms.SOLO_POINTS_A_DAY - earned, Limit.SOLO_POINTS
            player = player._replace(solo_day=today, solo_points=earned + points)
        if skill := skills.get(seat):
            rated = rated_matches(player, season) + 1
            player = player._replace(rated_season=season, rated=rated, mu=skill.mu, sigma=skill.sigma)
        streak = player.streak + 1 if won else 0
        player = player._replace(
            points=player.points + points, streak=streak, best_streak=max(streak, player.best_streak)
        )
        result = PlayerResult(
            player=player.id,
            seat=seat,
            won=won,
            points=points,
            total_points=player.points,
            chips=prizes.get(seat, 0) - occasion.stake,
            rating=skill.rating if skill else None,
            rating_change=skill.rating - before[seat].rating if skill else 0,
        )
        players.append(player if gone else _with_songs(player, seat, table.match))
        results.append(result)
        gains += _gains(table, player, result, occasion)
    partnerships = [
        (result.player, partner.id, result.won)
        for result in results
        if options.rules.in_pairs and (partner := seated.get((result.seat + 2) % 4))
    ]
    return Payout(players, results, prizes, gains, partnerships, limited)


def _limit(table: Table, match: Match, occasion: Occasion) -> Limit | None:
    """The rule, if any, by which this match pays no points at all."""
    if occasion.meeting > terms.SAME_PEOPLE_A_DAY:
        return Limit.SAME_PEOPLE
    tricks_begun = sum(len(hand.tricks) + bool(hand.trick) for hand in match.hands)
    if table.ending is Ending.CONCEDED and tricks_begun <= terms.TRICKS_BEFORE_CONCEDING:
        return Limit.CONCEDED_EARLY
    if table.hinted and not people_are_rivals(table):
        return Limit.HINTED
    return None


def _share(table: Table, placed: Sequence[int], seated: Mapping[int, Player], pot: int) -> dict[int, int]:
    """Equally among the best-placed people who stayed, the odd chips by seat order."""
    stayed = [seat for seat in sorted(seated) if not table.taken[seat].gone]
    best = [seat for seat in stayed if placed[seat] == min(placed[other] for other in stayed)]
    return {seat: pot // len(best) + (order < pot % len(best)) for order, seat in enumerate(best)}


def _with_songs(player: Player, seat: int, match: Match) -> Player:
    forties = sum(sung.seat == seat and sung.song.points == 40 for hand in match.hands for sung in hand.songs)
    tutes = sum(hand.tute_caller == seat for hand in match.hands)
    return player._replace(forties=player.forties + forties, tutes=player.tutes + tutes)


def _gains(table: Table, player: Player, result: PlayerResult, occasion: Occasion) -> Iterator[Gain]:
    def gain(month: int, measure: str, amount: int, provisional: bool = False) -> Gain:
        return Gain(
            player.id, Leaderboard(table.community, occasion.season, month, measure), amount, provisional
        )

    this_month, rivals = terms.month_of(occasion.now), people_are_rivals(table)
    for month in (WHOLE_SEASON, this_month):
        yield gain(month, Measure.POINTS, result.points)
        if rivals:
            yield gain(month, Measure.WINS, result.won)
            yield gain(month, table.options.mode, result.won)
    if not rivals:
        yield gain(WHOLE_SEASON, SOLO_WINS, result.won)
    if result.rating is not None:
        # The season's board holds the rating itself; the month's, how it has changed.
        first, provisional = player.rated == 1, player.rated < PROVISIONAL_MATCHES
        yield gain(
            WHOLE_SEASON, Measure.RATING, result.rating if first else result.rating_change, provisional
        )
        yield gain(this_month, Measure.RATING, result.rating_change, provisional)
    if occasion.stake:
        yield gain(this_month, Measure.CHIPS, result.chips)
