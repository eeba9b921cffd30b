"""An earlier release's tournaments go on from the buttons that it posted."""

import pytest

from bot.runtime.clock import DAY, MINUTE
from tests.releases.platforms import PLATFORMS
from tests.releases.upgrading import each_release, upgraded
from tests.rigs import audit
from tests.rigs.play import playable
from tests.rigs.tournaments import board_of, take_turns
from tests.rigs.watching import stored

CHAMPION = """
    SELECT p.name, p.chips FROM trophies JOIN players p ON p.id = player
    JOIN communities c ON c.id = community WHERE platform = ?"""


@pytest.mark.slow
@each_release
@pytest.mark.parametrize("name", PLATFORMS)
async def test_a_knock_out_in_its_semi_finals_ends_with_the_pot_paid(tmp_path, database, name):
    async with upgraded(tmp_path, database) as (stage, chats):
        chat = chats[name]["tournament"]
        old_board = next(seen for seen in chat.old[chat.people[0].id] if seen.button("Withdraw"))
        in_turn = [(p, seen) for p in chat.at_tables for seen in chat.old[p.id] if playable(seen)]
        for person, hand in dict(in_turn).items():
            card = playable(hand)[0].id
            before = await stored(stage, int(card.split(":")[2]))
            await person.forge(card, hand)
            assert (await stored(stage, before.id)).step == before.step + 1
        assert len(dict(in_turn)) == 2

        for person in chat.at_tables:
            await person.command("hand")
        while await take_turns(chat.at_tables):
            pass
        assert "Final" in board_of(chat.view).text and board_of(chat.view).id == old_board.id
        for person in chat.people:
            if not await person.press("Withdraw", old_board):  # the beaten are told that they are out
                await person.press("Yes, withdraw")
                break
        [(champion, chips)] = audit.rows(stage.database, CHAMPION, name)
        assert chips == 1500 and f"{champion} is the champion" in board_of(chat.view).text


@pytest.mark.slow
@each_release
async def test_a_sign_up_keeps_its_pairs_and_its_time(tmp_path, database):
    async with upgraded(tmp_path, database) as (stage, chats):
        sign_ups = [chats[name]["tournament_sign_up"] for name in PLATFORMS]
        for chat in sign_ups:
            dani = chat.people[3]
            await dani.press("Join", next(seen for seen in chat.old[dani.id] if seen.button("Join")))
            assert board_of(chat.view).alt.splitlines() == ["Ana & Bruno", "Carla", "Dani"]
        await stage.restart(DAY)
        await stage.advance(MINUTE)
        for chat in sign_ups:
            assert set(chat.view.public()[-1].mentions) == {person.id for person in chat.people}
