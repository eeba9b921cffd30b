"""The whole game: `legal_actions` and `apply`."""

from dataclasses import replace

from engine import songs
from engine.actions import Action, Bid, Call, Move, Song, Trumps
from engine.auction import Auction
from engine.cards import Card
from engine.refusals import Reason, Refusal
from engine.state import Hand, Sung
from engine.tricks import Trick


def legal_actions(hand: Hand) -> tuple[Action, ...]:
    """What the player in turn may do; nothing once the hand is over."""
    seat = hand.turn
    if seat is None:
        return ()
    if hand.auction and not hand.trumps:
        return hand.auction.actions
    if hand.last_chance is not None:
        return (Call.PASS,) if songs.objection(hand, seat, Call.SWAP) else (Call.SWAP, Call.PASS)
    return (*songs.calls(hand, seat), *_playable(hand, seat)[0])


def apply(hand: Hand, action: Action) -> Hand | Refusal:
    """The hand after the player in turn takes `action`, or why they may not."""
    seat = hand.turn
    if seat is None:
        return Refusal(Reason.HAND_OVER)
    if hand.auction and not hand.trumps:
        return _speak(hand, hand.auction, seat, action)
    if hand.last_chance is not None:
        return _answer_last_chance(hand, seat, action)
    if isinstance(action, Card):
        return _play(hand, seat, action)
    if isinstance(action, Bid):
        return Refusal(Reason.NO_BIDDING)
    if isinstance(action, Trumps):
        return Refusal(Reason.TRUMPS_SET)
    if action is Call.PASS:
        return Refusal(Reason.NO_PASSING)
    if reason := songs.objection(hand, seat, action):
        return Refusal(reason)
    if isinstance(action, Song):
        sung = Sung(seat, action, len(hand.tricks))
        return replace(hand, songs=(*hand.songs, sung), moves=(*hand.moves, Move(seat, action)))
    if action is Call.TUTE:
        shown = songs.tute_cards(hand.held[seat], hand.rules.song_ranks)
        return replace(hand, moves=(*hand.moves, Move(seat, action, shown)))
    return _exchange(hand, seat)


def card_loses_songs(hand: Hand) -> bool:
    """Use it or lose it: whether playing any card now costs the player in turn their songs."""
    seat = hand.turn
    if seat is None or hand.stock or not hand.rules.use_it_or_lose_it:
        return False
    return bool(songs.calls(hand, seat))


def _speak(hand: Hand, auction: Auction, seat: int, action: Action) -> Hand | Refusal:
    after = auction.after(action)
    if isinstance(after, Refusal):
        return after
    leader = hand.leader if after.soloist is None else after.soloist
    return replace(hand, auction=after, leader=leader, moves=(*hand.moves, Move(seat, action)))


def _playable(hand: Hand, seat: int) -> tuple[tuple[Card, ...], Refusal | None]:
    return hand.rules.duty(hand.held[seat], hand.trick, hand.trumps, drawing=bool(hand.stock))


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
    best = hand.rules.winning_card(hand.trick, hand.trumps)
    winner = (hand.leader + hand.trick.index(best)) % hand.players
    hand = replace(
        hand, leader=winner, trick=(), tricks=(*hand.tricks, Trick(hand.leader, hand.trick, winner))
    )
    if not hand.stock or hand.over:
        return hand
    return replace(hand, last_chance=winner) if _final_draw_waits(hand) else _draw(hand)


def _draw(hand: Hand) -> Hand:
    held = list(hand.held)
    for place, card in enumerate(hand.stock[: hand.players]):
        held[(hand.leader + place) % hand.players] += (card,)
    return replace(hand, held=tuple(held), stock=hand.stock[hand.players :], last_chance=None)


def _final_draw_waits(hand: Hand) -> bool:
    """It goes by public facts alone, so that the pause does not tell who holds the 7."""
    if not hand.rules.last_chance or len(hand.stock) != hand.players:
        return False
    seven = hand.rules.exchange_card(hand.stock[-1])
    return seven is not None and not any(seven in trick.cards for trick in hand.tricks)


def _answer_last_chance(hand: Hand, seat: int, action: Action) -> Hand | Refusal:
    if action is Call.SWAP:
        reason = songs.objection(hand, seat, Call.SWAP)
        return Refusal(reason) if reason else _draw(_exchange(hand, seat))
    if action is not Call.PASS:
        return Refusal(Reason.SWAP_OR_PASS)
    passed = replace(hand, moves=(*hand.moves, Move(seat, action)))
    if hand.rules.in_pairs and seat == hand.leader:
        return replace(passed, last_chance=(seat + 2) % hand.players)
    return _draw(passed)


def _exchange(hand: Hand, seat: int) -> Hand:
    taken = hand.stock[-1]
    given = hand.rules.exchange_card(taken)
    assert given is not None
    held = list(hand.held)
    held[seat] = tuple(taken if card == given else card for card in held[seat])
    move = Move(seat, Call.SWAP, (taken, given))
    return replace(hand, held=tuple(held), stock=(*hand.stock[:-1], given), moves=(*hand.moves, move))
