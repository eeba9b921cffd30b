"""The hand, the table, the nudge, the sum and the result, in every game and at their fullest."""

from dataclasses import replace
from functools import cache
from random import Random

from bot.ledger.store.matches import PlayedMatch, PlayerResult, Settled
from bot.ledger.summary import summarise
from bot.model.choosing import Choosing
from bot.model.options import Pace
from bot.model.phrases import Phrase
from bot.model.progress import Phase, Presence, Wait
from bot.model.rooms import Room
from bot.screens.phases import private_screen, public_screen
from bot.screens.public import nudge_screen
from bot.tables.viewing import table_view
from engine.actions import Call, Song
from engine.cards import Suit
from engine.modes import Mode
from engine.rules import HouseRule
from engine.view import Awaited, view_of
from tests.rigs.sittings import PLACE, played_on, sitting


@cache
def _match(mode, players, **options):
    rng = Random(0)
    return list(played_on(sitting(mode, players, rng, **options), rng))


def _own(table, seat=None):
    return table_view(table, table.taken[table.turn or 0 if seat is None else seat].person)


@cache
def _find(mode, players, wanted, people=4, **options):
    """The first table at which this holds, given the view of the person in turn."""
    for seed in range(200):
        rng = Random(seed)
        for table in played_on(sitting(mode, players, rng, people=people, **options), rng):
            if table.taken[table.turn or 0].person and wanted(table, view_of(table.match.hand, table.turn)):
                return table
    raise LookupError(wanted.__name__)


def follows(table, hand):
    return (
        len(hand.trick) == hand.players - 1
        and len(hand.tricks) > 1
        and (hand.songs or not hand.rules.has_songs)
    )


def sings(table, hand):
    return any(isinstance(action, Song) for action in hand.legal)


def swaps(table, hand):
    return Call.SWAP in hand.legal


def last_chance(table, hand):
    return hand.awaited is Awaited.LAST_CHANCE and swaps(table, hand)


def in_vueltas(table, hand):
    return hand.vueltas and hand.trick and any(table.match.tally)


def bids_last(table, hand):
    return (
        hand.awaited is Awaited.BID
        and len(hand.auction.bids) == 2
        and hand.auction.highest
        and any(table.match.tally)
    )


def names_trumps(table, hand):
    return hand.awaited is Awaited.TRUMPS


def between_hands(table, hand):
    return table.phase is Phase.BETWEEN_HANDS and hand.tricks


def all_passed(table, hand):
    return table.phase is Phase.BETWEEN_HANDS and not hand.tricks


def after_vueltas(table, hand):
    return table.phase is Phase.BETWEEN_HANDS and hand.vueltas


def has_a_coto(table, hand):
    return any(table.match.cotos)


def _with_seats(view, **changes):
    return replace(view, seats=tuple(replace(seat, **changes) for seat in view.seats))


def _games(w):
    moments = {
        "classic": _find(Mode.CLASSIC, 4, follows),
        "classic song": _find(Mode.CLASSIC, 4, sings),
        "classic alone": _find(Mode.CLASSIC, 4, follows, people=1),
        "habanero swap": _find(Mode.HABANERO, 2, swaps),
        "habanero alone": _find(Mode.HABANERO, 2, follows, people=1),
        "cabrero": _find(Mode.CABRERO, 3, follows),
        "hidden points": _find(Mode.CABRON, 4, follows, house=frozenset({HouseRule.HIDDEN_POINTS}), hands=6),
        **{f"brisca {n}": _find(Mode.BRISCA, n, follows) for n in (2, 3, 4)},
        "guinote 2": _find(Mode.GUINOTE, 2, last_chance),
        "guinote 4": _find(Mode.GUINOTE, 4, follows, hands=3),
        "guinote vueltas": _find(Mode.GUINOTE, 4, in_vueltas, hands=3),
        "subastado bid": _find(Mode.SUBASTADO, 3, bids_last),
        "subastado alone": _find(Mode.SUBASTADO, 3, bids_last, people=1),
        "subastado trumps": _find(Mode.SUBASTADO, 3, names_trumps),
        "subastado play": _find(Mode.SUBASTADO, 3, follows),
    }
    for name, table in moments.items():
        yield f"hand, {name}", private_screen(w, _own(table))
        yield f"table, {name}", public_screen(w, table_view(table, PLACE))
    for name in ("classic alone", "habanero swap", "cabrero", "subastado bid", "subastado alone"):
        yield f"hand, {name}, live", private_screen(w, replace(_own(moments[name]), has_live_table=True))
    yield (
        "hand, other bids",
        private_screen(w, _own(moments["subastado bid"]), choosing=Choosing(bids_page=2)),
    )


