"""A hand in play, from one view: its picture, and the lines that the table and the hand share."""

from dataclasses import replace

from bot.language.text import Span, Text, join
from bot.language.words import Words
from bot.model.names import mode_name, move_time, seat_name, suit_name
from bot.model.options import Pace
from bot.model.people import shown_name
from bot.model.phrases import PHRASES
from bot.model.progress import Wait
from bot.model.views import TableView
from bot.screens import terms
from bot.screens.events import cheer, whose_turn
from bot.screens.plates import plates
from engine.auction import BIDS
from engine.view import Awaited
from render.scenes import Plate, TableScene, TableWords, partner_of

NEWCOMER_MATCHES = 3  # until a player has finished these, their cards show what they are worth


def is_newcomer(table: TableView) -> bool:
    return table.seat is not None and table.choices.matches < NEWCOMER_MATCHES


def scene(w: Words, table: TableView) -> TableScene:
    view = table.hand
    assert view.turn is not None
    named = tuple(_in_play(w, table, seat, plate) for seat, plate in enumerate(plates(w, table)))
    if view.trumps:
        trumps, suit = w("Trumps"), suit_name(w, view.trumps)
    else:
        assert view.auction
        trumps, suit = w("Auction"), str(view.auction.highest or w("from {n}", n=BIDS[0].points))
    awaited = shown_name(named[view.turn].name, 14)  # or the end of the sentence would be cut
    words = TableWords(
        title=title(w, table),
        turn=w("Your turn") if view.turn == view.seat else whose_turn(w, view, awaited),
        trumps=trumps,
        suit=suit,
        stock=terms.stock_name(w, view.rules),
        last_trick=w("Last trick"),
        cheer=cheer(w, table)[0],
        holder=w("held by {name}", name=named[view.dealer].name),
        passed=w("Pass"),
        halves=tuple(terms.half_name(w, view.rules, points) for points in view.shown_points),
        worth=w("pts") if is_newcomer(table) else "",
    )
    return TableScene(table.options.room.cloth, view, named, table.options.hands, words, table.next_card)


def _in_play(w: Words, table: TableView, seat: int, plate: Plate) -> Plate:
    view, said = table.hand, table.taken[seat].said
    if view.soloist is None:
        role = w("partner") if seat == partner_of(view) else ""
    else:
        role = w("soloist") if seat == view.soloist else w("defender")
    return replace(plate, role=role, said=w(PHRASES[said]) if said else "")


def title(w: Words, table: TableView) -> str:
    view = table.hand
    rules, game = view.rules, mode_name(w, view.mode)
    if rules.auction:
        game = w("Hand {n}/{of}", n=table.counted_hand, of=table.options.hands * view.players)
        if not view.trumps:
            return f"{mode_name(w, view.mode)} · {game}"
    elif view.vueltas:
        game = w("Vueltas")
    if view.awaited is Awaited.LAST_CHANCE:
        return w("{mode} · last draw", mode=game)
    tricks = len(rules.pack) // view.players
    return w("{mode} · trick {n} of {of}", mode=game, n=len(view.tricks) + 1, of=tricks)


def turn_line(w: Words, table: TableView) -> Text:
    view = table.hand
    assert view.turn is not None
    wait = table.wait
    if wait is Wait.RETURN:
        return w.rich("💤 Everyone is away. The table closes {when}.", when=countdown(table, w("soon")))
    if wait is Wait.LAST_TRICK:
        return w.rich("The last trick plays itself.")
    name = seat_name(w, table, view.turn)
    if waits_for_outsider(table):
        until = countdown(table, w("in 3 days") if table.options.pace is Pace.SLOW else w("in an hour"))
        return w.rich("⏸️ I can't reach *{name}*. I stop waiting {when}.", name=name, when=until)
    if view.turn == view.seat and wait is not Wait.COMPUTER:
        line = w.rich("👉 *Your turn*")
    elif view.awaited is Awaited.CARD:
        line = w.rich("▶️ *{name}* to play", name=name)
    else:
        line = (Span("▶️ " + whose_turn(w, view, name)),)
    return with_clock(w, table, line) if wait is Wait.PERSON else line


def waits_for_outsider(table: TableView) -> bool:
    """Whether the table is paused for a player of another community, which nobody here can mend."""
    return table.paused and table.hand.turn is not None and table.taken[table.hand.turn].guest


def with_clock(w: Words, table: TableView, line: Text) -> Text:
    if not table.timed:
        return line
    allowed = w("{time} a move", time=move_time(table.options.pace))
    return join(" · ⏳ ", (line, countdown(table, allowed)))


def countdown(table: TableView, otherwise: str) -> Text:
    return (Span(otherwise, until=int(table.deadline) if table.deadline else None),)
