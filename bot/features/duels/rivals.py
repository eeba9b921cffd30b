"""Finding the two sides of a new challenge."""

from bot.features.duels import access, store
from bot.features.duels.challenges import cannot_be_challenged
from bot.features.duels.model import Duellist, DuelStatus
from bot.features.duels.verbs import Source
from bot.language.words import Refused
from bot.ledger.store import players
from bot.model.names import permission_names
from bot.model.people import PICTURE_PERMISSIONS, PersonId
from bot.model.table import Seat
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store import avoided
from bot.tables import lobby

Reference = tuple[Source, int, int]  # the last arguments of a button
_OFFERED = 6
_TABLES_SEARCHED = 12


async def caller_side(services: Services, request: Request) -> Duellist:
    await services.seats.choices(request.who)  # so that they have an alias
    person = request.caller.person
    return Duellist(person.id, person.name, request.community.id, request.place, request.public_w.language)


async def in_this_chat(services: Services, request: Request, person: PersonId) -> tuple[Duellist, Duellist]:
    """The caller, and someone whom they name in a server or group. The challenge is posted there."""
    if person == request.who:
        raise Refused("Challenge someone else. To play alone, there is today's deal.")
    if request.place.private:
        raise Refused("Name them in a chat that you share. Or leave the name out, and send them a code.")
    if missing := [needed for needed in request.caller.missing if needed not in PICTURE_PERMISSIONS]:
        raise Refused("To post here I need: {permissions}.", permissions=permission_names(request.w, missing))
    me, known = (
        await caller_side(services, request),
        await players.find(services.db, request.community.id, person),
    )
    return me, me._replace(person=person, name=known.name if known else "")


async def referred_to(
    services: Services, request: Request, reference: Reference
) -> tuple[Duellist, Duellist]:
    """The two sides that a button means.

    Each stays in the community from which they met, and so under the name that the other knows.
    """
    source, number, chair = reference
    if source is Source.PROFILE:
        if await players.by_id(services.db, request.community.id, number) is None:
            raise cannot_be_challenged()
        return await in_this_chat(services, request, (await players.people(services.db, [number]))[number])
    if source is Source.DUEL:
        duel, side = await access.own_duel(services, services.db, number, request.who)
        me, rival = duel.sides[side], next(iter(duel.sides[1 - side : 2 - side]), None)
    else:
        table = await services.tables.get(number, request.caller)
        own = _side_at(table.seats[lobby.require_seat(table, request.who)])
        if own is None or table.match is None:
            raise cannot_be_challenged()
        me, rival = own, _side_at(dict(enumerate(table.seats)).get(chair))
    if rival is None or rival.person == me.person or not (me.place and rival.place):
        raise cannot_be_challenged()
    if me.community == rival.community == request.community.id:
        return await in_this_chat(services, request, rival.person)
    return me, rival


def _side_at(seat: Seat | None) -> Duellist | None:
    if seat is None or seat.person is None or not seat.community:
        return None
    return Duellist(seat.person, seat.name, seat.community, seat.place, seat.language)


async def recent(services: Services, request: Request) -> dict[Reference, str]:
    """The names of the caller's last opponents whom they could challenge, from duels and then from tables."""
    db, gate, me, now = services.db, services.gate, request.who, services.clock.now()
    met: list[tuple[Reference, str, Duellist, Duellist]] = []
    finished = [d for d in await store.of_person(db, me, now) if d.status is DuelStatus.FINISHED]
    for listed in finished[:_OFFERED]:
        if duel := await store.find(db, listed.id, now):
            other = 1 - listed.side
            met.append(
                ((Source.DUEL, duel.id, 0), duel.name_of(other), duel.sides[listed.side], duel.sides[other])
            )
    for number in await avoided.last_tables(db, me, _TABLES_SEARCHED):
        table = await services.tables.find(number)
        if table and (chair := table.seat_of(me)) is not None and (own := _side_at(table.seats[chair])):
            met += (
                ((Source.TABLE, table.id, chair), table.name_for(seat, me), own, rival)
                for chair, seat in enumerate(table.taken)
                if seat.person != me and (rival := _side_at(seat))
            )
    found: dict[tuple[PersonId, bool], tuple[Reference, str]] = {}
    for reference, name, own, rival in met:
        # Someone met at home and under an alias is listed twice, or the list would link the two.
        key = (rival.person, outside := own.community != rival.community)
        if key in found or len(found) == _OFFERED or await avoided.avoids(db, me, rival.person):
            continue
        if await access.may_play(gate, db, (own, rival), outside=outside):
            found[key] = (reference, name)
    return dict(found.values())
