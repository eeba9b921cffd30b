"""What can happen to a table before its match starts. Each function returns the changed table, or refuses."""

from dataclasses import replace
from random import Random

from bot.language.words import Refused
from bot.model.names import ROOM_NAMES
from bot.model.options import Options
from bot.model.people import PersonId, Place
from bot.model.progress import Ending, Phase
from bot.model.rooms import Room
from bot.model.table import OPEN_CLUB, Seat, Table, TableSpec
from bot.model.views import Display
from engine.match import Match
from engine.players import Level
from engine.state import Deal

_COMPUTERS = ("Lola", "Paco", "Curro", "Pepa")


def require_live(table: Table) -> None:
    if table.phase is Phase.OVER:
        raise Refused("This table has closed.")


def require_lobby(table: Table) -> None:
    require_live(table)
    if table.phase is not Phase.LOBBY:
        raise Refused("This match has already started.")


def require_seat(table: Table, person: PersonId) -> int:
    seat = table.seat_of(person)
    if seat is None:
        raise Refused("You have no seat at this table.")
    return seat


def require_host(table: Table, person: PersonId, place: Place | None = None) -> None:
    require_lobby(table)
    if person != table.host:
        viewer = place or person
        host = next((table.name_for(seat, viewer) for seat in table.taken if seat.person == table.host), "")
        raise Refused("Only the host, {name}, can do that.", name=host)


def begin(spec: TableSpec, rng: Random) -> Table:
    seats = spec.seats + (None,) * (spec.options.players - len(spec.seats))
    table = Table(0, spec.community, spec.options, seats, spec.host, spec.displays)
    table = replace(table, invited=spec.invited, follows=spec.follows, kind=spec.kind, event=spec.event)
    table = _with_community(replace(table, code=spec.code))
    if spec.resumed:
        return replace(start(table, rng, spec.level), match=Match(spec.options.hands, (spec.resumed,)))
    return start(table, rng, spec.level, spec.deal) if spec.start or _all_back(table) else table


def join(table: Table, seat: Seat, rng: Random) -> Table:
    require_live(table)
    if seat.person and (number := table.seat_of(seat.person)) is not None:
        return table if table.match else agree(table, number, seat.stake_agreed)
    require_lobby(table)
    if seat.person in table.removed:
        raise Refused("The host has removed you from this table.")
    invited = dict(enumerate(table.invited))
    # Their own chair of the match before, else one that nobody is expected in.
    chair = min(_empty_chairs(table), key=lambda n: (invited.get(n) != seat.person, bool(invited.get(n))))
    table = _with_community(enter_chat(with_usual_levels(table, table.with_seat(chair, seat)), seat))
    return start(table, rng) if _all_back(table) else table


def agree(table: Table, number: int, stake: int | None) -> Table:
    seat = table.seats[number]
    assert seat is not None
    return table.with_seat(number, replace(seat, stake_agreed=stake))


def stand_up(table: Table, number: int) -> Table:
    seat = table.seats[number]
    table = _with_community(with_usual_levels(table, table.with_seat(number, None)))
    if not table.attending:
        return replace(table, ending=Ending.DESERTED)
    return leave_chat(table, seat.place if seat else None)


def remove_guest(table: Table, number: int) -> Table:
    """The host sends a person away, and they can't come back to this lobby."""
    seat = table.seats[number]
    assert seat is not None
    assert seat.person is not None
    invited = tuple(None if person == seat.person else person for person in table.invited)
    return replace(stand_up(table, number), removed=(*table.removed, seat.person), invited=invited)


def enter_chat(table: Table, seat: Seat) -> Table:
    """Show the table in a player's chat, unless that is private."""
    if seat.place is None or seat.place.private or table.display_in(seat.place):
        return table
    return replace(table, displays=(*table.displays, Display(seat.place, seat.language)))


def leave_chat(table: Table, place: Place | None) -> Table:
    """Stop showing the table in a chat, if none of its players is left."""
    if any(seat.place == place and not seat.has_left for seat in table.taken):
        return table
    return replace(table, displays=tuple(display for display in table.displays if display.place != place))


def add_computer(table: Table, level: Level | None = None) -> Table:
    chair = _empty_chairs(table)[0]
    require_passport(table)
    name = next(name for name in _COMPUTERS if all(seat.name != name for seat in table.taken))
    return table.with_seat(chair, Seat(name=name, level=level or _usual_level(table, chair)))


