"""Reviews: every game with its fullest hands, the most buttons and the longest verdict."""

from dataclasses import replace
from math import sin

from bot.features.teaching.reviews.pages import Review, review_page
from bot.features.teaching.reviews.rounds import rounds
from bot.features.teaching.reviews.second_try import comparison
from bot.features.teaching.reviews.tips import tip_page
from bot.model.options import Options
from bot.model.people import PersonId, Place
from bot.model.table import Seat, Table
from bot.screens.reasons import REASONS
from bot.tables.viewing import table_view
from engine.actions import Call, Song
from engine.cards import Card
from engine.match import Match
from engine.modes import Mode
from engine.players.teaching import Slip, SlipKind
from tests.engine.family import TABLES
from tests.engine.players.games import random_hand
from tests.rigs.phone import LONG_NAMES

CHAT = Place("bare", "1", "1")


def review_of(hand, w=None, *, watching=False):
    """Of the middle hand of three, with a slip at its start and two at its end, and the longest reason."""
    seats = tuple(
        Seat(PersonId("bare", str(seat)), LONG_NAMES[seat], place=CHAT) for seat in range(hand.players)
    )
    options = Options(hand.mode, hand.players, 6, hand.rules.tute, house=hand.rules.house)
    table = Table(1, 1, options, seats, match=Match(6, (hand,) * 3))
    before, own, after = (table_view(table, CHAT if watching else seats[0].person, n) for n in (1, 2, 3))
    played = rounds(hand)
    slips = [
        Slip(
            len(shown.after.moves) - 1,
            shown.trick or 0,
            move.action,
            next((c for c in shown.held[0] if c != move.action), move.action)
            if isinstance(move.action, Card)
            else Call.PASS,
            0.25,
            1,
            SlipKind.LEAD,
            max(REASONS, key=lambda why: len(w(REASONS[why]))) if w else None,
        )
        for shown in (played[0], *played[-2:])
        for move in shown.moves
        if move.seat == 0 and move.action is not Call.PASS
    ]
    chances = [0.5 + 0.5 * sin(step / 2) * step / len(played) for step in range(len(played))] + [1]
    return Review(own, played, 0, chances, () if watching else slips, not watching, (before, after))


def _played_out(mode, players):
    hands = (random_hand(mode, players, seed)[-1] for seed in (5, 1, 9, 13))
    return next(hand for hand in hands if len(hand.tricks) > 5)


def samples(w):
    screens = {}
    for mode, players in TABLES:
        review = review_of(_played_out(mode, players), w)
        screens[f"{mode} {players}"] = first = review_page(w, review, 0)
        screens[f"{mode} {players} in words"] = replace(first, scene=None)
    for mode, players in ((Mode.GUINOTE, 4), (Mode.SUBASTADO, 3)):
        hand = _played_out(mode, players)
        review = review_of(hand, w)
        sung = (
            n for n, shown in enumerate(review.rounds) if any(isinstance(m.action, Song) for m in shown.moves)
        )
        screens[f"{mode} song"] = review_page(w, review, next(sung, 1))
        screens[f"{mode} spectator"] = review_page(w, review_of(hand, watching=True), len(review.rounds) - 1)
    for mode, players in ((Mode.GUINOTE, 4), (Mode.SUBASTADO, 3), (Mode.CABRERO, 4)):
        table = review_of(_played_out(mode, players)).table
        alone = replace(table, options=replace(table.options, hands=1), tally=(0,) * players)
        screens[f"{mode} second try"] = comparison(w, alone, table.hand)
    screens |= {f"tip {kind}": tip_page(w, kind) for kind in SlipKind}
    return screens | {"busy": review_page(w, review._replace(chances=None, slips=None), 1)}
