"""A message is posted once, and leaves no stale copy."""

from dataclasses import replace

from adapters.discord.callers import place_of
from bot.language.text import text_of
from bot.routing.feature import Feature
from bot.runtime.clock import HOUR
from bot.store.bulletins import BulletinKind
from bot.ui.screen import Button, Screen
from tests.rigs.discord.stage import open_stage
from tests.rigs.play import open_hands, play_moves, start
from tests.rigs.sketches import Sketcher

HELLO = Screen(text_of("Hello"))


async def test_a_key_posts_once_in_each_channel_and_again_when_its_message_is_deleted(stage):
    surface, other = stage.client.surface, await stage.new_channel()
    here, there = place_of(stage.guild, stage.channel), place_of(stage.guild, other)
    posted = set()
    for _ in range(5):
        posted.add(await surface.post(here, HELLO, None, "key"))
        (message,) = stage.public()
        await stage.delete(message)
    assert len(posted) == 5
    for place in (here, there, here, there):
        await surface.post(place, HELLO, None, "another key")
    assert (len(stage.public()), len(stage.public(other))) == (1, 1)


async def test_a_burst_of_edits_to_an_old_bulletin_leaves_one_message(stage):
    async def render(w, bulletin):
        return Screen(text_of(f"Version {edits}"))

    stage.club.add_feature("board", Feature(bulletins={"board": BulletinKind(render)}))
    bulletins, place = stage.club._bulletins.bulletins, place_of(stage.guild, stage.channel)
    stage.discord.caps_old_edits = True
    await stage.person("Ana").command("rules")  # which makes the server known
    shown = set()
    for edits in range(6):
        async with stage.club.db.transaction() as tx:
            await bulletins.post(tx, "board", 1, place, "en", kept=True)
        await stage.advance(0 if edits else HOUR + 1)
        assert [seen.text for seen in stage.public()] == [f"Version {edits}"]
        shown.add(stage.public()[0].id)
    assert len(shown) == 2


async def test_a_burst_of_moves_at_an_old_table_leaves_one_table(stage):
    stage.discord.caps_old_edits = True
    people = await start(stage, 2, mode="brisca", pace="slow")
    await stage.advance(HOUR + 1)
    old = stage.public()[0]
    await open_hands(stage, people, again=True)
    await play_moves(people, 5)
    (table,) = [seen for seen in stage.public() if seen.picture]
    assert table.id != old.id


async def test_a_button_can_be_a_link(stage):
    link = Button("Open", "", url="https://tute.example/#secret")
    await stage.client.surface.post(
        place_of(stage.guild, stage.channel), replace(HELLO, buttons=((link,),)), None, "k"
    )
    assert stage.public()[0].button("Open").url == link.url


async def test_a_second_page_within_a_minute_is_for_its_asker_alone(tmp_path):
    async with open_stage(tmp_path, rate_limits=True, painter=Sketcher()) as stage:
        ana = stage.person("Ana")
        await ana.command("top")
        await ana.command("profile")
        assert [seen.private for seen in ana.sees()] == [False, True]
