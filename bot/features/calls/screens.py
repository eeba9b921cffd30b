"""What a call says."""

from collections.abc import Sequence
from dataclasses import replace

from bot.language.text import Span, join, lines
from bot.language.words import Words
from bot.model.names import mode_name
from bot.model.people import PersonId, Place
from bot.model.table import Seat, Table
from bot.screens.public import my_hand
from bot.tables.outcome import winners
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import About, Button, Part, Screen, Tone


def lobby_full(w: Words, table: Table, stake: int) -> Screen:
    text = lines(
        w("Table {number} is full. Anyone seated can start it.", number=table.id),
        w("Starting stakes {n} chips each.", n=w.number(stake)) if stake else "",
    )
    return Screen(text, buttons=((Button(w("Start"), button_id(Verb.START, table.id, stake), Tone.GREEN),),))


def table_found(w: Words, table: Table) -> Screen:
    text = w(
        "🃏 I have found opponents. Table {number} has started: {mode}.",
        mode=mode_name(w, table.options.mode),
        number=table.id,
    )
    return Screen(lines(text), buttons=((my_hand(w, table.id),),))


def match_over(w: Words, table: Table, reader: PersonId | Place) -> Screen:
    if not (table.ending and table.ending.has_result):
        return Screen(lines(w("The match at table {number} has closed with no result.", number=table.id)))
    names = [table.name_for(table.taken[seat], reader) or w("Someone") for seat in winners(table)]
    text = w(
        "🏁 The match at table {number} is over. Won by {names}.", number=table.id, names=w.listed(names)
    )
    return Screen(
        lines(text), buttons=((Button(w("See the result"), button_id(Verb.HAND, table.id), Tone.BLUE),),)
    )


def rematch_offered(w: Words, played: Table) -> Screen:
    text = w("A rematch of table {number} is waiting for you.", number=played.id)
    return Screen(
        lines(text), buttons=((Button(w("Rematch"), button_id(Verb.REMATCH, played.id), Tone.GREEN),),)
    )


def your_turn(w: Words, table: Table, *, reminder: bool) -> Screen:
    text = lines(
        w("👉 It's your turn at table {number}.", number=table.id),
        w("⏳ Under 5 hours are left. Then the computer plays for you.") if reminder and table.slow else "",
    )
    return Screen(text, buttons=((my_hand(w, table.id),),))


def removed(w: Words, table: Table, place: Place) -> Screen:
    if place.private:
        return Screen(lines(w("The host has removed you from table {number}.", number=table.id)))
    return Screen(lines(w("The host has taken a player off table {number}.", number=table.id)))


def reminders_on(w: Words) -> Screen:
    text = w("🔔 Reminders are on. I will write here when a slow table needs you.")
    return Screen(lines(text), buttons=((_stop(w),),))


def addressed(w: Words, call: Screen, table: Table, seats: Sequence[Seat], place: Place) -> Screen:
    """Address a call: with mentions in a shared chat, and with Stop reminders away from the table's."""
    call = replace(call, about=About(table.id, Part.NUDGE))
    if not place.private:
        names = join(", ", ((Span(seat.name, mention=seat.person.id),) for seat in seats if seat.person))
        return replace(call, text=lines(names, call.text))
    return call if seats[0].place == place else replace(call, buttons=(*call.buttons, (_stop(w),)))


def _stop(w: Words) -> Button:
    return Button("🔕 " + w("Stop reminders"), button_id(Verb.CHOICES, "stop"))
