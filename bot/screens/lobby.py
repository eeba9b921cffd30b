"""The table before its match, and a table that closed with no result."""

from collections.abc import Mapping
from dataclasses import replace

from bot.language.text import Text, lines, paragraphs, plain
from bot.language.words import Words, mark
from bot.model.names import LEVEL_NAMES, MODE_GOALS, MODE_NAMES, PACE_NAMES, ROOM_NAMES, seat_name
from bot.model.table import Ending, Table
from bot.screens.plates import plate, sides
from bot.tables.options import Dial, next_setting
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone
from engine.players import Level
from render.scenes import LobbyScene

_NEXT_LEVEL = {Level.NORMAL: Level.EXPERT, Level.EXPERT: Level.EASY, Level.EASY: ""}
_CLOSED = {
    Ending.DESERTED: mark("Closed: everyone has gone."),
    Ending.AGREED: mark("Closed by its players."),
    Ending.MODERATOR: mark("Closed by a moderator."),
    Ending.IDLE: mark("Closed: nobody started it."),
    Ending.PLACE_GONE: mark("Closed: I can no longer write in its chat."),
}


def heading(w: Words, table: Table) -> Text:
    return w.rich("*{mode}* · table {number}", mode=w(MODE_NAMES[table.options.mode]), number=table.id)


def lobby_screen(w: Words, table: Table, expected: Mapping[str, str], *, chips: bool) -> Screen:
    """`expected` has the names, by id, of the people that a rematch waits for."""
    options = table.options
    stake = options.room.terms.stake if chips else 0
    room = w("{room} room", room=w(ROOM_NAMES[options.room]))
    terms = [room, _hands(w, table), w(PACE_NAMES[options.pace])]
    staked = w("Stake: {n} chips each", n=w.number(stake)) if stake else ""
    text = paragraphs(
        lines(heading(w, table), w(MODE_GOALS[options.mode])),
        _chairs(w, table, expected),
        lines(" · ".join(term.replace(" ", "\xa0") for term in (*terms, _tute(w, table))), staked),
        _what_next(w, table),
    )
    return Screen(text, _scene(w, table, " · ".join(terms)), plain(text), _buttons(w, table))


def closed_screen(w: Words, table: Table) -> Screen:
    assert table.ending is not None
    given_up = table.match and table.against_computers and table.ending in (Ending.DESERTED, Ending.AGREED)
    why = w("Closed: the match was given up.") if given_up else w(_CLOSED[table.ending])
    text = lines(heading(w, table), why, _no_result(w, table))
    return Screen(text, _scene(w, table, why), plain(text))


def _no_result(w: Words, table: Table) -> str:
    if table.match is None:
        return ""
    return w("No result: any stakes are returned.") if table.options.room.terms.stake else w("No result.")


def _scene(w: Words, table: Table, details: str) -> LobbyScene:
    mode = table.options.mode
    hosting = table.seat_of(table.host) if table.host and not table.ending else None
    seats = tuple(
        None if seat is None else replace(plate(w, seat), note=w("host")) if n == hosting else plate(w, seat)
        for n, seat in enumerate(table.seats)
    )
    goal = w(MODE_GOALS[mode])
    return LobbyScene(
        table.options.room.cloth, w(MODE_NAMES[mode]), goal, details, seats, mode.in_pairs, w("Free")
    )


def _chairs(w: Words, table: Table, expected: Mapping[str, str]) -> Text:
    def chair(number: int) -> str:
        seat = table.seats[number]
        if seat is None:
            invited = table.invited[number] if number < len(table.invited) else ""
            awaited = invited in expected and table.seat_of(invited) is None
            return f"⏳ {expected[invited]}" if awaited else "🪑 " + w("Free")
        if seat.level:
            return f"{seat_name(w, table, number)} ({w(LEVEL_NAMES[seat.level])})"
        return f"{'👑' if seat.person == table.host else '👤'} {seat.name}"

    return lines(*(" + ".join(map(chair, seats)) for seats in sides(table)))


def _what_next(w: Words, table: Table) -> str:
    host = next((seat.name for seat in table.taken if seat.person == table.host), "")
    if table.invited:
        return w("Rematch! It starts once everyone is back, or when {name} starts it.", name=host)
    if None in table.seats and not table.options.room.terms.stake:
        return w(
            "{name} can tap an option to change it, then Start. Computers take any free chairs.", name=host
        )
    return w("{name} can tap an option to change it, then Start once every chair is taken.", name=host)


def _hands(w: Words, table: Table) -> str:
    return w.plural("{n} hand", "First to {n}", table.options.hands)


def _tute(w: Words, table: Table) -> str:
    return w("Tute on") if table.options.tute else w("Tute off")


def _buttons(w: Words, table: Table) -> tuple[tuple[Button, ...], ...]:
    options = table.options

    def dial(which: Dial, label: str) -> Button:
        return Button(label, button_id(Verb.OPTION, table.id, which, next_setting(table, which)))

    seating = [Button(w("Add computer"), button_id(Verb.ADD_COMPUTER, table.id))]
    if options.mode.in_pairs:
        seating.append(Button(w("Swap partners"), button_id(Verb.PARTNER, table.id)))
    elif len(options.mode.player_counts) > 1:
        seating.append(dial(Dial.PLAYERS, w("{n} players", n=options.players)))
    computers = tuple(
        Button(
            f"{seat.name}: {w(LEVEL_NAMES[seat.level])}",
            button_id(Verb.COMPUTER, table.id, number, _NEXT_LEVEL[seat.level]),
        )
        for number, seat in enumerate(table.seats)
        if seat and seat.level
    )
    rows = (
        (
            Button(w("Join"), button_id(Verb.JOIN, table.id), Tone.BLUE),
            Button(w("Leave"), button_id(Verb.LEAVE, table.id)),
            Button(w("Start"), button_id(Verb.START, table.id), Tone.GREEN),
        ),
        tuple(seating),
        (
            dial(Dial.MODE, w(MODE_NAMES[options.mode])),
            dial(Dial.HANDS, _hands(w, table)),
            dial(Dial.TUTE, _tute(w, table)),
        ),
        (
            dial(Dial.ROOM, w("{room} room", room=w(ROOM_NAMES[options.room]))),
            dial(Dial.PACE, w(PACE_NAMES[options.pace])),
            Button(w("Rules"), button_id(Verb.OPEN_RULES, options.mode)),
        ),
        computers,
    )
    return tuple(row for row in rows if row)
