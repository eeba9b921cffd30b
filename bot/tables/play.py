"""What can happen to a table during its match. Each function returns the changed table, or refuses."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from bot.language.words import Refused
from bot.model.people import Choices, PersonId, Place
from bot.model.phrases import Phrase
from bot.model.progress import Ending, Phase, Presence
from bot.model.reasons import explain
from bot.model.table import Seat, Table
from bot.tables import lobby
from engine.actions import Action, Call, Song
from engine.cards import Card
from engine.hand import apply, card_loses_songs
from engine.players import Level, choose
from engine.refusals import Refusal
from engine.songs import tute_cards
from engine.view import View, view_of

MISSES_TO_LOSE_SEAT = 2


def view_in_turn(table: Table) -> View:
    assert table.match is not None
    return view_of(table.match.hand, table.turn)


def act(table: Table, action: Action) -> Table:
    """Apply an action of the seat in turn."""
    assert table.match is not None
    hand = apply(table.match.hand, action)
    if isinstance(hand, Refusal):
        raise explain(hand, table.options.rules)
    match = table.match.with_hand(hand)
    won = hand.over and (match.winners is not None or table.kind.single_hand)
    return _drop_next_cards(replace(table, match=match, ending=Ending.PLAYED if won else None))


def _drop_next_cards(table: Table) -> Table:
    """Drop each card chosen ahead that can't be played unasked at its player's next turn."""
    assert table.match is not None
    hand = table.match.hand
    for number, seat in enumerate(table.taken):
        if seat.next_card:
            blocked = number == table.turn and table.automatic_card != seat.next_card
            if hand.over or blocked or seat.next_card not in hand.held[number] or seat.gone:
                table = table.with_seat(number, replace(seat, next_card=None))
    return table


def choose_ahead(table: Table, number: int, card: Card) -> Table:
    """Choose the card for a seat's next turn. Choosing the same card again takes it back."""
    assert table.match is not None
    if card not in table.match.hand.held[number]:
        raise Refused("You have already played that card.")
    seat = table.taken[number]
    return table.with_seat(number, replace(seat, next_card=None if seat.next_card == card else card))


def play_automatic(table: Table) -> Table:
    """Play the forced or chosen card just as if its player had tapped it, so that nobody can tell."""
    number, card = table.turn, table.automatic_card
    assert number is not None
    assert card is not None
    return play_own(come_back(table, number), number, card)


def may_speak(table: Table, number: int) -> bool:
    """Whether a seat has the phrases: someone must hear them, and no partner, to whom they'd be signals."""
    rules = table.options.rules
    others = [n for n, seat in enumerate(table.seats) if seat and seat.level is None and n != number]
    partnered = any(rules.auction or rules.side(n) == rules.side(number) for n in others)
    return bool(others) and not (partnered and table.kind.counts)


def asks_name(table: Table, seat: Seat) -> bool:
    """Whether a seat shares the table with an outsider, and has not yet chosen between name and alias."""
    if seat.place is None or seat.choices.use_name is not None or table.ending:
        return False
    return any(other.place and not other.place.same_community(seat.place) for other in table.taken)


def say(table: Table, number: int, phrase: Phrase) -> Table:
    lobby.require_live(table)
    if table.match is None or table.taken[number].has_left:
        raise Refused("You can say that only while you play.")
    if not may_speak(table, number):
        raise Refused("There are no phrases between partners: they could be signals.")
    if still_said(table, table.taken[number]):
        raise Refused("One phrase a trick: your last one is still on the table.")
    return table.with_seat(number, replace(table.taken[number], said=(phrase, table.turn_number)))


def still_said(table: Table, seat: Seat) -> Phrase | None:
    return seat.said[0] if seat.said and table.turn_number - seat.said[1] <= len(table.seats) else None


def would_lose_song(table: Table, card: Card) -> bool:
    """Whether playing this card loses a song, by passing it over or by spending one of its cards."""
    assert table.match is not None
    view = view_in_turn(table)
    needed = [c for song in view.legal if isinstance(song, Song) for c in view.rules.song_cards(song.suit)]
    if Call.TUTE in view.legal:
        needed += tute_cards(view.cards, view.rules.song_ranks)
    return card in needed or card_loses_songs(table.match.hand)


def play_own(table: Table, number: int, action: Action) -> Table:
    """Apply a person's action. It withdraws their proposal to end, or others could accept when it pays."""
    seat = replace(table.taken[number], wants_end=False, next_card=None)
    return act(table.with_seat(number, seat), action)


def play_computer(table: Table, action: Action) -> Table:
    """Apply the computer's action, in its own seat or in a person's."""
    assert table.turn is not None
    if table.taken[table.turn].level is None:
        table = replace(table, stood_in=(*table.stood_in, table.step))
    return act(table, action)


def stand_in(table: Table, rng: Random) -> Table:
    """Let the computer play the whole turn at once."""
    turn = table.turn_number
    while table.turn is not None and table.turn_number == turn:
        table = play_computer(table, choose(view_in_turn(table), Level.NORMAL, rng))
    return table


