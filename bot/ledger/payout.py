"""What a match with a result pays to each player. Nothing here touches the store."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.ledger import bank
from bot.ledger.ladder import rung_of
from bot.ledger.ratings import Skill, rate, rated_matches, skill_of
from bot.ledger.store.matches import Limit, PlayedMatch, PlayerResult
from bot.ledger.store.players import Player
from bot.model import terms
from bot.model.progress import Ending
from bot.model.table import Table
from bot.tables.outcome import places
from engine.match import Match

_UNRATED = (Limit.SAME_PEOPLE, Limit.NOT_PLAYED)


class Today(NamedTuple):
    """What the day's limits need to know."""

    meeting: int  # 1 for these people's first match today
    solo_elsewhere: Mapping[int, int]  # by seat: XP won in other communities that counts towards the cap here


class Payout(NamedTuple):
    players: list[Player]  # as they stand afterwards, except for their chips
    results: list[PlayerResult]
    limited: Limit | None


def pay(table: Table, match: PlayedMatch, seated: Mapping[int, Player], season: int, today: Today) -> Payout:
    """Work out what each player gets. `seated` has them by seat, with no computers and nobody erased."""
    assert table.match is not None
    day, placed = terms.day_of(match.ended_at), places(table)
    limit = limited = _limit(table, table.match, today.meeting, against_people=match.against_people)
    before = {seat: skill_of(player, season) for seat, player in seated.items()}
    skills = rate(table, placed, before) if match.against_people and limit not in _UNRATED else {}
    if table.kind.against_bank:
        prizes = {seat: bank.prize_for(table, seat, p, match.stake, day) for seat, p in seated.items()}
    else:
        prizes = _share_pot(table, placed, seated, match.stake * len(table.seats))
    players, results = [], []
    for seat, player in seated.items():
        gone, rooms = table.taken[seat].gone, player.open_rooms
        won, chips = placed[seat] == 0 and not gone, prizes.get(seat, 0) - match.stake
        points = 0 if gone or limit else terms.match_points(match.room, match.rules.sides, won=won)
        if not match.against_people:
            earned = player.solo_points if player.solo_day == day else 0
            left = max(0, terms.SOLO_POINTS_A_DAY - earned - today.solo_elsewhere.get(seat, 0))
            if points > left:
                points, limited = left, Limit.SOLO_POINTS
            player = player._replace(solo_day=day, solo_points=earned + points)
        if table.kind.against_bank:
            player = player._replace(ladder_day=day, ladder_winnings=player.winnings_on(day) + chips)
        if match.alone and won and any(placed) and not limit:
            player = player._replace(rung=max(player.rung, rung_of(match.room)))
        if skill := skills.get(seat):
            player = _with_skill(player, skill, season)
        forties, tutes = (0, 0) if gone else _songs(table.match, seat)
        streak = player.streak + 1 if won else 0
        player = player._replace(
            points=player.points + points,
            streak=streak,
            best_streak=max(streak, player.best_streak),
            forties=player.forties + forties,
            tutes=player.tutes + tutes,
        )
        players.append(player)
        results.append(
            PlayerResult(
                player=player.id,
                season=season,
                seat=seat,
                won=won,
                points=points,
                total_points=player.points,
                chips=chips,
                rating=skill.rating if skill else None,
                rating_change=skill.rating - before[seat].rating if skill else 0,
                sigma_change=skill.sigma - before[seat].sigma if skill else 0,
                forties=forties,
                tutes=tutes,
                opened=player.open_rooms[-1] if player.open_rooms != rooms else None,
            )
        )
    return Payout(players, results, limited)


def _limit(table: Table, match: Match, meeting: int, *, against_people: bool) -> Limit | None:
    """The rule, if any, by which this match pays no XP at all."""
    if meeting > terms.SAME_PEOPLE_A_DAY:
        return Limit.SAME_PEOPLE
    tricks_begun = sum(len(hand.tricks) + bool(hand.trick) for hand in match.hands)
    if table.ending is Ending.CONCEDED and tricks_begun <= terms.TRICKS_BEFORE_CONCEDING:
        return Limit.CONCEDED_EARLY
    if not tricks_begun:
        return Limit.NOT_PLAYED
    if table.hinted and not against_people:
        return Limit.HINTED
    return None


def _share_pot(table: Table, placed: Sequence[int], seated: Mapping[int, Player], pot: int) -> dict[int, int]:
    """Prizes by seat: equal shares for the best-placed people who stayed, the odd chips by seat order."""
    stayed = [seat for seat in sorted(seated) if not table.taken[seat].gone]
    best = [seat for seat in stayed if placed[seat] == min(placed[other] for other in stayed)]
    return {seat: pot // len(best) + (order < pot % len(best)) for order, seat in enumerate(best)}


def _with_skill(player: Player, skill: Skill, season: int) -> Player:
    rated = rated_matches(player, season) + 1
    return player._replace(rated_season=season, rated=rated, mu=skill.mu, sigma=skill.sigma)


def _songs(match: Match, seat: int) -> tuple[int, int]:
    """How many forties and Tutes the seat sang."""
    forties = sum(sung.seat == seat and sung.song.points == 40 for hand in match.hands for sung in hand.songs)
    return forties, sum(hand.tute_caller == seat for hand in match.hands)
