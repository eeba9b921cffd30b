"""A table across chats, on the bare stage."""

import re

from bot.model.people import Place
from bot.ui.buttons import Verb, button_id
from tests.rigs.bare import private_chat
from tests.rigs.play import in_turn, move
from tests.rigs.stage import Seen
from tests.rigs.watching import stored

THERE = Place("other", "1", "10")  # the same ids as the stage's own chat, on another platform
_A_PAGE = Seen("0", "", private=False)


async def far(stage, name, place=THERE, **more):
    """Someone in a chat of another platform."""
    if place.platform not in (stage.platform, *stage.others):
        await stage.add_platform(place.platform)
    return stage.person(name, place=place, **more)


async def alone(stage, name, **more):
    """Someone in their private chat, on another platform."""
    return (await far(stage, name, **more)).in_private()


def calls_to(stage, person):
    return stage.public(private_chat(*person.caller.person.id))


def page(person):
    return [seen for seen in person.sees() if seen.private][-1]


async def tap(person, verb, *arguments):
    """For a button whose label is not what the test is about."""
    return await person.forge(button_id(verb, *arguments), _A_PAGE)


async def invite(host, table=1):
    await tap(host, Verb.INVITE, table)
    return re.search(r"\b[A-Z0-9]{4}-[A-Z0-9]{4}\b", page(host).text)[0]


async def gather(host, *guests, start=True, **options):
    """Returns the table's number."""
    await host.command("play", invite=True, **options)
    table = host.reply.table
    code = await invite(host, table)
    for guest in guests:
        await guest.command("join", code=code)
        assert guest.reply.table == table
    if start:
        await tap(host, Verb.START, table, 0)
    return table


async def play_until(stage, people, reached, table=1):
    for _ in range(400):
        if reached(now := await stored(stage, table)):
            return now
        if person := in_turn(people):
            await move(person)
        else:
            await stage.advance(1)
    raise AssertionError("the table never got there")


def turn_of(person):
    return lambda table: table.turn == table.seat_of(person.caller.person.id)
