"""A hand record in plain words, for whoever reads it at a terminal."""

from collections.abc import Iterable, Iterator

from engine.actions import Action, Call, Move, Song
from engine.cards import AS, CABALLO, REY, SOTA, Card, in_order
from engine.hand import legal_actions
from engine.result import Verdict, result
from engine.state import Hand
from engine.tricks import LAST_TRICK_POINTS

_RANKS = {AS: "as", SOTA: "sota", CABALLO: "caballo", REY: "rey"}
_VERDICTS = {
    Verdict.MOST_POINTS: "most points",
    Verdict.TIE_BROKEN: "a tie goes to the side that took a trick last",
    Verdict.TUTE: "Tute",
    Verdict.EVERY_TRICK: "every trick",
    Verdict.EVERY_TRICK_BUT_SANG: "taking every trick loses after a song",
    Verdict.MIDDLE: "the middle score loses",
    Verdict.SHARED_SCORE: "equal scores lose",
    Verdict.LOWER_OF_TWO: "the lower of the two who took tricks loses",
}


def story(hand: Hand) -> str:
    return "\n".join((*_deal(hand), *_tricks(hand), "", *_outcome(hand), ""))


def advice(hand: Hand, action: Action) -> str:
    if isinstance(action, Card):
        deed = f"play the {_name(action)}"
    elif isinstance(action, Song):
        deed = f"sing {_song(action)}"
    else:
        deed = "call Tute" if action is Call.TUTE else f"exchange for the {_name(hand.stock[-1])}"
    return f"seat {hand.turn} should {deed} ({action})"


def _deal(hand: Hand) -> Iterator[str]:
    deal = hand.deal
    yield f"{hand.mode}, {hand.players} players, Tute call {'on' if deal.tute else 'off'}"
    yield f"Trumps are {hand.trumps.name.lower()}: the {_name(deal.turned)} was turned up."
    for seat, cards in enumerate(deal.hands):
        yield f"  seat {seat}  {_codes(in_order(cards))}"
    if deal.stock:
        yield f"  stock   {_codes(deal.stock)}"


def _tricks(hand: Hand) -> Iterator[str]:
    played, headed = 0, -1
    for move in hand.moves:
        number = played // hand.players
        if number != headed:
            headed = number
            yield f"\nTrick {number + 1}"
        yield f"  seat {move.seat}  {_deed(move)}"
        if isinstance(move.action, Card):
            played += 1
            if played % hand.players == 0:
                yield from _gathering(hand, number)


def _deed(move: Move) -> str:
    if isinstance(move.action, Card):
        return f"{move.action!s:>3}  {_name(move.action)}"
    if isinstance(move.action, Song):
        return f"sings {_song(move.action)}"
    if move.action is Call.TUTE:
        return f"calls Tute with {_codes(in_order(move.shown))}"
    taken, given = move.shown
    return f"exchanges the {_name(given)} for the {_name(taken)}"


def _gathering(hand: Hand, number: int) -> Iterator[str]:
    trick, players = hand.tricks[number], hand.players
    last = number == len(hand.tricks) - 1 and not any(hand.held)
    bonus = f", and {LAST_TRICK_POINTS} for the last trick" if last else ""
    yield f"  Seat {trick.winner} takes it: {trick.points} points{bonus}."
    if drawn := list(hand.deal.stock[number * players : (number + 1) * players]):
        if drawn[-1] == hand.deal.turned:  # an exchange may have put another card there
            swaps = (move.shown[1] for move in reversed(hand.moves) if move.action is Call.SWAP)
            drawn[-1] = next(swaps, drawn[-1])
        draws = (f"seat {(trick.winner + place) % players} draws {card}" for place, card in enumerate(drawn))
        yield f"  Then {', '.join(draws)}."


def _outcome(hand: Hand) -> Iterator[str]:
    sides = [
        f"{_seats(seat for seat in range(hand.players) if hand.mode.side(seat) == side)}: {points}"
        for side, points in enumerate(hand.points)
    ]
    yield f"Points: {'; '.join(sides)}."
    if outcome := result(hand):
        yield f"Won by {_seats(outcome.winners)} ({_VERDICTS[outcome.verdict]})."
    else:
        yield f"Seat {hand.turn} is to play, and may choose from: {_codes(legal_actions(hand))}"


def _seats(seats: Iterable[int]) -> str:
    match [str(seat) for seat in seats]:
        case [only]:
            return f"seat {only}"
        case [*others, last]:
            return f"seats {', '.join(others)} and {last}"
    return "nobody"


def _name(card: Card) -> str:
    return f"{_RANKS.get(card.rank, card.rank)} of {card.suit.name.lower()}"


def _song(song: Song) -> str:
    return f"{song.points} in {song.suit.name.lower()}"


def _codes(actions: Iterable[Action]) -> str:
    return " ".join(map(str, actions))
