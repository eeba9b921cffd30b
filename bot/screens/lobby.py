"""The table before its match, and a table that closed with no result."""

from dataclasses import replace

from bot.language.text import Text, lines, paragraphs, plain
from bot.language.words import Words, mark
from bot.model.names import (
    LEVEL_NAMES,
    ROOM_NAMES,
    goal_line,
    house_rule_names,
    mode_name,
    move_time,
    seat_name,
)
from bot.model.options import Options
from bot.model.people import shown_name
from bot.model.progress import Ending
from bot.model.rooms import Room
from bot.model.views import SeatView, TableView
from bot.screens.heading import heading
from bot.screens.lobby_buttons import learn_row, own_lobby_rows, public_lobby_rows
from bot.screens.naming import name_row
from bot.screens.plates import plate, sides
from bot.screens.series import series_line
from bot.ui.screen import About, Part, Screen
from engine.rules import Counted
from render.scenes import LobbyScene, Plate

_AWAITED_LETTERS = 17  # for all their names together, on one line

_CLOSED = {
    Ending.DESERTED: mark("Closed: everyone has gone."),
    Ending.AGREED: mark("Closed by its players."),
    Ending.MODERATOR: mark("Closed by a moderator."),
    Ending.IDLE: mark("Closed: nobody started it."),
    Ending.RESTORED: mark("Closed: I was restored from a backup, so this match is void."),
    Ending.PLACE_GONE: mark("Closed: I can no longer write in its chat."),
}


def lobby_screen(w: Words, table: TableView) -> Screen:
    screen = _lobby(w, table, _what_next(w, table))
    return replace(screen, buttons=public_lobby_rows(w, table), about=About(table.id, Part.LOBBY))


def own_lobby_screen(w: Words, table: TableView) -> Screen:
    """A seated person's own screen. Where their chat shows no table, it is the whole lobby."""
    if not table.has_display:
        said = _name_question(w, table) or _what_next(w, table)
        return replace(_lobby(w, table, said), buttons=own_lobby_rows(w, table))
    learn = learn_row(w, table)
    text = lines(
        heading(w, table),
        w("You have a seat. Your cards will appear here when the match starts."),
        _name_question(w, table),
        w("New to these cards? One guided hand teaches you while you wait.") if learn else "",
    )
    return Screen(text, buttons=tuple(row for row in (name_row(w, table), learn) if row))


def closed_screen(w: Words, table: TableView) -> Screen:
    assert table.ending is not None
    given_up = table.hands and table.against_computers and table.ending in (Ending.DESERTED, Ending.AGREED)
    why = w("Closed: the match was given up.") if given_up else w(_CLOSED[table.ending])
    scene = _scene(w, table)
    return Screen(lines(heading(w, table), why, _no_result(w, table)), scene, _in_words(w, table, scene))


def _lobby(w: Words, table: TableView, said: str | Text) -> Screen:
    staked = w("Stake: {n} chips each", n=w.number(table.stake)) if table.stake else ""
    scene = _scene(w, table)
    text = paragraphs(
        lines(heading(w, table), goal_line(w, table.options)), lines(series_line(w, table), staked, said)
    )
    return Screen(text, scene, _in_words(w, table, scene))


def _no_result(w: Words, table: TableView) -> str:
    if not table.hands:
        return ""
    return w("No result: any stakes are returned.") if table.options.room.terms.stake else w("No result.")


def _name_question(w: Words, table: TableView) -> Text:
    if not table.asks_name:
        return ()
    return w.rich("Other chats see you as *{alias}*, unless you choose your name.", alias=table.choices.alias)


def _what_next(w: Words, table: TableView) -> str:
    host = next((seat.name for seat in table.taken if seat.host), "")
    if any(table.expected):
        return "⏳ " + w("Waiting for {names}.", names=_in_brief([name for name in table.expected if name]))
    if None not in table.seats:
        return w("The table is full: tap Start.")
    if table.series:  # they have just done all this
        return ""
    if table.options.room.terms.stake:
        return w("In this room, every chair needs a person.")
    if table.is_host and table.may_invite:
        return w("Invite friends, or tap Start: computers take any free chairs.")
    return w("When {name} taps Start, computers take any free chairs.", name=host)


def _in_brief(names: list[str]) -> str:
    """The names on one line, cut short if need be: the picture has them all."""
    if len(names) == 1 or len(", ".join(names)) <= _AWAITED_LETTERS:
        return shown_name(", ".join(names), _AWAITED_LETTERS)
    return f"{shown_name(names[0], _AWAITED_LETTERS - 4)} +{len(names) - 1}"


def _scene(w: Words, table: TableView) -> LobbyScene:
    options = table.options

    def named(seat: SeatView) -> Plate:
        return replace(plate(w, seat), note=w("host")) if seat.host and not table.ending else plate(w, seat)

    details = [length_line(w, options), w("{time} a move", time=move_time(options.pace))]
    if options.room is not Room.PASSPORT:
        details.append(w("{room} room", room=w(ROOM_NAMES[options.room])))
    return LobbyScene(
        cloth=options.room.cloth,
        title=mode_name(w, options.mode),
        details=" · ".join(details),
        seats=tuple(named(seat) if seat else None for seat in table.seats),
        in_pairs=options.rules.in_pairs,
        empty=w("Free"),
        house=" · ".join(unusual_rules(w, options)),
        expected=table.expected,
    )


def length_line(w: Words, options: Options) -> str:
    """How long the match is, in words that need no knowledge of the game."""
    rules, n = options.rules, options.hands
    match rules.counted:
        case Counted.HANDS_LOST:
            return w.plural("Until {n} hand is lost", "Until someone loses {n} hands", n)
        case Counted.GAMES_WON if rules.two_cotos:
            return w.plural("Two cotos of {n} game", "Two cotos of {n} games", n)
        case Counted.GAMES_WON if n == options.mode.usual_hands > 1:
            return w("A coto: first to {n} games", n=n)
        case Counted.GAMES_WON:
            return w.plural("{n} game to 101", "First to {n} games", n)
        case Counted.ROUNDS:
            return w.plural(
                "{n} round of {hands} hands", "{n} rounds of {hands} hands", n, hands=rules.players
            )
        case Counted.HANDS_WON:
            return w.plural("One hand decides", "First to win {n} hands", n)


def unusual_rules(w: Words, options: Options) -> list[str]:
    """How this table differs from its game as usually played."""
    names = house_rule_names(w, options.house)
    if options.rules.tute == options.mode.rules().tute:
        return names
    return [w("With the Tute call") if options.rules.tute else w("No Tute call"), *names]


def _in_words(w: Words, table: TableView, scene: LobbyScene) -> str:
    def chair(number: int) -> str:
        seat = table.seats[number]
        if seat is None:
            expected = table.expected[number] if table.expected else ""
            return f"⏳ {expected}" if expected else "🪑 " + w("Free")
        if seat.level:
            return f"{seat_name(w, table, number)} ({w(LEVEL_NAMES[seat.level])})"
        return f"{'👑' if seat.host else '👤'} {seat_name(w, table, number)}"

    chairs = " · ".join(" + ".join(map(chair, seats)) for seats in sides(table))
    return plain(lines(scene.house, chairs, scene.details))
