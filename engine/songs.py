"""Songs, the Tute call and the exchange: what a player may do before playing their card."""

from collections.abc import Collection

from engine.actions import Call, Song
from engine.cards import CABALLO, REY, SOTA, Card, Suit
from engine.refusals import Reason
from engine.state import Hand


def tute_cards(held: Collection[Card], ranks: tuple[int, int] = (REY, CABALLO)) -> tuple[Card, ...]:
    """All four cards of one of `ranks`, if either set is held."""
    for rank in ranks:
        cards = tuple(card for card in held if card.rank == rank)
        if len(cards) == len(Suit):
            return cards
    return ()


def calls(hand: Hand, seat: int) -> tuple[Song | Call, ...]:
    """All that `seat`, in turn, may do besides playing a card."""
    if not _took_last_trick(hand, seat):
        return ()
    candidates: list[Song | Call] = [Call.TUTE, *(Song.of(suit, hand.trumps) for suit in Suit), Call.SWAP]
    return tuple(call for call in candidates if objection(hand, seat, call) is None)


def objection(hand: Hand, seat: int, call: Song | Call) -> Reason | None:
    """To a song, a Tute or an exchange."""
    rules = hand.rules
    if call is Call.SWAP:
        return _to_exchange(hand, seat)
    if call is Call.TUTE and not rules.tute:
        return Reason.TUTE_OFF
    if not rules.has_songs:
        return Reason.NO_SONGS
    if rules.auction and seat != hand.soloist:
        return Reason.ONLY_SOLOIST_SINGS
    if not _took_last_trick(hand, seat):
        return Reason.TRICK_NOT_WON
    if seat in hand.songs_lost:
        return Reason.SONGS_LOST
    if isinstance(call, Song):
        return _to_song(hand, seat, call)
    if hand.songs:
        return Reason.TUTE_AFTER_SONG
    if tute_cards(hand.held[seat], rules.song_ranks):
        return None
    return Reason.NO_TUTE_WITH_SOTAS if SOTA in rules.song_ranks else Reason.NO_TUTE


def _took_last_trick(hand: Hand, seat: int) -> bool:
    side = hand.rules.side
    return bool(hand.tricks) and side(hand.leader) == side(seat)


def _to_song(hand: Hand, seat: int, song: Song) -> Reason | None:
    rules, trumps, held = hand.rules, hand.trumps, hand.held[seat]
    if song != Song.of(song.suit, trumps) or not all(card in held for card in rules.song_cards(song.suit)):
        return Reason.NO_SUCH_SONG_WITH_SOTA if SOTA in rules.song_ranks else Reason.NO_SUCH_SONG
    if any(sung.song == song for sung in hand.songs):
        return Reason.ALREADY_SUNG
    singers = [sung.seat for sung in hand.songs if sung.trick == len(hand.tricks)]
    if seat in singers or (singers and not rules.both_sing):
        return Reason.ONE_SONG_A_TRICK
    if song.points == 20 and trumps and _to_song(hand, seat, Song(trumps, 40)) is None:
        return Reason.FORTY_FIRST
    return None


def _to_exchange(hand: Hand, seat: int) -> Reason | None:
    rules = hand.rules
    if rules.no_exchange:
        return Reason.EXCHANGE_OFF
    if not hand.stock:
        return Reason.NO_STOCK
    if not _took_last_trick(hand, seat):
        return Reason.TRICK_NOT_WON
    given = rules.exchange_card(hand.stock[-1])
    if given is None and 2 not in rules.exchange_ranks:
        return Reason.FACE_UP_TOO_LOW
    return None if given in hand.held[seat] else Reason.NO_EXCHANGE
