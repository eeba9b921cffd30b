"""The motions between two of a seat's views, each with a sentence for a screen reader."""

from collections.abc import Iterator, Sequence

from bot.language.words import Words
from bot.model.names import suit_name, the_card
from bot.model.phrases import PHRASES
from bot.model.views import TableView
from bot.screens.live import messages
from bot.screens.live.parts import place_of
from bot.screens.live.play import name_at
from engine.actions import Bid, Call, Move, Song, Trumps
from engine.cards import Card
from engine.view import View


def events_between(w: Words, before: TableView | None, now: TableView) -> list[messages.Event]:
    """The events between two views; none after a long gap. `before` is None for a page just opened."""
    if now.seat is None or not now.hands:
        return []
    if before is None or len(before.hands) < len(now.hands):
        return _from_the_deal(w, now)
    if len(now.hand.tricks) > len(before.hand.tricks) + 1:
        return []
    events = list(_moves(w, now, before.hand))
    trick_end = next((n + 1 for n, event in enumerate(events) if event["kind"] == "trick"), 0)
    next_card = next((n for n in range(trick_end, len(events)) if events[n]["kind"] == "play"), len(events))
    events[next_card:next_card] = _draws(w, now, before.hand)
    return [*_phrases(w, before, now), *events]


def _from_the_deal(w: Words, table: TableView) -> list[messages.Event]:
    view = table.hand
    if view.result or view.tricks or len(view.cards) < view.rules.hand_size:
        return []
    dealt: messages.Dealt = {
        "kind": "deal",
        "seat": place_of(table, view.dealer),
        "said": w("The cards are dealt."),
    }
    return [dealt, *_moves(w, table, None)]


def _moves(w: Words, table: TableView, before: View | None) -> Iterator[messages.Event]:
    view = table.hand
    trick, done = (list(before.trick), len(before.tricks)) if before else ([], 0)
    for move in view.moves[len(before.moves) if before else 0 :]:
        if isinstance(move.action, Card):
            trick.append(move.action)
            yield _played(w, table, move.seat, trick)
            if len(trick) == view.players:
                yield _taken(w, table, view.tricks[done].winner)
                trick, done = [], done + 1
        else:
            yield _exchanged(w, table, move) if move.action is Call.SWAP else _called(w, table, move)


def _played(w: Words, table: TableView, seat: int, trick: Sequence[Card]) -> messages.Played:
    view, card = table.hand, the_card(w, trick[-1])
    return {
        "kind": "play",
        "seat": place_of(table, seat),
        "card": str(trick[-1]),
        "best": str(view.rules.winning_card(trick, view.trumps)),
        "said": w("You play {card}.", card=card)
        if seat == table.seat
        else w("{name} plays {card}.", name=name_at(w, table, seat), card=card),
    }


def _taken(w: Words, table: TableView, seat: int) -> messages.Taken:
    theirs = w("{name} takes the trick.", name=name_at(w, table, seat))
    said = w("The trick is yours.") if seat == table.seat else theirs
    return {"kind": "trick", "seat": place_of(table, seat), "said": said}


def _exchanged(w: Words, table: TableView, move: Move) -> messages.Exchanged:
    taken, given = move.shown
    name = name_at(w, table, move.seat)
    return {
        "kind": "exchange",
        "seat": place_of(table, move.seat),
        "taken": str(taken),
        "given": str(given),
        "said": w(
            "🔄 {name} takes {taken} for {given}.",
            name=name,
            taken=the_card(w, taken),
            given=the_card(w, given),
        ),
    }


def _called(w: Words, table: TableView, move: Move) -> messages.Called:
    match move.action:
        case Song(suit, points):
            text = w("¡Las cuarenta!") if points == 40 else w("¡Veinte en {suit}!", suit=suit_name(w, suit))
            return _bubble(w, table, move.seat, text, suit, loud=True)
        case Trumps(suit):
            text = w("Trumps are {suit}!", suit=suit_name(w, suit))
            return _bubble(w, table, move.seat, text, suit, loud=True)
        case Call.TUTE:
            return _bubble(w, table, move.seat, w("¡Tute!"), loud=True)
    said = str(move.action.points) if isinstance(move.action, Bid) else w("Pass")
    called = _bubble(w, table, move.seat, said)
    if table.hand.auction:
        called["text"] = ""
    return called


def _phrases(w: Words, before: TableView, now: TableView) -> Iterator[messages.Called]:
    for number, (earlier, seat) in enumerate(zip(before.taken, now.taken, strict=True)):
        if seat.said and seat.said != earlier.said:
            yield _bubble(w, now, number, w(PHRASES[seat.said]))


def _bubble(
    w: Words, table: TableView, seat: int, text: str, suit: str = "", *, loud: bool = False
) -> messages.Called:
    said = w("{names}: {figure}", names=name_at(w, table, seat), figure=text)
    place = place_of(table, seat)
    return {"kind": "call", "seat": place, "text": text, "suit": suit, "loud": loud, "said": said}


def _draws(w: Words, table: TableView, before: View) -> Iterator[messages.Drawn]:
    """The cards drawn from the stock, winner first. Another seat's is named only if it lay face up."""
    view = table.hand
    if view.stock == before.stock:
        return
    swaps = [move.shown for move in view.moves[len(before.moves) :] if move.action is Call.SWAP]
    face_up = swaps[-1][1] if swaps else before.face_up
    known = {*before.cards, *(taken for taken, _ in swaps)}
    own = next((card for card in view.cards if card not in known), None)
    for order in range(view.players):
        seat = (view.tricks[-1].winner + order) % view.players
        last = not view.stock and order == view.players - 1
        card = face_up if last else own if seat == table.seat else None
        yield {
            "kind": "draw",
            "seat": place_of(table, seat),
            "card": str(card or ""),
            "face_up": last,
            "said": w("You draw {card}.", card=the_card(w, card)) if card and seat == table.seat else "",
        }