def _usual_level(table: Table, chair: int) -> Level:
    """The level of a computer whose level nobody chose. A person's partner is a good one."""
    if not table.options.rules.in_pairs:
        return Level.NORMAL
    opposite = (chair + 2) % len(table.seats)
    partner = table.seats[opposite]
    is_person = partner.level is None if partner else bool(table.invited and table.invited[opposite])
    return Level.STRONG if is_person else Level.NORMAL


def with_usual_levels(before: Table, after: Table) -> Table:
    """Suit each computer to its partner after a change of seats, unless the host has chosen its level."""
    usual = {
        seat.name for n, seat in enumerate(before.seats) if seat and seat.level is _usual_level(before, n)
    }
    for number, seat in enumerate(after.seats):
        if seat and seat.level and seat.name in usual:
            after = after.with_seat(number, replace(seat, level=_usual_level(after, number)))
    return after


def set_computer(table: Table, number: int, level: Level | None) -> Table:
    """Change a computer's level or, with None, take it away."""
    seat = table.seats[number] if number < len(table.seats) else None
    if seat is None or seat.level is None:
        raise Refused("There is no computer in that chair now.")
    return table.with_seat(number, replace(seat, level=level) if level else None)


def change_partners(table: Table) -> Table:
    """Rotate the last three chairs. Doing so three times goes through every way to pair four seats."""
    if not table.options.rules.in_pairs:
        raise Refused("This game is not played in pairs.")
    first, *others = table.seats
    return with_usual_levels(table, replace(table, seats=(first, others[-1], *others[:-1])))


def start(table: Table, rng: Random, level: Level | None = None, deal: Deal | None = None) -> Table:
    """Deal the first hand. Computers take the empty chairs."""
    table = replace(table, invited=())
    while None in table.seats:
        table = add_computer(table, level)
    options = table.options
    if deal:
        match = Match.from_deal(deal, hands_to_win=options.hands)
    else:
        match = Match.start(
            options.mode,
            options.players,
            rng,
            hands_to_win=options.hands,
            tute=options.tute,
            house=options.house,
        )
    seats = tuple(replace(seat, wants_end=False) for seat in table.taken)
    for display in table.displays if table.follows else ():  # not all came back
        table = leave_chat(table, display.place)
    return _with_community(replace(table, match=match, seats=seats))


def hosted_by(seat: Seat, options: Options, *, start: bool, level: Level | None = None) -> TableSpec:
    """A table that one person opens. It shows in their chat, unless that is private."""
    assert seat.place is not None
    displays = () if seat.place.private else (Display(seat.place, seat.language),)
    return TableSpec(seat.community, options, (seat,), displays, seat.person, start, level)


def is_solo(spec: TableSpec) -> bool:
    """Whether the table starts at once, with one person against computers."""
    starts = spec.start or (spec.follows is not None and None not in spec.seats)
    return starts and sum(seat is not None and seat.level is None for seat in spec.seats) == 1


def rematch_of(table: Table, first: Seat) -> TableSpec:
    """A lobby like the table that has ended, with its computers, that waits for the same people."""
    return TableSpec(
        community=table.community,
        options=table.options,
        seats=tuple(
            seat if seat.level else first if seat.person == first.person else None for seat in table.taken
        ),
        displays=tuple(replace(display, paused=False) for display in table.displays),
        host=first.person,
        invited=tuple(seat.person for seat in table.taken),
        follows=table.id,
    )


def _with_community(table: Table) -> Table:
    """Set where the match counts: in its people's community if they share one, else in the open club."""
    if table.in_open_club and table.invited:  # a rematch, whose people are on their way
        return table
    homes = {seat.community for seat in table.taken if seat.community}
    return replace(table, community=OPEN_CLUB if len(homes) > 1 else min(homes, default=table.community))


def _all_back(table: Table) -> bool:
    return None not in table.seats and set(table.attending) == set(filter(None, table.invited)) != set()


def _empty_chairs(table: Table) -> list[int]:
    chairs = [number for number, seat in enumerate(table.seats) if seat is None]
    if not chairs:
        raise Refused("This table is full.")
    return chairs


def require_passport(table: Table) -> None:
    if table.options.room is not Room.PASSPORT and not table.kind.against_bank:
        raise Refused(
            "Computers play only in the {room} room. In the others, every chair needs a person.",
            room=lambda w: w(ROOM_NAMES[Room.PASSPORT]),
        )
