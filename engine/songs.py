"""Songs, the Tute call and the exchange: what a player may do before playing their card."""

from collections.abc import Collection

from engine.actions import Call, Song
from engine.cards import CABALLO, REY, Card, Suit
from engine.refusals import Reason
from engine.state import Hand


def song_cards(suit: Suit) -> tuple[Card, Card]:
    return Card(REY, suit), Card(CABALLO, suit)


def tute_cards(held: Collection[Card]) -> tuple[Card, ...]:
    """The four reyes or the four caballos, if either set is held."""
    for rank in (REY, CABALLO):
        cards = tuple(card for card in held if card.rank == rank)
        if len(cards) == len(Suit):
            return cards
    return ()


def exchange_card(face_up: Card) -> Card | None:
    """The trump that takes the face-up card."""
    if face_up.rank == 2:
        return None
    return Card(7 if face_up.points else 2, face_up.suit)


def calls(hand: Hand, seat: int) -> tuple[Song | Call, ...]:
    """All that `seat`, in turn, may do besides playing a card."""
    if not _took_last_trick(hand, seat):
        return ()
    candidates: list[Song | Call] = [Call.TUTE, *(Song.of(suit, hand.trumps) for suit in Suit), Call.SWAP]
    return tuple(call for call in candidates if objection(hand, seat, call) is None)


def objection(hand: Hand, seat: int, call: Song | Call) -> Reason | None:
    if call is Call.SWAP:
        return _to_exchange(hand, seat)
    if call is Call.TUTE and not hand.deal.tute:
        return Reason.TUTE_OFF
    if not _took_last_trick(hand, seat):
        return Reason.TRICK_NOT_WON
    if seat in hand.songs_lost:
        return Reason.SONGS_LOST
    if isinstance(call, Song):
        return _to_song(hand, seat, call)
    if hand.songs:
        return Reason.TUTE_AFTER_SONG
    return None if tute_cards(hand.held[seat]) else Reason.NO_TUTE


def _took_last_trick(hand: Hand, seat: int) -> bool:
    return bool(hand.tricks) and hand.rules.side(hand.leader) == hand.rules.side(seat)


def _to_song(hand: Hand, seat: int, song: Song) -> Reason | None:
    if song != Song.of(song.suit, hand.trumps) or not set(song_cards(song.suit)) <= set(hand.held[seat]):
        return Reason.NO_SUCH_SONG
    if any(sung.song == song for sung in hand.songs):
        return Reason.ALREADY_SUNG
    if hand.songs and hand.songs[-1].trick == len(hand.tricks):
        return Reason.ONE_SONG_A_TRICK
    if song.points == 20 and _to_song(hand, seat, Song(hand.trumps, 40)) is None:
        return Reason.FORTY_FIRST
    return None


def _to_exchange(hand: Hand, seat: int) -> Reason | None:
    if not hand.stock:
        return Reason.NO_STOCK
    if not _took_last_trick(hand, seat):
        return Reason.TRICK_NOT_WON
    return None if exchange_card(hand.stock[-1]) in hand.held[seat] else Reason.NO_EXCHANGE
