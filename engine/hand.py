"""The whole game: `legal_actions` and `apply`."""

from dataclasses import replace

from engine import songs
from engine.actions import Action, Call, Move, Song
from engine.cards import Card
from engine.refusals import Reason, Refusal
from engine.state import Hand, Sung
from engine.tricks import Trick, duty, winning_card


def legal_actions(hand: Hand) -> tuple[Action, ...]:
    """What the player in turn may do; nothing once the hand is over."""
    seat = hand.turn
    if seat is None:
        return ()
    return (*songs.calls(hand, seat), *_playable(hand, seat)[0])


def apply(hand: Hand, action: Action) -> Hand | Refusal:
    """The hand after the player in turn takes `action`, or why they may not."""
    seat = hand.turn
    if seat is None:
        return Refusal(Reason.HAND_OVER)
    if isinstance(action, Card):
        return _play(hand, seat, action)
    if reason := songs.objection(hand, seat, action):
        return Refusal(reason)
    if isinstance(action, Song):
        sung = Sung(seat, action, len(hand.tricks))
        return replace(hand, songs=(*hand.songs, sung), moves=(*hand.moves, Move(seat, action)))
    if action is Call.TUTE:
        return replace(hand, moves=(*hand.moves, Move(seat, action, songs.tute_cards(hand.held[seat]))))
    return _exchange(hand, seat)


def card_loses_songs(hand: Hand) -> bool:
    """Use it or lose it: whether playing any card now costs the player in turn their songs."""
    seat = hand.turn
    return seat is not None and not hand.stock and bool(songs.calls(hand, seat))


def _playable(hand: Hand, seat: int) -> tuple[tuple[Card, ...], Refusal | None]:
    if hand.stock:
        return hand.held[seat], None
    return duty(hand.held[seat], hand.trick, hand.trumps)


def _play(hand: Hand, seat: int, card: Card) -> Hand | Refusal:
    if card not in hand.held[seat]:
        return Refusal(Reason.NOT_HELD)
    playable, refusal = _playable(hand, seat)
    if refusal and card not in playable:
        return refusal
    held = list(hand.held)
    held[seat] = tuple(other for other in held[seat] if other != card)
    played = replace(
        hand,
        held=tuple(held),
        trick=(*hand.trick, card),
        songs_lost=hand.songs_lost | {seat} if card_loses_songs(hand) else hand.songs_lost,
        moves=(*hand.moves, Move(seat, card)),
    )
    return _gather(played) if len(played.trick) == hand.players else played


def _gather(hand: Hand) -> Hand:
    winner = (hand.leader + hand.trick.index(winning_card(hand.trick, hand.trumps))) % hand.players
    held = list(hand.held)
    for place, card in enumerate(hand.stock[: hand.players]):
        held[(winner + place) % hand.players] += (card,)
    return replace(
        hand,
        held=tuple(held),
        stock=hand.stock[hand.players :],
        leader=winner,
        trick=(),
        tricks=(*hand.tricks, Trick(hand.leader, hand.trick, winner)),
    )


def _exchange(hand: Hand, seat: int) -> Hand:
    taken = hand.stock[-1]
    given = songs.exchange_card(taken)
    assert given is not None
    held = list(hand.held)
    held[seat] = tuple(taken if card == given else card for card in held[seat])
    move = Move(seat, Call.SWAP, (taken, given))
    return replace(hand, held=tuple(held), stock=(*hand.stock[:-1], given), moves=(*hand.moves, move))
