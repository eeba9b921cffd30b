"""The queue's pages and calls."""

from collections.abc import Mapping
from enum import StrEnum

from bot.features.queue.model import Line, Ticket, TicketStage, nearest_other
from bot.features.queue.verbs import QueueVerb
from bot.language.text import Text, bold, lines, paragraphs
from bot.language.words import Words
from bot.model.names import MODE_NAMES, PACE_NAMES, mode_name, move_time
from bot.model.options import Pace
from bot.model.people import Choices
from bot.runtime.clock import HOUR
from bot.screens.naming import name_buttons
from bot.screens.shortcuts import watch_button
from bot.ui.buttons import ButtonVerb, button_id
from bot.ui.rows import filled_rows
from bot.ui.screen import Button, Screen, Tone, in_rows
from engine.modes import Mode


class Find(StrEnum):
    """What a button of the queue does, as its first argument names it."""

    LOOK = "look"  # for a mode and a pace
    COUNT = "count"
    READY = "ready"
    GAMES = "games"
    COMPUTERS = "cpu"
    NAME = "name"
    STOP = "stop"
    STOP_ON_A_CALL = "drop"


def waiting_page(
    w: Words, ticket: Ticket, waiting: Mapping[Line, int], choices: Choices, news: str = ""
) -> Screen:
    """The page of someone who waits. `news` takes the place of the count."""
    line = ticket.line
    other = nearest_other(line, waiting)
    asks_name = choices.use_name is None
    text = paragraphs(
        lines(
            bold("🔎 " + w("Looking for opponents")),
            _title(w, line),
            news or _count(w, line, waiting.get(line, 1)),
            _others_wait(w, line, other, waiting) if other else "",
        ),
        w("I call you when the table is ready.")
        if ticket.offered or news
        else w("I call you when the table is ready, and offer computers after a minute."),
        w.rich("Other chats see you as *{alias}*, unless you choose your name.", alias=choices.alias)
        if asks_name
        else "",
    )
    games = Button(w("Other games"), button_id(QueueVerb.FIND, Find.GAMES))
    rows = (
        (Button("🔄 " + w("Count again"), button_id(QueueVerb.FIND, Find.COUNT)), games),
        (_switch(w, line, other, QueueVerb.FIND),) if other else (),
        (_computers(w, line),) if ticket.offered else (),
        name_buttons(w, None, QueueVerb.FIND, Find.NAME) if asks_name else (),
        (_stop(w, Find.STOP), *([] if ticket.place.private else [watch_button(w, ticket.community)])),
    )
    return Screen(text, buttons=filled_rows(*rows))


def games_page(w: Words, line: Line, waiting: Mapping[Line, int]) -> Screen:
    def button(dial: str, label: str, other: Line) -> Button:
        if other == line:  # there are two such, and their ids must differ
            return Button("✓ " + label, button_id(QueueVerb.FIND, Find.COUNT, dial), Tone.BLUE)
        return _line_button(label, other, waiting)

    modes = [button("mode", mode_name(w, mode), Line(mode, line.pace)) for mode in map(Mode, MODE_NAMES)]
    paces = tuple(button("pace", move_time(pace), Line(line.mode, pace)) for pace in Pace)
    text = lines(bold(w("Which game, and how long for a move?")), w("1/4 means one waiting, of four chairs."))
    return Screen(text, buttons=(*in_rows(modes, 2), paces))


def stopped_page(w: Words, line: Line | None) -> Screen:
    return Screen(lines(not_looking(w)), buttons=((_again(w, line, QueueVerb.FIND),),))


def asking(w: Words) -> str:
    return w("There are enough players. I am asking those who waited long whether they are still there.")


def not_looking(w: Words) -> str:
    return w("You are not in the queue now.")


