"""A hand in play, from one view: its picture, the same in words, and the lines that both sides share."""

from bot.language.text import Span, Text, join
from bot.language.words import Words
from bot.model.names import MODE_NAMES, SUIT_SIGNS, card_name, seat_name, suit_name, the_card
from bot.model.options import Pace
from bot.model.progress import Wait
from bot.model.views import TableView
from bot.screens.events import cheer, song_name
from bot.screens.plates import by_side, plates
from engine.cards import Card
from engine.view import View
from render.scenes import TableScene, TableWords, partner_of


def scene(w: Words, table: TableView) -> TableScene:
    view = table.hand
    assert view.turn is not None and view.trumps
    named = plates(w, table)
    title, partner = _title(w, view), partner_of(view)
    if partner is not None:  # says more to a player than the mode's name
        trick = w("Trick {n} of {of}", n=len(view.tricks) + 1, of=len(view.slots))
        title = w("{trick} · with {name}", trick=trick, name=named[partner].name)
    words = TableWords(
        title=title,
        turn=w("Your turn") if view.turn == view.seat else w("{name} to play", name=named[view.turn].name),
        trumps=w("Trumps"),
        suit=suit_name(w, view.trumps),
        stock=w("Stock"),
        last_trick=w("Last trick"),
        cheer=cheer(w, table)[0],
        led=w("Led"),
        holder=w("held by {name}", name=named[view.dealer].name),
        partner=w("partner"),
    )
    return TableScene(table.options.room.cloth, view, named, table.options.hands, words)


def in_words(w: Words, table: TableView) -> str:
    """All that the picture says. A player's own cards come first, in case it has to be cut short."""
    view = table.hand
    assert view.turn is not None

    def listed(cards: tuple[Card, ...]) -> str:
        return ", ".join(card_name(w, card) for card in cards)

    def played(leader: int, cards: tuple[Card, ...]) -> str:
        names = (seat_name(w, table, (leader + place) % view.players) for place in range(len(cards)))
        return ", ".join(f"{card_name(w, card)} ({name})" for card, name in zip(cards, names, strict=True))

    said = []
    if view.seat is not None:
        said.append(w("Your cards: {cards}.", cards=listed(view.cards)))
        playable = tuple(action for action in view.legal if isinstance(action, Card))
        if playable and playable != view.cards:
            said.append(w("You may play: {cards}.", cards=listed(playable)))
    assert view.trumps and view.turned
    said += [f"{_title(w, view)}.", w("Trumps: {suit}.", suit=suit_name(w, view.trumps))]
    if view.face_up:
        said.append(w("Stock: {n} cards, with {card} face up.", n=view.stock, card=the_card(w, view.face_up)))
    elif not view.rules.has_stock:
        dealer = seat_name(w, table, view.dealer)
        said.append(w("{name} turned up {card}.", name=dealer, card=the_card(w, view.turned)))
    if view.trick:
        said.append(w("On the table: {cards}.", cards=played(view.leader, view.trick)))
    said.append(w("{name} to play", name=seat_name(w, table, view.turn)) + ".")
    if view.tricks:
        last = view.tricks[-1]
        taker = seat_name(w, table, last.winner)
        said.append(w("Last trick, taken by {name}: {cards}.", name=taker, cards=listed(last.cards)))
    if view.songs:
        songs = (f"{song_name(w, sung.song)} ({seat_name(w, table, sung.seat)})" for sung in view.songs)
        said.append(w("Songs: {songs}.", songs=", ".join(songs)))
    said.append(w("Points. {points}.", points=by_side(w, table, view.points)))
    return "\n".join(filter(None, (*said, tally_line(w, table))))


def trumps_line(w: Words, view: View) -> str:
    assert view.trumps
    return w("Trumps: {suit}", suit=f"{SUIT_SIGNS[view.trumps]} {suit_name(w, view.trumps)}")


def tally_line(w: Words, table: TableView) -> str:
    if table.options.hands == 1:
        return ""
    rules, counts = table.options.rules, table.tally
    # Two sides read well as "1 – 0", in the order of the points above; more need their names.
    two = rules.sides == 2
    tally = f"{counts[0]} – {counts[1]}" if two else by_side(w, table, counts)
    if rules.middle_loses:
        return w("Hands lost ({n} lose the match): {tally}", n=table.options.hands, tally=tally)
    return w("Hands won (first to {n}): {tally}", n=table.options.hands, tally=tally)


def turn_line(w: Words, table: TableView) -> Text:
    view = table.hand
    assert view.turn is not None
    wait = table.wait
    if wait is Wait.RETURN:
        return w.rich("💤 Everyone is away. The table closes {when}.", when=countdown(table, w("soon")))
    if wait is Wait.LAST_TRICK:
        return w.rich("The last trick plays itself.")
    if view.turn == view.seat and wait is not Wait.COMPUTER:
        line = w.rich("👉 *Your turn*")
    else:
        line = w.rich("▶️ *{name}* to play", name=seat_name(w, table, view.turn))
    return join(" · ⏳ ", (line, clock(w, table) if wait is Wait.PERSON and table.timed else ""))


def clock(w: Words, table: TableView) -> Text:
    pace = table.options.pace
    return countdown(table, w("{time} a move", time="24 h" if pace is Pace.SLOW else f"{pace.seconds} s"))


def countdown(table: TableView, otherwise: str) -> Text:
    return (Span(otherwise, until=int(table.deadline) if table.deadline else None),)


def _title(w: Words, view: View) -> str:
    tricks = len(view.rules.pack) // view.players
    return w("{mode} · trick {n} of {of}", mode=w(MODE_NAMES[view.mode]), n=len(view.tricks) + 1, of=tricks)
