"""What features build on: a table in several chats, a fixed deal, and screens that get only a view."""

import ast
import gc
from collections import Counter
from enum import Enum
from pathlib import Path
from random import Random

import pytest

from bot.language.words import Words
from bot.model.names import card_sign
from bot.model.options import Options
from bot.model.people import PersonId, Place
from bot.model.table import Seat, Table, TableSpec
from bot.model.views import Display
from bot.screens.phases import private_screen, public_screen
from bot.store import communities
from bot.tables.viewing import table_view
from engine.cards import Card
from engine.modes import Mode
from engine.rules import Rules
from engine.state import Hand, shuffle_and_deal
from tests.rigs.play import in_turn, move, playable
from tests.rigs.watching import stored

ELSEWHERE = Place("other", "1", "10")  # the same ids as the stage's own chat, on another platform
HABANERO = Options(Mode.HABANERO, 2)


async def open_for(stage, people, **more):
    places = [person.caller.place for person in people]
    homes = [await communities.enter(stage.club.db, place) for place in places]
    seats = tuple(Seat(person.caller.person.id, person.name, person.caller.place) for person in people)
    displays = tuple(map(Display, dict.fromkeys(places), ("en", "es")))
    table = await stage.club._tables.open(
        TableSpec(homes[0].id, HABANERO, seats, displays, start=True, **more)
    )
    await stage.advance(0)
    return table


async def test_one_table_shows_in_two_chats_on_two_platforms_through_a_restart(stage):
    await stage.add_platform("other")
    ana, bea = stage.person("Ana", person_id="7"), stage.person("Bea", place=ELSEWHERE, person_id="7")
    await open_for(stage, [ana, bea])
    for _ in range(2):
        await ana.press("My hand")
        await bea.press("Mis cartas")
        for _ in range(4):
            await move(in_turn([ana, bea]))
        [here], [there] = stage.public(), stage.public(ELSEWHERE)
        assert "Trumps" in here.alt and "Pintan" in there.alt
        moves = (await stored(stage)).match.hand.moves
        assert here.raw.scene.view.moves == there.raw.scene.view.moves == moves
        await stage.restart()
    assert {made.seat for made in moves} == {0, 1}


async def test_a_table_opens_with_fixed_seats_and_a_fixed_deal(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    deal = shuffle_and_deal(Mode.HABANERO, 2, 1, Random(5))
    await open_for(stage, [ana, bea], deal=deal)
    await stage.restart()
    await bea.press("My hand")
    assert (await stored(stage)).match.hand.deal == deal
    assert {button.label for button in playable(bea.hand())} == set(map(card_sign, deal.hands[1]))


async def test_a_screen_cannot_be_built_from_a_whole_table_and_a_view_holds_no_hidden_card(stage):
    table = await open_for(stage, [stage.person("Ana"), stage.person("Bea")])
    for build in (public_screen, private_screen):
        with pytest.raises(AttributeError):
            build(Words("en"), table)
    hand, found, left = table.match.hand, set(), [table_view(table, table.taken[0].person)]
    while left:
        thing = left.pop()
        assert not isinstance(thing, Table | Hand | PersonId | Place)
        if isinstance(thing, Card):
            found.add(thing)
        elif not isinstance(thing, type | Enum | Rules):
            left += gc.get_referents(thing)
    assert found == {*hand.held[0], hand.deal.turned}


@pytest.mark.slow
def test_no_two_classes_share_a_name_unless_they_implement_one_interface():
    root = Path(__file__).parents[3]
    names = Counter(
        node.name
        for package in ("engine", "render", "bot", "adapters")
        for path in (root / package).rglob("*.py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    windows = {"HandWindow"}  # each platform's implements `Window`
    assert {name for name, count in names.items() if count > 1} <= windows