def call(w: Words, ticket: Ticket, waiting: Mapping[Line, int], *, shared: bool) -> Screen:
    """The message for the ticket's stage."""
    line, stop = ticket.line, _stop(w, Find.STOP_ON_A_CALL)
    said: str | Text
    rows: tuple[Button, ...] = (_again(w, line, QueueVerb.FIND_HAND),)
    match ticket.stage:
        case TicketStage.WAITING:
            count, rows = _count(w, line, waiting.get(line, 1)), (_computers(w, line), stop)
            if other := nearest_other(line, waiting):
                said = lines(count, _others_wait(w, line, other, waiting))
                rows = (_switch(w, line, other, QueueVerb.FIND_HAND), *rows)
            else:
                said = lines(count, w("Play computers while I keep looking?"))
            if shared:
                rows += (Button(w("I want to play too"), _look(line, QueueVerb.FIND_HAND)),)
        case TicketStage.ASKED:
            ready = Button(w("I'm ready"), button_id(QueueVerb.FIND_HAND, Find.READY), Tone.GREEN)
            said, rows = (
                lines(bold(w("I have found opponents. Are you there?")), _limit(w, line)),
                (ready, stop),
            )
        case TicketStage.SILENT:
            said = w("You didn't answer in time, so I have stopped looking.")
        case TicketStage.EXPIRED:
            said = w("I found no table for you, so I have stopped looking.")
    return Screen(lines("🔎 " + _title(w, line), said), buttons=in_rows(rows, 1))


def _title(w: Words, line: Line) -> str:
    return f"{mode_name(w, line.mode)} · {w(PACE_NAMES[line.pace])}"


def _count(w: Words, line: Line, waiting: int) -> str:
    if waiting <= 1:
        return w("Nobody else is waiting. It takes {chairs} players.", chairs=line.chairs)
    if waiting < line.chairs:
        return w("{n} are waiting, you included. It takes {chairs} players.", n=waiting, chairs=line.chairs)
    return w("{n} are waiting, you included. I am looking for a good match.", n=waiting)


def _difference(w: Words, line: Line, other: Line) -> str:
    """Name another line by what is different about it."""
    if other.pace is line.pace:
        return mode_name(w, other.mode)
    return w(PACE_NAMES[other.pace]) if other.mode is line.mode else _title(w, other)


def _others_wait(w: Words, line: Line, other: Line, waiting: Mapping[Line, int]) -> str:
    return w.plural(
        "👥 {n} person is waiting for {game}.",
        "👥 {n} people are waiting for {game}.",
        waiting[other],
        game=_difference(w, line, other),
    )


def _switch(w: Words, line: Line, other: Line, verb: ButtonVerb) -> Button:
    game = w(PACE_NAMES[other.pace]) if other.mode is line.mode else mode_name(w, other.mode)
    return Button(w("Switch to {game}", game=game), _look(other, verb), Tone.GREEN)


def _limit(w: Words, line: Line) -> str:
    seconds = line.patience.answer
    if seconds < HOUR:
        return w("Answer within {n} seconds.", n=seconds)
    return w("Answer within {n} hours.", n=seconds // HOUR)


def _look(line: Line | None, verb: ButtonVerb) -> str:
    return button_id(verb, Find.LOOK, *line or ())


def _line_button(label: str, line: Line, waiting: Mapping[Line, int]) -> Button:
    count = f" · {waiting[line]}/{line.chairs}" if waiting.get(line) else ""
    return Button(label + count, _look(line, QueueVerb.FIND))


def _again(w: Words, line: Line | None, verb: ButtonVerb) -> Button:
    return Button(w("Look again"), _look(line, verb), Tone.BLUE)


def _computers(w: Words, line: Line) -> Button:
    label = "🤖 " + w("Play computers meanwhile")
    return Button(label, button_id(QueueVerb.FIND_HAND, Find.COMPUTERS, line.mode), Tone.BLUE)


def _stop(w: Words, which: Find) -> Button:
    return Button(w("Stop looking"), button_id(QueueVerb.FIND, which))