def _troubles(w):
    table = _find(Mode.CLASSIC, 4, sings)
    own, other, public = (
        replace(_own(table), has_live_table=True),
        _own(table, table.turn - 1),
        table_view(table, PLACE),
    )
    first = sitting(Mode.CLASSIC, 4, Random(0))
    slow = replace(other, options=replace(other.options, pace=Pace.SLOW), next_card=other.hand.cards[0])
    away = _with_seats(own, presence=Presence.AWAY, misses=2)
    yield (
        "hand, a song in doubt",
        private_screen(w, own, choosing=Choosing(max(own.hand.cards, key=lambda c: c.rank == 11))),
    )
    talking = _own(_find(Mode.CABRERO, 3, follows))
    yield "hand, phrases", private_screen(w, talking, choosing=Choosing(phrases=True))
    yield "hand, waiting", private_screen(w, _with_seats(other, misses=1, said=Phrase.WELL_PLAYED))
    yield "hand, next card", private_screen(w, slow)
    yield "hand, away", private_screen(w, replace(away, wait=Wait.RETURN))
    yield "hand, paused", private_screen(w, replace(own, paused=True))
    yield "hand, left", private_screen(w, _with_seats(own, presence=Presence.LEFT))
    for seat in (first.turn, first.turn - 1):
        yield (
            f"hand, name asked {seat == first.turn}",
            private_screen(w, replace(_own(first, seat), asks_name=True)),
        )
    ending = tuple(replace(seat, wants_end=n != other.seat) for n, seat in enumerate(other.seats))
    yield "hand, end proposed", private_screen(w, replace(other, seats=ending))
    yield (
        "table, troubles",
        public_screen(
            w, _with_seats(replace(public, has_live_table=True), misses=1, wants_end=True, said=Phrase.VAMOS)
        ),
    )
    playing = _own(_find(Mode.CLASSIC, 4, follows))
    in_words = replace(playing, choices=replace(playing.choices, words_only=True))
    yield "hand, in words", replace(private_screen(w, in_words), scene=None)
    yield "nudge", nudge_screen(w, public, "1")


def _crowded_calls(w):
    """Rarer than a search would find."""
    view = _own(_find(Mode.HABANERO, 2, swaps))
    songs = [Song(suit, 20) for suit in Suit]
    for count in (2, 3, 4):
        for calls in ((Call.SWAP, *songs), (Call.TUTE, Call.SWAP, *songs), songs):
            hand = replace(view.hand, legal=(*calls[:count], *view.hand.cards))
            yield f"hand, {count} calls from {calls[0]}", private_screen(w, replace(view, hands=(hand,)))
    # Three songs, the fourth rey and the 7 of trumps: the most that a hand allows.
    hand = replace(view.hand, legal=(Call.TUTE, Call.SWAP, *songs[:3], *view.hand.cards))
    yield "hand, 5 calls", private_screen(w, replace(view, hands=(hand,)))


def _sums(w):
    sums = {
        "classic": _find(Mode.CLASSIC, 4, between_hands),
        "cabrero": _find(Mode.CABRERO, 4, between_hands, hands=5),
        "brisca": _find(Mode.BRISCA, 3, between_hands),
        "guinote": _find(Mode.GUINOTE, 4, between_hands, hands=3),
        "vueltas": _find(Mode.GUINOTE, 4, after_vueltas, hands=3),
        "subastado": _find(Mode.SUBASTADO, 3, between_hands),
        "all passed": _find(Mode.SUBASTADO, 3, all_passed),
    }
    for name, table in sums.items():
        yield f"sum, {name}", public_screen(w, table_view(table, PLACE))
    coto = _find(Mode.GUINOTE, 4, has_a_coto, hands=2, house=frozenset({HouseRule.TWO_COTOS}))
    yield "sum, a coto", public_screen(w, table_view(coto, PLACE))
    second = next(
        table
        for table in played_on(coto, Random(0))
        if follows(table, view_of(table.match.hand)) and table.turn is not None
    )
    yield "hand, second coto", private_screen(w, _own(second))
    yield "table, second coto", public_screen(w, table_view(second, PLACE))
    yield "sum, own", private_screen(w, _own(sums["classic"]))
    for mode, players, hands in ((Mode.CABRON, 4, 2), (Mode.GUINOTE, 4, 3), (Mode.SUBASTADO, 3, 1)):
        table = _match(mode, players, hands=hands)[-1]
        own = replace(_own(table), stake=1000, options=replace(table.options, room=Room.BUSINESS))
        staked = summarise(w, own, _settled(table, 1000))
        yield f"result, {mode}", public_screen(w, replace(own, seat=None), staked)
    table = _match(Mode.CABRON, 4, hands=2)[-1]
    own = _own(table)
    yield "result, own", private_screen(w, own)
    alone = replace(own, has_display=False)
    yield "result, in a private chat", private_screen(w, alone, summarise(w, own, _settled(table, 0)))


def _settled(table, stake):
    """Two of them go up a level, and a room opens for the winner."""
    loser = PlayerResult(0, 1, 0, False, 20, 50, -stake, 1520, 20, 0, 0, 0, None)
    results = [loser._replace(seat=n, total_points=50 + 40 * (n % 2)) for n in range(len(table.seats))]
    results[0] = results[0]._replace(won=True, chips=3 * stake, opened=Room.PRIORITY)
    return Settled(PlayedMatch.at(table, stake, 0), results)


def samples(w):
    return dict((*_games(w), *_troubles(w), *_crowded_calls(w), *_sums(w)))