def time_out(table: Table, rng: Random) -> Table:
    number = table.turn
    assert number is not None
    table = stand_in(table, rng)
    seat = table.taken[number]
    presence = Presence.AWAY if seat.misses + 1 >= MISSES_TO_LOSE_SEAT else Presence.HERE
    table = _pass_host(table.with_seat(number, replace(seat, misses=seat.misses + 1, presence=presence)))
    # A Tute can end the match on the very turn in which the last person goes.
    if table.ending and not table.attending:
        return replace(table, ending=Ending.DESERTED)
    return _count_votes(table)


def deal_next(table: Table, rng: Random) -> Table:
    assert table.match is not None
    seats = tuple(replace(seat, wants_end=False) for seat in table.taken)
    return replace(table, match=table.match.deal_next(rng), seats=seats)


def come_back(table: Table, number: int) -> Table:
    seat = table.seats[number]
    if seat is None or table.phase is Phase.OVER or not (seat.gone or seat.misses):
        return table
    table = lobby.enter_chat(table, seat) if seat.has_left else table
    return _pass_host(table.with_seat(number, replace(seat, presence=Presence.HERE, misses=0)))


def leave(table: Table, number: int) -> Table:
    if table.phase is Phase.LOBBY:
        return _pass_host(lobby.stand_up(table, number))
    table = _pass_host(table.with_seat(number, replace(table.taken[number], presence=Presence.LEFT)))
    if table.against_computers:
        return replace(table, ending=Ending.CONCEDED)
    if len(table.seats) == 2:
        return replace(table, ending=Ending.DESERTED if table.taken[1 - number].gone else Ending.CONCEDED)
    if all(seat.level or seat.presence is Presence.LEFT for seat in table.taken):
        return replace(table, ending=Ending.DESERTED)
    return _count_votes(table)


def vanish(table: Table, person: PersonId) -> Table:
    """Take out someone who is being erased, without their name, since the result may be drawn first."""
    number = table.seat_of(person)
    seat = None if number is None else table.seats[number]
    if number is None or seat is None or seat.has_left or table.ending:
        return table
    return leave(table.with_seat(number, replace(seat, name="", choices=Choices(use_name=True))), number)


def agree_to_end(table: Table, number: int) -> Table:
    """Record a vote to end with no result. A match needs everyone who still plays; a lobby only one."""
    table = come_back(table, number)
    seat = table.seats[number]
    assert seat is not None
    table = table.with_seat(number, replace(seat, wants_end=True))
    return replace(table, ending=Ending.AGREED) if table.phase is Phase.LOBBY else _count_votes(table)


def end_as_moderator(table: Table, person: PersonId) -> Table:
    """End a table. For a moderator who plays there it is a concession, or they could cancel a loss."""
    number = table.seat_of(person)
    if number is None or table.phase is Phase.LOBBY:
        return replace(table, ending=Ending.MODERATOR)
    if not table.taken[number].gone and (agreed := agree_to_end(table, number)).ending:
        return agreed
    return concede(table, number)


def concede(table: Table, number: int) -> Table:
    """End the match as a loss for this seat's side."""
    table = leave(table, number)
    return close(table, Ending.CONCEDED if table.attending else Ending.DESERTED)


def close(table: Table, ending: Ending) -> Table:
    return table if table.ending else replace(table, ending=ending)


def pause(table: Table, place: Place, *, paused: bool) -> Table:
    if table.ending:
        return table
    shown = tuple(replace(d, paused=paused) if d.place == place else d for d in table.displays)
    return replace(table, displays=shown)


def lose_chat(table: Table, place: Place) -> Table:
    """Close a table whose last chat is gone. If it has others, give this one's players time to return."""
    if table.places == (place,):
        return close(table, Ending.PLACE_GONE)
    if table.phase is Phase.LOBBY:
        return take_out(table, [place], Ending.PLACE_GONE)
    return pause(table, place, paused=True)


def take_out(table: Table, places: Collection[Place], ending: Ending) -> Table:
    """Make these chats' people leave. If that is everyone, close the table with no result."""
    if all(seat.place in places for seat in table.taken if seat.place and not seat.has_left):
        return close(table, ending)
    for number, seat in enumerate(table.seats):
        if seat and seat.place in places and not seat.has_left and not table.ending:
            table = leave(table, number)
    kept = tuple(display for display in table.displays if display.place not in places)
    return table if table.ending else replace(table, displays=kept)


def move_seat(table: Table, number: int, seat: Seat) -> Table:
    """Move a player to the chat of `seat`. Their old chat loses its display if nobody is left there."""
    before = table.taken[number]
    moved = replace(before, place=seat.place, language=seat.language, community=seat.community)
    return lobby.leave_chat(table.with_seat(number, moved), before.place)


def _count_votes(table: Table) -> Table:
    agreed = table.attending and all(seat.wants_end for seat in table.taken if seat.attending)
    return close(table, Ending.AGREED) if agreed else table


def _pass_host(table: Table) -> Table:
    if table.host in table.attending or not table.attending:
        return table
    return replace(table, host=table.attending[0])
