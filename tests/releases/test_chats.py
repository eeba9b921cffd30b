"""The chats of an earlier release play on through the real adapters, from the buttons that it posted."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.model.progress import Ending
from bot.runtime.clock import DAY
from bot.ui.buttons import Verb, parse_button
from tests.releases.platforms import PLATFORMS, view_of
from tests.rigs import audit
from tests.rigs.play import board, calls_on, cards_on, in_turn, open_hands, play_moves, play_out, playable
from tests.rigs.sketches import Sketcher
from tests.rigs.watching import stored

KEPT = sorted(Path(__file__).with_name("chats").glob("*.sqlite3"))


class Chat(SimpleNamespace):
    """`old` is what each person had in sight before this release first started."""

    def old_button(self, person, verb, table=None):
        for seen in reversed(self.old[person.id]):
            for button in seen.buttons:
                found, arguments = parse_button(button.id) or (None, ())
                if found == verb and int(arguments[0]) == (table or self.table):
                    return button.id, seen
        raise AssertionError(f"{person.name} had no {verb} button")

    async def press_old(self, person, verb, table=None):
        return await person.forge(*self.old_button(person, verb, table))

    async def play_old_card(self, person):
        _, hand = self.old_button(person, Verb.PLAY)
        await person.forge((calls_on(hand) or playable(hand))[0].id, hand)

    def assert_same_message(self):
        """The table is still shown in its old message, and in no other."""
        boards = [seen for seen in self.old[self.people[0].id] if seen.picture and not seen.private]
        assert board(self.view).id == boards[-1].id
        assert board(self.view).picture != boards[-1].picture, "it was never drawn again"
        assert [seen.id for seen in self.view.public() if seen.picture] == [seen.id for seen in boards]


async def a_staked_match_is_played_out_and_paid(stage, platform, chat):
    people, before = chat.people, await stored(stage, chat.table)
    chat.assert_same_message()
    (nudge,) = [seen.id for seen in chat.old[people[0].id] if not (seen.private or seen.picture)]
    player = in_turn(people)
    await chat.play_old_card(player)
    assert (await stored(stage, chat.table)).step == before.step + 1
    assert nudge not in [seen.id for seen in chat.view.public()]

    await chat.press_old(people[0], Verb.EXPORT, chat.table - 1)
    assert json.loads(people[0].sees()[-1].document) == audit.records(stage.database)[chat.table - 1][0]

    if stage.platform == "discord":  # its hands hang on tokens, which are never stored
        for person in people:
            await chat.press_old(person, Verb.HAND)
    hands = [person.hand().id for person in people]
    await play_out(chat.view, people)
    if stage.platform == "telegram":
        assert [person.hand().id for person in people] == hands
        assert people[1].hand().raw.chat is people[1].own_chat
    paid = "SELECT sum(amount) FROM transfers WHERE table_id = ? AND reason = 'prize'"
    assert audit.rows(stage.database, paid, chat.table) == [(300,)]
    assert (await stored(stage, chat.table)).ending is Ending.PLAYED
    played = "SELECT count(*) FROM players WHERE name = 'Ana' AND community = ?"
    assert audit.rows(stage.database, played, before.community) == [(1,)], "she was taken for someone new"


async def a_lobby_fills_and_its_host_starts_it(stage, platform, chat):
    ana, _, carla = chat.people
    await chat.press_old(carla, Verb.JOIN)
    await chat.press_old(ana, Verb.START)
    await plays_on(stage, chat, chat.people)


async def a_rematch_starts_when_the_invited_is_back(stage, platform, chat):
    await chat.press_old(chat.people[0], Verb.REMATCH, chat.table - 1)
    await plays_on(stage, chat, chat.people[:2])


async def a_paused_table_waits_for_its_permission(stage, platform, chat):
    assert (await stored(stage, chat.table)).paused
    await platform.bar(chat.people[0], False)
    await plays_on(stage, chat, chat.people[:2])


async def a_private_match_goes_on_in_its_message(stage, platform, chat):
    table = await stored(stage, chat.table)
    assert table.deadline - stage.clock.play_time() > DAY / 2, "it has no clock now, so it must wait"
    ana, step = chat.people[0], table.step
    _, old = chat.old_button(ana, Verb.PLAY)
    assert ana.hand().picture != old.picture, "it was never drawn again"
    await chat.play_old_card(ana)
    assert (await stored(stage, chat.table)).step > step
    assert ana.hand().id == old.id and len(cards_on(ana.hand())) == 8
    assert ana.hand().rows != old.rows and not chat.view.public()


async def plays_on(stage, chat, people):
    await open_hands(chat.view, people, again=True)
    before = await stored(stage, chat.table)
    assert sorted(seat.name for seat in before.taken) == [person.name for person in people]
    await play_moves(people, 2)
    assert (await stored(stage, chat.table)).step == before.step + 2
    chat.assert_same_message()


CASES = {
    "staked": a_staked_match_is_played_out_and_paid,
    "lobby": a_lobby_fills_and_its_host_starts_it,
    "rematch": a_rematch_starts_when_the_invited_is_back,
    "paused": a_paused_table_waits_for_its_permission,
    "private": a_private_match_goes_on_in_its_message,
}


def test_a_release_is_kept():
    assert KEPT


@pytest.mark.slow
@pytest.mark.parametrize("name", PLATFORMS)
@pytest.mark.parametrize("database", KEPT, ids=lambda path: path.stem)
async def test_every_table_plays_on_in_its_old_message(tmp_path, database, name):
    kept = json.loads(database.with_suffix(".json").read_text(encoding="utf-8"))[name]
    async with PLATFORMS[name].open_stage(tmp_path, painter=Sketcher()) as stage:
        await stage.stop()
        shutil.copyfile(database, stage.database)
        books = "SELECT id, name, points, chips, mu FROM players"
        before = (
            audit.rows(stage.database, books),
            audit.records(stage.database),
            audit.endings(stage.database),
        )
        stage.clock.jump(DAY)
        platform, chats = PLATFORMS[name](stage), {}
        for case, chat in kept.items():
            people = platform.restore(chat)
            old = {person.id: person.sees() for person in people}
            chats[case] = Chat(table=chat["table"], people=people, view=view_of(stage, people), old=old)
        await platform.bar(chats["paused"].people[0], True)

        await stage.start()
        await stage.advance(5)
        assert (
            audit.rows(stage.database, books),
            audit.records(stage.database),
            audit.endings(stage.database),
        ) == before
        for case, chat in chats.items():
            await CASES[case](stage, platform, chat)
    assert not audit.faults_in(stage.database)
