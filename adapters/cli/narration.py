"""A hand record in plain words, for whoever reads it at a terminal."""

from collections.abc import Iterable, Iterator

from engine.actions import Action, Bid, Call, Move, Song, Trumps
from engine.cards import AS, CABALLO, REY, SOTA, Card, in_order
from engine.hand import apply, legal_actions
from engine.result import Verdict, result
from engine.rules import HouseRule
from engine.state import Awaited, Hand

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
    Verdict.MOST_TRICKS: "a tie goes to the side with most tricks",
    Verdict.REACHED_101: "101 reached",
    Verdict.BOTH_REACHED_101: "both sides reached 101, so the last trick decides",
    Verdict.VUELTAS_FOLLOW: "no side reached 101, so vueltas follow",
    Verdict.BID_MADE: "the bid was made",
    Verdict.BID_FAILED: "the bid failed",
    Verdict.ALL_PASSED: "all passed",
}
_TASKS = {
    Awaited.BID: "is to speak",
    Awaited.TRUMPS: "is to name trumps",
    Awaited.LAST_CHANCE: "has the last chance to exchange",
    Awaited.CARD: "is to play",
}


def story(hand: Hand) -> str:
    return "\n".join((*_deal(hand), *_moves(hand), "", *_outcome(hand), ""))


def advice(hand: Hand, action: Action) -> str:
    match action:
        case Card():
            deed = f"play the {_name(action)}"
        case Song():
            deed = f"sing {_song(action)}"
        case Bid(points):
            deed = f"bid {points}"
        case Trumps(suit):
            deed = f"name {suit.name.lower()} as trumps"
        case Call.SWAP:
            deed = f"exchange for the {_name(hand.stock[-1])}"
        case _:
            deed = "call Tute" if action is Call.TUTE else "pass"
    return f"seat {hand.turn} should {deed} ({action})"


def _deal(hand: Hand) -> Iterator[str]:
    deal = hand.deal
    tute = f", Tute call {'on' if deal.tute else 'off'}" if hand.mode.allows_tute else ""
    yield f"{hand.mode}, {hand.players} players{tute}"
    if deal.house:
        yield f"House rules: {', '.join(rule for rule in HouseRule if rule in deal.house)}."
    if deal.carried:
        yield f"Vueltas, starting from {_by_side(hand, deal.carried)}."
    if deal.turned:
        yield f"Trumps are {deal.turned.suit.name.lower()}: the {_name(deal.turned)} was turned up."
    for seat, cards in enumerate(deal.hands):
        yield f"  seat {seat}  {_codes(hand.rules.in_order(cards))}"
    if deal.stock:
        yield f"  stock   {_codes(deal.stock)}"


def _moves(hand: Hand) -> Iterator[str]:
    before, headed = Hand.start(hand.deal), ""
    for move in hand.moves:
        after = apply(before, move.action)
        assert isinstance(after, Hand)
        if (heading := _heading(before)) != headed:
            headed = heading
            yield f"\n{heading}"
        yield f"  seat {move.seat}  {_deed(move)}"
        if len(after.tricks) > len(before.tricks):
            yield _gathering(after)
        if len(after.stock) < len(before.stock):
            seats = ((after.leader + place) % hand.players for place in range(hand.players))
            yield f"  Then {', '.join(f'seat {seat} draws {after.held[seat][-1]}' for seat in seats)}."
        before = after


def _heading(hand: Hand) -> str:
    if hand.awaited is Awaited.CARD:
        return f"Trick {len(hand.tricks) + 1}"
    return "Last chance" if hand.awaited is Awaited.LAST_CHANCE else "Auction"


def _deed(move: Move) -> str:
    match move.action:
        case Card():
            return f"{move.action!s:>3}  {_name(move.action)}"
        case Song():
            return f"sings {_song(move.action)}"
        case Bid(points):
            return f"bids {points}"
        case Trumps(suit):
            return f"names {suit.name.lower()} as trumps"
        case Call.TUTE:
            return f"calls Tute with {_codes(in_order(move.shown))}"
        case Call.PASS:
            return "passes"
    taken, given = move.shown
    return f"exchanges the {_name(given)} for the {_name(taken)}"


def _gathering(hand: Hand) -> str:
    trick, extra = hand.tricks[-1], 0 if any(hand.held) else hand.rules.last_trick_points
    bonus = f", and {extra} for the last trick" if extra else ""
    return f"  Seat {trick.winner} takes it: {hand.rules.points_in(trick.cards)} points{bonus}."


def _outcome(hand: Hand) -> Iterator[str]:
    yield f"Points: {_by_side(hand, hand.points)}."
    if outcome := result(hand):
        yield f"Won by {_seats(outcome.winners)} ({_VERDICTS[outcome.verdict]})."
        if outcome.score:
            yield f"Score: {_by_side(hand, outcome.score)}."
    elif hand.awaited:
        yield f"Seat {hand.turn} {_TASKS[hand.awaited]}, and may choose from: {_codes(legal_actions(hand))}"


def _by_side(hand: Hand, figures: Iterable[int]) -> str:
    return "; ".join(
        f"{_seats(seat for seat in range(hand.players) if hand.rules.side(seat) == side)}: {figure}"
        for side, figure in enumerate(figures)
    )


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
