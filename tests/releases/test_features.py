"""An earlier release's queue, daily deal and tables across chats go on from the buttons that it posted."""

import pytest

from tests.releases.platforms import PLATFORMS
from tests.releases.upgrading import KEPT, each_release, upgraded
from tests.rigs import audit
from tests.rigs.play import cards_on, in_turn, move, playable
from tests.rigs.watching import stored


async def play_old_card(stage, holders):
    """Whoever of these people was in turn plays a card from their old screen. Returns the table."""
    [(person, card, hand)] = [
        (person, playable(seen)[0], seen)
        for chat, person in holders
        for seen in chat.old[person.id]
        if playable(seen)
    ]
    before = await stored(stage, int(card.id.split(":")[2]))
    await person.forge(card.id, hand)
    assert (await stored(stage, before.id)).step > before.step
    return before.id


def test_a_release_is_kept():
    assert KEPT


@pytest.mark.slow
@each_release
async def test_a_ticket_keeps_its_place_in_the_queue(tmp_path, database):
    async with upgraded(tmp_path, database) as (stage, chats):
        for name, mode in (("discord", "brisca"), ("telegram", "habanero")):
            chat = chats[name]["queue"]
            await chat.press_old(chat.people[0], "t1:find:count")
            await chat.people[1].command("find", mode=mode)
            table = await stored(stage, max(audit.endings(stage.database)))
            assert (table.kind.name, table.options.mode) == ("queue", mode)
            assert {seat.person.id for seat in table.taken} == {person.id for person in chat.people[:2]}


@pytest.mark.slow
@each_release
async def test_a_daily_deal_goes_on_and_is_not_dealt_again(tmp_path, database):
    async with upgraded(tmp_path, database) as (stage, chats):
        tables = set(audit.endings(stage.database))
        for name in PLATFORMS:
            chat = chats[name]["daily"]
            await play_old_card(stage, [(chat, chat.people[0])])
            await chat.people[0].command("today")
            assert cards_on(chat.people[0].hand())
        assert set(audit.endings(stage.database)) == tables


@pytest.mark.slow
@each_release
async def test_a_table_across_platforms_is_played_out_under_the_same_aliases(tmp_path, database):
    async with upgraded(tmp_path, database) as (stage, chats):
        for name, other in zip(PLATFORMS, reversed(PLATFORMS), strict=True):
            holders = [(chat, chat.people[0]) for chat in (chats[name]["host"], chats[other]["guest"])]
            host, guest = people = [person for _, person in holders]
            table = await play_old_card(stage, holders)
            for chat, person in holders:
                await chat.press_old(person, "t1:hand:")
            while person := in_turn(people):
                await move(person)
            assert audit.endings(stage.database)[table] == "played"
            for reader, stranger in ((host, guest), (guest, host)):
                assert not [seen for seen in reader.sees() if stranger.name in seen.text + seen.alt]
