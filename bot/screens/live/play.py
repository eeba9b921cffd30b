"""A hand in play, as one seat's page draws it. Each field is chosen: a `View` knows more than may show."""

from collections.abc import Sequence

from bot.language.text import plain
from bot.language.words import Words
from bot.model.names import card_name, suit_name, the_card
from bot.model.progress import Presence, Wait
from bot.model.views import TableView
from bot.screens import position, terms
from bot.screens.advice import advice
from bot.screens.events import whose_turn
from bot.screens.live import hand, messages, parts
from bot.screens.plates import sides
from bot.ui.screen import Screen
from engine.auction import BIDS
from engine.cards import Card
from engine.view import View


def play_state(w: Words, table: TableView, screen: Screen) -> messages.Play:
    view, seat = table.hand, table.seat
    assert seat is not None and view.turn is not None
    turn_line, advised = plain(position.turn_line(w, table)), advice(w, table)
    # A feature that drops the usual advice, as a lesson does, gives its own.
    prompt = _prompt(w, table, advised if advised in plain(screen.text) else "")
    controls, bids = hand.controls(w, table, screen), hand.all_bids(table)
    scores = _scores(w, table)
    at_seats = len(scores) > 2
    plain_wait = table.wait in (Wait.PERSON, Wait.COMPUTER, Wait.LAST_TRICK)
    return {
        "kind": "play",
        "cloth": table.options.room.cloth,
        "title": position.title(w, table),
        "seats": _seats(w, table, scores if at_seats and (view.trumps or any(table.tally)) else []),
        "turn": parts.place_of(table, view.turn),
        "hand": hand.held_cards(w, table, controls.cards, prompt["text"] or prompt["title"]),
        "trick": _laid(w, table, view.leader, view.trick),
        "best": str(view.rules.winning_card(view.trick, view.trumps)) if view.trick else "",
        "stock": view.stock,
        "face_up": str(view.face_up or ""),
        "trumps": _trumps(w, view),
        "last": _last_trick(w, table),
        "scores": scores[:1] if at_seats else scores,
        "prompt": prompt,
        "notes": parts.notes(screen.text, {turn_line * plain_wait, advised}),
        "calls": controls.calls,
        "bids": bids if len(bids) >= len(controls.calls) else [],
        "menu": controls.menu,
        "summary": _summary(w, table),
    }


def name_at(w: Words, table: TableView, seat: int) -> str:
    return table.taken[seat].name or w("Someone")


def _summary(w: Words, table: TableView) -> str:
    view, said = table.hand, []
    if view.trick:
        names = (name_at(w, table, (view.leader + n) % view.players) for n in range(view.players))
        laid = (f"{card_name(w, card)} ({name})" for card, name in zip(view.trick, names, strict=False))
        said.append(w("On the table: {cards}.", cards=", ".join(laid)))
    if view.face_up:
        said.append(terms.stock_line(w, view.rules, view.stock, the_card(w, view.face_up)))
    return " ".join(said)


def _prompt(w: Words, table: TableView, advised: str) -> messages.Prompt:
    view = table.hand
    assert view.turn is not None
    if table.wait is Wait.LAST_TRICK:
        return {"title": w("The last trick plays itself."), "text": "", "mine": False}
    mine = view.turn == view.seat and table.wait is Wait.PERSON
    title = w("Your turn") if mine else whose_turn(w, view, name_at(w, table, view.turn))
    return {"title": title, "text": advised, "mine": mine}


def _seats(w: Words, table: TableView, scores: list[messages.ScoreData]) -> list[messages.SeatData]:
    view, taken, faces = table.hand, table.taken, parts.faces(table)
    assert view.seat is not None
    allies = view.allies(view.seat)
    return [
        {
            "name": name_at(w, table, number),
            "face": faces[number],
            "team": "us" if number in allies else "them",
            "computer": bool(taken[number].level) or taken[number].gone,
            "note": _seat_note(w, table, number),
            "bid": _bid(w, view, number),
            "songs": [
                {"text": str(s.song.points), "suit": s.song.suit} for s in view.songs if s.seat == number
            ],
            "score": scores[place] if scores else None,
        }
        for place, number in enumerate((*range(view.seat, view.players), *range(view.seat)))
    ]


def _seat_note(w: Words, table: TableView, number: int) -> str:
    seat, auction = table.taken[number], table.hand.auction
    if seat.gone:
        return w("away") if seat.presence is Presence.AWAY else w("left")
    return f"{w('soloist')} {auction.highest}" if auction and number == auction.soloist else ""


def _bid(w: Words, view: View, number: int) -> str:
    spoken = dict(view.auction.spoken) if view.auction and not view.trumps else {}
    return str(spoken[number] or w("Pass")) if number in spoken else ""


def _scores(w: Words, table: TableView) -> list[messages.ScoreData]:
    """Each side's score, the reader's first."""
    view, rules = table.hand, table.hand.rules
    assert view.seat is not None
    own, seats, points = rules.side(view.seat), sides(table), view.shown_points
    scores: list[messages.ScoreData] = []
    for side in (*range(own, rules.sides), *range(own)):
        first = seats[side][0]
        if rules.in_pairs:
            name = w("Us") if side == own else w("Them")
        else:
            name = w("You") if side == own else name_at(w, table, first)
        figure, _, unit = (terms.in_halves(w, rules, points[side]) or str(points[side])).partition(" ")
        if view.points_hidden:  # only the songs, and what was carried
            figure, unit = f"{points[side]}+?" if points[side] else "?", ""
        if rules.auction and any(table.tally):
            unit = terms.signed(table.tally[first])
        scores.append(
            {
                "name": name,
                "team": parts.team_of(table, first),
                "points": figure,
                "unit": unit,
                "tally": 0 if rules.auction else table.tally[first],
                "goal": 1 if rules.auction else table.options.hands,
            }
        )
    return scores


def _trumps(w: Words, view: View) -> messages.TrumpsData:
    if view.trumps is None:
        assert view.auction
        highest = str(view.auction.highest or w("from {n}", n=BIDS[0].points))
        return {"label": w("Auction"), "name": highest, "suit": "", "card": ""}
    turned = view.face_up if view.rules.has_stock else view.turned
    return {
        "label": w("Trumps"),
        "name": suit_name(w, view.trumps),
        "suit": view.trumps,
        "card": str(turned or ""),
    }


def _laid(w: Words, table: TableView, leader: int, cards: Sequence[Card]) -> list[messages.LaidCard]:
    return [
        {"seat": parts.place_of(table, leader + place), "card": str(card), "name": card_name(w, card)}
        for place, card in enumerate(cards)
    ]


def _last_trick(w: Words, table: TableView) -> messages.LastTrick | None:
    if not table.hand.tricks:
        return None
    trick = table.hand.tricks[-1]
    return {
        "label": w("Last trick"),
        "cards": _laid(w, table, trick.leader, trick.cards),
        "winner": parts.place_of(table, trick.winner),
    }
