"""What a match with a result pays to each player. Nothing here touches the store."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.ledger.periods import Period
from bot.ledger.ratings import PROVISIONAL_MATCHES, people_are_rivals, rate, rated_matches, skill_of
from bot.ledger.store.boards import SOLO_WINS, Gain, Leaderboard, Measure
from bot.ledger.store.matches import Limit, PlayerResult
from bot.ledger.store.players import Player
from bot.model import terms
from bot.model.progress import Ending
from bot.model.table import Table
from bot.tables.outcome import places
from engine.match import Match

_UNRATED = (Limit.SAME_PEOPLE, Limit.NOT_PLAYED)


class Occasion(NamedTuple):
    """What matters beside the table itself."""

    season: int
    now: float
    meeting: int  # 1 for these people's first match today
    stake: int  # each player's
    solo_elsewhere: Mapping[int, int]  # by seat: points of today that count towards the cap here too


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
    skills = rate(table, placed, before) if rivals and limit not in _UNRATED else {}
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
            left = max(0, terms.SOLO_POINTS_A_DAY - earned - occasion.solo_elsewhere.get(seat, 0))
            if points > left:
                points, limited = left, Limit.SOLO_POINTS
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
    if rivals:
        gains += (
            Gain(player, board, won and (partner, player, True) in partnerships, partner=partner)
            for player, partner, won in partnerships
            if player < partner
            for board in _boards(table, Measure.PAIRS, occasion).values()
        )
    return Payout(players, results, prizes, gains, partnerships, limited)


def _limit(table: Table, match: Match, occasion: Occasion) -> Limit | None:
    """The rule, if any, by which this match pays no points at all."""
    if occasion.meeting > terms.SAME_PEOPLE_A_DAY:
        return Limit.SAME_PEOPLE
    tricks_begun = sum(len(hand.tricks) + bool(hand.trick) for hand in match.hands)
    if table.ending is Ending.CONCEDED and tricks_begun <= terms.TRICKS_BEFORE_CONCEDING:
        return Limit.CONCEDED_EARLY
    if not tricks_begun:
        return Limit.NOT_PLAYED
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


def _boards(table: Table, measure: str, occasion: Occasion) -> dict[Period, Leaderboard]:
    return {p: Leaderboard(table.community, occasion.season, p.key(occasion.now), measure) for p in Period}


def _gains(table: Table, player: Player, result: PlayerResult, occasion: Occasion) -> Iterator[Gain]:
    def on(measure: str) -> dict[Period, Leaderboard]:
        return _boards(table, measure, occasion)

    yield from (Gain(player.id, board, result.points) for board in on(Measure.POINTS).values())
    if people_are_rivals(table):
        for board in (*on(Measure.WINS).values(), *on(table.options.mode).values()):
            yield Gain(player.id, board, result.won)
    else:
        yield Gain(player.id, on(SOLO_WINS)[Period.ALL], result.won)
    if result.rating is not None:
        # The season's board holds the rating itself; the others, how it has changed.
        for period, board in on(Measure.RATING).items():
            amount = result.rating if period is Period.ALL and player.rated == 1 else result.rating_change
            yield Gain(player.id, board, amount, player.rated < PROVISIONAL_MATCHES)
    if occasion.stake:
        # The season's board is the chips that players hold.
        staked = on(Measure.CHIPS).items()
        yield from (
            Gain(player.id, board, result.chips) for period, board in staked if period is not Period.ALL
        )
