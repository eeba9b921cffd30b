"""How everybody plays inside the expert's search: a card's merit is the sum of five table entries.

Each table is chosen by the card's role (leading, taking, following, discarding) and looks at one side
of the situation. The entries are in points, learnt by `python -m benchmarks.train`. A habit looks at
the seat's own cards and at public facts, never at another hand.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from engine.players import free_play
from engine.players.bits import ABOVE, CABALLOS, ONE_SUIT, SHIFTS
from engine.players.position import Position
from engine.rules import Rules

Habits = list[Any]  # nested lists: by role, by plain suit or trumps, then the tables of TABLE_SHAPES
Entries = tuple[tuple[list[float], int], ...]

LEAD, TAKE, UNDER_FOE, UNDER_FRIEND, DISCARD_TO_FOE, DISCARD_TO_FRIEND = range(6)
DRAWING = 6  # added to LEAD, TAKE or UNDER_FOE while there is a stock
ROLES = 9
# The trick at hand, the shape of the suit, its as and 3, songs and the stage, and strength or standing.
TABLE_SHAPES = ((4, 4, 24), (128,), (72,), (2, 4, 12), (16, 24))

_KIND = (0, 1, 1, 1, 2, 3, 4, 5, 6, 7)  # by strength: the 4, 5 and 6 are alike
_FEW = (0, 1, 1, 2, 2, 3, 3, 3, 3, 3, 3)
_STAGE_BY_STOCK = (0, 0, 0) + (1,) * 6 + (2,) * 8 + (3,) * 12
_STAGE_BY_CARDS = (0, 0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3)


def habits_name(rules: Rules) -> str:
    """Habits are learnt in Tute. Another game borrows those of the table that is most like it."""
    if rules.players == 2:
        return "habanero-2"
    if rules.in_pairs or rules.auction:
        return "classic-4"
    return f"{'cabrero' if rules.middle_loses else 'cabron'}-{rules.players}"


def habits_for(rules: Rules) -> Habits:
    """The shipped tables. Callers share them, and must not change them."""
    return _read(habits_name(rules))


@cache
def _read(name: str) -> Habits:
    text = (files("engine.players") / "learnt" / f"{name}.json").read_text(encoding="ascii")
    habits: Habits = json.loads(text)
    return habits


Traits = tuple[tuple[int, int, int, int, int], ...]
_TRAITS: dict[int, Traits] = {}  # a memo of `_traits`, read inline for speed; at most 3**10 holdings


def _traits(holding: int) -> Traits:
    """For each of my cards in a suit: its bit and its columns. The low ten bits are the cards still out."""
    mine, out = holding >> 10, holding & ONE_SUIT
    where = [1 if mine >> place & 1 else 2 * (out >> place & 1) for place in range(10)]
    shape = 4 * (min(mine.bit_count(), 4) - 1) + _FEW[out.bit_count()]
    tops, mates = 3 * where[9] + where[8], {6: where[7], 7: where[6]}
    _TRAITS[holding] = tuple(
        _columns(place, min((out >> place).bit_count(), 2), shape, tops, mates.get(place, 0))
        for place in range(10)
        if mine >> place & 1
    )
    return _TRAITS[holding]


@cache  # so that equal columns are stored once
def _columns(place: int, above: int, shape: int, tops: int, mate: int) -> tuple[int, int, int, int, int]:
    kind = _KIND[place]
    song = kind if not mate else 8 + 2 * (place - 6) + mate - 1
    return 1 << place, 3 * kind + above, 16 * kind + shape, 9 * kind + tops, song


def favourite(position: Position, legal: int, habits: Habits, trace: dict[int, Entries] | None = None) -> int:
    """The legal card of most merit. `trace` is filled with the table entries behind each card."""
    seat, trumps, stock, place = position.turn, position.trumps, position.stock, position.place
    held = position.hands[seat]
    out = position.live ^ held
    singable = 0 if position.silent >> seat & 1 else position.unsung
    my_trumps = (held & trumps).bit_count()
    strength = _standing(position, my_trumps) if position.middle_loses else my_trumps
    role = across = down = foes_ruff = friend_ruffs = 0
    if stock:
        stage, role = _STAGE_BY_STOCK[stock], DRAWING + UNDER_FOE if place else DRAWING
        across = (position.pot > 0) + (position.pot > 4) + (position.pot > 10) if place else stage
        if songs := held & held >> 1 & singable:
            down = 3 if songs & trumps else 2
        elif held & position.exchange_card():
            down = 1
    else:
        stage = _STAGE_BY_CARDS[held.bit_count()]
        foes_ruff, friend_ruffs = _ruffers(position, out)
        if place:
            role = UNDER_FOE if legal & position.led else DISCARD_TO_FOE
            role += position.side[position.taker] == position.side[seat]
            across = position.players - 1 - place
            if across:
                short = foes_ruff & position.led or (out & position.led).bit_count() <= across
                down = (0 if ABOVE[position.best] & out else 1) + (2 if short else 0)
        elif theirs := (out & trumps).bit_count():
            down = 1 + (theirs > my_trumps) + (theirs > 2 * my_trumps)

    choice, most = 0, -1e9
    taking = legal & position.beating
    for group, tables in (
        (taking, habits[DRAWING + TAKE if stock else TAKE]),
        (legal ^ taking, habits[role]),
    ):
        if not group:
            continue
        for shift in SHIFTS:
            if not (cards := group >> shift & ONE_SUIT):
                continue
            if role == LEAD:
                across = (foes_ruff >> shift & 1) + 2 * (friend_ruffs >> shift & 1)
            tactics, shapes, tops, courts, standings = tables[trumps >> shift & 1]
            tactics, standings = tactics[across][down], standings[strength]
            courts = courts[singable >> shift + 6 & 1][stage]
            holding = (held >> shift & ONE_SUIT) << 10 | out >> shift & ONE_SUIT
            for card, a, b, c, d in _TRAITS.get(holding) or _traits(holding):
                if card & cards:
                    total = tactics[a] + shapes[b] + tops[c] + courts[d] + standings[a]
                    if total > most:
                        choice, most = card << shift, total
                    if trace is not None:
                        trace[card << shift] = (
                            (tactics, a),
                            (shapes, b),
                            (tops, c),
                            (courts, d),
                            (standings, a),
                        )
    return choice


def merits(position: Position, habits: Habits) -> dict[int, float]:
    """Of each legal card, in points. Only their differences have a meaning."""
    if free_play.suits(position):
        return free_play.merits(position, position.cards())
    trace: dict[int, Entries] = {}
    favourite(position, position.cards(), habits, trace)
    return {card: sum(row[column] for row, column in entries) for card, entries in trace.items()}


def _ruffers(position: Position, out: int) -> tuple[int, int]:
    """Among seats yet to play that may hold trumps: the suits that a foe, and a friend, is known to lack."""
    foes = friend = 0
    seat, players = position.turn, position.players
    for step in range(1, players - position.place):
        other = (seat + step) % players
        lacks = position.lacks[other]
        if lacks and out & position.trumps & ~lacks:
            voids = lacks & lacks >> 9  # a suit's lowest bit: the duties bar its 2 only with all the rest
            if position.side[other] == position.side[seat]:
                friend = voids
            else:
                foes |= voids
    return foes & (CABALLOS >> 6), friend


def _standing(position: Position, my_trumps: int) -> int:
    """Cabrero: without a trick, or how far from the bottom and the top; and whether strong in trumps."""
    seat, points, taken = position.turn, position.points, position.last_taken
    strong = 8 if my_trumps * position.players > (position.live & position.trumps).bit_count() else 0
    if not taken[seat]:
        return strong
    others = [score for other, score in enumerate(points) if other != seat and taken[other]] or [0]
    over_top, over_bottom = points[seat] - max(others), points[seat] - min(others)
    if over_top > 0:
        return strong + 1 + (over_top > 20)
    if over_bottom < 0:
        return strong + 3 + (over_bottom < -15)
    return strong + 5 + (over_top > -12) + (over_top > -30)


def make_calls(position: Position) -> None:
    """Exchange, call Tute and sing as habit has it, before the card is played."""
    while position.stock and position.may_exchange():
        position.exchange()
    if position.asked:
        position.pass_last_chance()
        make_calls(position)
        return
    if position.tute and position.has_tute():
        position.call_tute()
    elif (songs := position.songs()) and cares_to_sing(position, songs):
        position.sing(songs & -songs)


def cares_to_sing(position: Position, songs: int) -> bool:
    """In Cabrero, a 20 is sung only to come near the top."""
    return not position.middle_loses or bool(songs & position.trumps) or position.margin(position.turn) > -25


def play_out(position: Position, habits: Habits) -> None:
    while position.live:
        if position.may_call:
            make_calls(position)
            if not position.live:
                return
        legal = position.prudent_cards() if position.vueltas else position.cards()
        if not legal & (legal - 1):
            position.play(legal)
        elif position.free and free_play.suits(position):
            position.play(free_play.favourite(position, legal))
        else:
            position.play(favourite(position, legal, habits))
