"""The table before its match, and a table that closed with no result."""

from dataclasses import replace

from bot.language.text import Text, lines, paragraphs, plain
from bot.language.words import Words, mark
from bot.model.names import LEVEL_NAMES, MODE_GOALS, MODE_NAMES, PACE_NAMES, ROOM_NAMES, seat_name
from bot.model.progress import Ending
from bot.model.views import SeatView, TableView
from bot.screens.plates import plate, sides
from bot.tables.options import Dial, next_setting
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import About, Button, Part, Screen, Tone
from engine.players import Level
from render.scenes import LobbyScene, Plate

_NEXT_LEVEL = {Level.NORMAL: Level.EXPERT, Level.EXPERT: Level.EASY, Level.EASY: ""}
_CLOSED = {
    Ending.DESERTED: mark("Closed: everyone has gone."),
    Ending.AGREED: mark("Closed by its players."),
    Ending.MODERATOR: mark("Closed by a moderator."),
    Ending.IDLE: mark("Closed: nobody started it."),
    Ending.RESTORED: mark("Closed: I was restored from a backup, so this match is void."),
    Ending.PLACE_GONE: mark("Closed: I can no longer write in its chat."),
}


def heading(w: Words, table: TableView) -> Text:
    return w.rich("*{mode}* · table {number}", mode=w(MODE_NAMES[table.options.mode]), number=table.id)


def lobby_screen(w: Words, table: TableView) -> Screen:
    options = table.options
    room = w("{room} room", room=w(ROOM_NAMES[options.room]))
    terms = [room, _hands(w, table), w(PACE_NAMES[options.pace])]
    staked = w("Stake: {n} chips each", n=w.number(table.stake)) if table.stake else ""
    text = paragraphs(
        lines(heading(w, table), w(MODE_GOALS[options.mode])),
        _chairs(w, table),
        lines(" · ".join(term.replace(" ", "\xa0") for term in (*terms, _tute(w, table))), staked),
        _what_next(w, table),
    )
    scene = _scene(w, table, " · ".join(terms))
    return Screen(text, scene, plain(text), _buttons(w, table), About(table.id, Part.LOBBY))


def closed_screen(w: Words, table: TableView) -> Screen:
    assert table.ending is not None
    given_up = table.hands and table.against_computers and table.ending in (Ending.DESERTED, Ending.AGREED)
    why = w("Closed: the match was given up.") if given_up else w(_CLOSED[table.ending])
    text = lines(heading(w, table), why, _no_result(w, table))
    return Screen(text, _scene(w, table, why), plain(text))


def _no_result(w: Words, table: TableView) -> str:
    if not table.hands:
        return ""
    return w("No result: any stakes are returned.") if table.options.room.terms.stake else w("No result.")


def _scene(w: Words, table: TableView, details: str) -> LobbyScene:
    mode, in_pairs = table.options.mode, table.options.rules.in_pairs

    def named(seat: SeatView) -> Plate:
        return replace(plate(w, seat), note=w("host")) if seat.host and not table.ending else plate(w, seat)

    seats = tuple(named(seat) if seat else None for seat in table.seats)
    goal = w(MODE_GOALS[mode])
    return LobbyScene(
        table.options.room.cloth, w(MODE_NAMES[mode]), goal, details, seats, in_pairs, w("Free")
    )


def _chairs(w: Words, table: TableView) -> Text:
    def chair(number: int) -> str:
        seat = table.seats[number]
        if seat is None:
            expected = table.expected[number] if table.expected else ""
            return f"⏳ {expected}" if expected else "🪑 " + w("Free")
        if seat.level:
            return f"{seat_name(w, table, number)} ({w(LEVEL_NAMES[seat.level])})"
        return f"{'👑' if seat.host else '👤'} {seat.name}"

    return lines(*(" + ".join(map(chair, seats)) for seats in sides(table)))


def _what_next(w: Words, table: TableView) -> str:
    host = next((seat.name for seat in table.taken if seat.host), "")
    if table.expected:
        return w("Rematch! It starts once everyone is back, or when {name} starts it.", name=host)
    if None in table.seats and not table.options.room.terms.stake:
        return w(
            "{name} can tap an option to change it, then Start. Computers take any free chairs.", name=host
        )
    return w("{name} can tap an option to change it, then Start once every chair is taken.", name=host)


def _hands(w: Words, table: TableView) -> str:
    return w.plural("{n} hand", "First to {n}", table.options.hands)


def _tute(w: Words, table: TableView) -> str:
    return w("Tute on") if table.options.tute else w("Tute off")


def _buttons(w: Words, table: TableView) -> tuple[tuple[Button, ...], ...]:
    options, people = table.options, sum(seat.level is None for seat in table.taken)

    def dial(which: Dial, label: str) -> Button:
        return Button(label, button_id(Verb.OPTION, table.id, which, next_setting(options, which, people)))

    seating = [Button(w("Add computer"), button_id(Verb.ADD_COMPUTER, table.id))]
    if options.rules.in_pairs:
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
            Button(w("Join"), button_id(Verb.JOIN, table.id, table.stake), Tone.BLUE),
            Button(w("Leave"), button_id(Verb.LEAVE, table.id)),
            Button(w("Start"), button_id(Verb.START, table.id, table.stake), Tone.GREEN),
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
