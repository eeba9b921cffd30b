"""All that the picture of a hand in play says, in words."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from bot.language.words import Words
from bot.model.names import card_name, seat_name, suit_name, the_card
from bot.model.people import told_apart
from bot.model.phrases import PHRASES
from bot.model.views import TableView
from bot.screens import terms
from bot.screens.events import song_name, whose_turn
from bot.screens.plates import by_side
from bot.screens.position import is_newcomer, title
from engine.cards import CABALLO, Card
from engine.rules import Counted

_NAME_LETTERS = 8


def in_words(w: Words, table: TableView) -> list[str]:
    """The position as lines of text. A player's own cards come first, in case it has to be cut short."""
    if table.choices.words_only:  # it is all read, and must fit a phone
        names = told_apart({n: seat.name for n, seat in enumerate(table.taken) if seat.name}, _NAME_LETTERS)
        seats = tuple(replace(seat, name=names.get(n, "")) for n, seat in enumerate(table.taken))
        table = replace(table, seats=seats)
    return [*_own(w, table), *_trumps(w, table), *_play(w, table), *_points(w, table), *_asides(w, table)]


def _is_crowded(table: TableView) -> bool:
    """Whether a screen of words alone has two tricks to tell, and so no room for reminders."""
    return table.choices.words_only and bool(table.hand.trick and table.hand.tricks)


def _listed(w: Words, cards: tuple[Card, ...]) -> str:
    return ", ".join(card_name(w, card) for card in cards)


def by_suit(w: Words, cards: tuple[Card, ...]) -> str:
    """Cards by suit, with the numbers that their buttons have: "oros 1 12 4 · copas 7"."""
    suits = groupby(cards, key=lambda card: card.suit)
    return " · ".join(
        " ".join((suit_name(w, suit), *(str(card.rank) for card in held))) for suit, held in suits
    )


def _own(w: Words, table: TableView) -> Iterator[str]:
    view = table.hand
    listed = by_suit if table.choices.words_only else _listed
    if view.seat is not None:
        yield w("Your cards: {cards}.", cards=listed(w, view.cards))
        playable = tuple(action for action in view.legal if isinstance(action, Card))
        if playable and playable != view.cards:
            yield w("You may play: {cards}.", cards=listed(w, playable))


def _trumps(w: Words, table: TableView) -> Iterator[str]:
    view = table.hand
    trumps = w("Trumps: {suit}.", suit=suit_name(w, view.trumps)) if view.trumps else ""
    yield f"{title(w, table)}. {trumps}".strip()
    if view.face_up:
        yield terms.stock_line(w, view.rules, view.stock, the_card(w, view.face_up))
    elif view.turned and not view.rules.has_stock and not _is_crowded(table):
        dealer = seat_name(w, table, view.dealer)
        yield w("{name} turned up {card}.", name=dealer, card=the_card(w, view.turned))
    if view.auction and view.soloist is not None and view.trumps:
        yield w(
            "🎯 {name} plays alone for {n}.", name=seat_name(w, table, view.soloist), n=view.auction.highest
        )
    elif view.auction and view.auction.spoken:
        bids = (f"{bid or w('Pass')} ({seat_name(w, table, seat)})" for seat, bid in view.auction.spoken)
        yield w("Auction: {bids}.", bids=", ".join(bids))


def _played(w: Words, table: TableView, cards: tuple[Card, ...], leader: int) -> str:
    """A trick's cards, each with its player."""
    names = (seat_name(w, table, (leader + place) % len(table.seats)) for place in range(len(cards)))
    said = (by_suit(w, (card,)) if table.choices.words_only else card_name(w, card) for card in cards)
    return ", ".join(f"{card} ({name})" for card, name in zip(said, names, strict=True))


def _play(w: Words, table: TableView) -> Iterator[str]:
    view = table.hand
    assert view.turn is not None
    if view.trick:
        yield w("On the table: {cards}.", cards=_played(w, table, view.trick, view.leader))
    if not table.choices.words_only:  # else the message has just said it
        yield whose_turn(w, view, seat_name(w, table, view.turn)) + "."
    if view.tricks:
        last = view.tricks[-1]
        taker, cards = seat_name(w, table, last.winner), _played(w, table, last.cards, last.leader)
        yield w("Last trick, taken by {name}: {cards}.", name=taker, cards=cards)
    if view.songs:
        songs = (f"{song_name(w, sung.song)} ({seat_name(w, table, sung.seat)})" for sung in view.songs)
        yield w("Songs: {songs}.", songs=", ".join(songs))


def _points(w: Words, table: TableView) -> Iterator[str]:
    view = table.hand
    points = by_side(w, table, [terms.in_halves(w, view.rules, n) or n for n in view.shown_points])
    if not view.points_hidden:
        yield w("Points. {points}.", points=points) if view.trumps else ""
    elif any(view.shown_points):
        yield w("Points, without those in tricks. {points}.", points=points)
    else:
        yield w("The points are hidden until the hand is over.")
    yield tally_line(w, table)


def _asides(w: Words, table: TableView) -> Iterator[str]:
    for number, seat in enumerate(table.taken):
        if seat.said:
            yield "💬 " + w(
                "{names}: {figure}", names=seat_name(w, table, number), figure=w(PHRASES[seat.said])
            )
    view = table.hand
    if not is_newcomer(table) or _is_crowded(table):
        return
    if view.rules.ranks[3] == CABALLO:
        yield w("An ace is worth 11, a three 10, a rey 4, a caballo 3 and a sota 2.")
    else:
        yield w("An ace is worth 11, a three 10, a rey 4, a sota 3 and a caballo 2.")


def tally_line(w: Words, table: TableView) -> str:
    rules, counts, goal = table.options.rules, table.tally, table.options.hands
    if rules.counted is Counted.ROUNDS:
        totals = by_side(w, table, [terms.signed(count) for count in counts])
        return w("Match score. {tally}.", tally=totals) if any(counts) else ""
    if table.cotos:
        games, cotos = (f"{won[0]} – {won[1]}" for won in (counts, table.cotos))
        return w("Cotos (first to 2): {cotos} · games: {games}", cotos=cotos, games=games)
    if goal == 1:
        return ""
    # Two sides read well as "1 – 0", in the order of the points above; more need their names.
    tally = f"{counts[0]} – {counts[1]}" if rules.sides == 2 else by_side(w, table, counts)
    if rules.counted is Counted.HANDS_LOST:
        return w("Hands lost ({n} lose the match): {tally}", n=goal, tally=tally)
    if rules.counted is Counted.GAMES_WON:
        return w("Games won (first to {n}): {tally}", n=goal, tally=tally)
    return w("Hands won (first to {n}): {tally}", n=goal, tally=tally)
