"""The queue, avoiding a player, and being told of new tables."""

from dataclasses import replace

from bot.features.calls import openings
from bot.features.calls import screens as call_screens
from bot.features.calls.store import Watcher
from bot.features.queue import avoid_screens
from bot.features.queue import screens as queue_screens
from bot.features.queue.model import Line, Ticket, TicketStage
from bot.language.text import Span, lines
from bot.model.options import Pace
from bot.store.avoided import Avoided
from engine.modes import Mode
from tests.phone import play
from tests.phone.across_chats import HOST, LOBBY, NAMED, SEATS

OWN_RESULTS = ("result, own", "result, in a private chat")
LINE = Line(Mode.CLASSIC, Pace.NORMAL)
TICKET = Ticket(1, HOST.person, HOST.name, HOST.place, 1, "en", LINE, 1500, 0, 0, 0)
WAITING = {LINE: 2, Line(Mode.CLASSIC, Pace.QUICK): 3, Line(Mode.SUBASTADO, Pace.NORMAL): 1}


def samples(w):
    unasked, offered = replace(NAMED, use_name=None), replace(TICKET, offered=True)
    held = w("You already sit at table {number}. Finish it, or leave it, first.", number=LOBBY.id)
    names = [seat.name for seat in SEATS] * 2
    calls = {
        f"call: {stage}": queue_screens.call(w, replace(TICKET, stage=stage), WAITING, shared=True)
        for stage in TicketStage
    }
    results = {name: screen for name, screen in play.samples(w).items() if name in OWN_RESULTS}
    return {
        **{name: avoid_screens.with_avoid(w, results[name]) for name in OWN_RESULTS},
        "offer alone": queue_screens.call(w, TICKET, {LINE: 1}, shared=True),
        "waiting alone": queue_screens.waiting_page(w, TICKET, {LINE: 1}, unasked),
        "waiting long": queue_screens.waiting_page(w, offered, WAITING, unasked, held),
        "games": queue_screens.games_page(w, LINE, WAITING),
        **{name: replace(call, text=lines((Span(HOST.name),), call.text)) for name, call in calls.items()},
        "found": call_screens.addressed(w, call_screens.table_found(w, LOBBY), LOBBY, SEATS, HOST.place),
        "met": avoid_screens.met_page(w, [avoid_screens.Met(1, n, names[n]) for n in range(6)], 12),
        "avoided": avoid_screens.avoided_page(w, [Avoided(*numbered) for numbered in enumerate(names)], 0),
        "watch": openings.watch_page(w, 1, watching=False),
        "opened": openings.opened_call(w, LOBBY, [Watcher(HOST.person, name) for name in names[:5]]),
    }
