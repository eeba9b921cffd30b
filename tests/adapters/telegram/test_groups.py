"""Telegram as it is: commands, topics, admins and the life of a group."""

import re
import sqlite3
from contextlib import closing

import pytest

from adapters.telegram.markup import CAPTION, html
from bot.language.text import Span
from bot.ui.screen import Screen
from tests.rigs.play import board, cards_on, in_turn, move, open_hands, play_moves, start
from tests.rigs.telegram import USERNAME
from tests.rigs.telegram.markup import read_html
from tests.rigs.watching import stored, who


async def test_the_menu_is_in_three_languages_and_sent_only_when_it_changes(stage):
    menus = {language: stage.world.menus["all_group_chats", language] for language in ("en", "es", "fr")}
    assert len({menu[0]["description"] for menu in menus.values()}) == 3
    assert stage.world.menus["all_group_chats", "ca"] == menus["es"]
    spanish = [command["command"] for command in menus["es"]]
    assert spanish[:2] == ["tute", "solo"] and "mano" in spanish and "hand" not in spanish
    assert len(spanish) == 8
    assert "regles" in [command["command"] for command in menus["fr"]]
    stage.api.calls.clear()
    await stage.restart()
    assert not [call for call in stage.api.calls if call.method == "setMyCommands"]
    stage.ephemeral = False
    await stage.restart()
    assert "is_ephemeral" not in stage.world.menus["all_group_chats", "es"][0]


async def test_only_fresh_commands_for_this_bot_open_a_table(stage):
    ana = stage.person("Ana")
    await ana.type("/tute@OtherBot")
    await ana.type("/help")
    await ana.type("/play")
    await ana.type("/tute", edited=True)
    await ana.type("tute", to_bot=True)
    await stage.stop()
    await ana.type("/tute")
    stage.clock.jump(3600)
    await stage.start()
    assert ana.sees() == []
    await ana.type(f"/Tute@{USERNAME.upper()}  PAREJAS 3")
    options = (await stored(stage)).options
    assert (options.mode, options.hands) == ("classic", 3)


async def test_commands_answer_to_their_names_in_every_language(stage):
    ana = stage.person("Ana")
    await ana.type("/tute jugar habanero")
    assert (await stored(stage)).options.mode == "habanero"
    await ana.type("/tute règles")
    assert ana.sees()[-1].button("▶")
    await ana.type("/salir")
    assert (await stored(stage)).ending
    await ana.in_private().type("hola")
    assert ana.sees()[-1].button("Invite a friend")


async def test_an_unknown_word_is_told_to_the_caller_alone_where_telegram_allows(stage):
    ana = stage.person("Ana", language="es")
    assert "No conozco «<b>». Puedes usar:\nmodo: parejas, habanero" in await ana.type("/tute <b>")
    stage.switches.ephemeral_commands = False
    stage.chat.bot = "administrator"
    assert "No conozco" in await ana.type("/tute x")
    assert stage.public() == []

    stage.chat.bot = "member"
    assert "No conozco" in await ana.type("/tute x")
    assert len(stage.public()) == 1
    await stage.advance(60)
    assert stage.public() == []


async def test_an_anonymous_admin_goes_on_by_button(stage):
    ana = stage.person("Ana", moderator=True)
    await ana.type("/tute habanero", anonymous=True)
    assert await stored(stage) is None
    await ana.press("Go on")
    table = await stored(stage)
    assert (table.attending, table.options.mode) == ((who(stage, ana),), "habanero")
    assert ana.hand()


async def test_words_that_fit_no_button_are_read_again_from_the_command(stage):
    ana, bea = stage.person("Ana", moderator=True), stage.person("Bea").in_private()
    await bea.type("/start")
    await bea.press("Invite a friend")
    code = re.search(r"\w{4}-\w{4}", bea.sees()[-1].text)[0]
    await ana.type(f"/join ¡Venga, échate una partida conmigo ahora mismo! {code}", anonymous=True)
    asked = ana.sees()[-1]
    await ana.press("Go on", asked)
    assert who(stage, ana) in (await stored(stage)).attending
    stage.chat.commands.clear()
    assert "Type it again" in await ana.press("Go on", asked)


@pytest.mark.parametrize("members_for_admins_only", [False, True])
async def test_settings_are_for_admins_even_on_a_public_page(open_stage, members_for_admins_only):
    async with open_stage(
        ephemeral=False, switches={"members_for_admins_only": members_for_admins_only}
    ) as stage:
        ana, bruno = stage.person("Ana", moderator=True), stage.person("Bruno")
        await ana.in_private().type("/start")
        assert "moderator" in await bruno.command("settings")
        await ana.command("settings")
        page = stage.public()[-1]
        assert "moderator" in await bruno.press("Language", page)
        await ana.press("Language", page)
        await ana.press("Français")
        await bruno.command("play")
        assert (await stored(stage)).displays[0].language == "fr"


async def test_a_private_chat_gives_no_rank_over_a_groups_table(stage):
    people = await start(stage, 2, mode="habanero")
    eve = stage.person("Eve").in_private()
    await eve.type("/start")
    await eve.forge("t1:end:1", eve.sees()[-1])
    await people[0].in_private().type("/end")
    table = await stored(stage)
    assert table.ending is None and len(table.attending) == 2


async def test_the_leaderboard_is_public_and_the_rules_are_not(stage):
    ana = stage.person("Ana")
    await ana.command("top")
    await ana.command("rules")
    first = ana.sees()[-1]
    await ana.press("▶")
    assert [seen.private for seen in ana.sees()] == [False, True]
    assert ana.sees()[-1].text != first.text

    stage.switches.ephemeral_edit_seconds = 0
    await ana.press("▶")
    assert [seen.private for seen in ana.sees()] == [False, True, True], "an expired page is sent anew"


async def test_a_new_group_is_greeted_once(stage):
    stage.chat.bot = "left"
    for _ in range(2):
        stage.world.set_bot(stage.chat, "member", by=stage.person("Ana", language="es").user)
        await stage.advance(5)
        await stage.kick()
    (greeting,) = stage.public()
    assert f"/tute@{USERNAME}" in greeting.text and "mesa" in greeting.text


@pytest.mark.slow
async def test_a_table_stays_in_its_topic_and_closes_with_it(open_stage):
    async with open_stage(kind="forum") as stage:
        people = await start(stage, 2, mode="habanero")
        general = stage.api.person("Eva", stage.chat)
        await general.command("solo")
        await stage.advance(15)
        sends = [call for call in stage.api.calls if call.method.startswith("send")]
        assert {call.parameters.get("message_thread_id") for call in sends} == {stage.topic, None}
        assert [len([s for s in stage.chat.public(t) if s.picture]) for t in (stage.topic, None)] == [1, 1]

        await stage.delete_channel()
        await move(in_turn(people))
        assert (await stored(stage)).ending == "place_gone"
        assert (await stored(stage, 2)).ending is None


async def test_a_closed_topic_pauses_its_table_until_it_is_reopened(open_stage):
    async with open_stage(kind="forum") as stage:
        people = await start(stage, 2, mode="habanero")
        await stage.delete(board(stage))
        stage.chat.topics[stage.topic] = "closed"
        await move(in_turn(people))
        assert (await stored(stage)).paused
        stage.chat.topics[stage.topic] = "open"
        stage.world.service_message(stage.chat, stage.topic, forum_topic_reopened={})
        await stage.settle()
        assert not (await stored(stage)).paused and board(stage)


@pytest.mark.slow
@pytest.mark.parametrize("announced", [True, False])
async def test_a_group_that_becomes_a_supergroup_keeps_its_tables_and_standings(open_stage, announced):
    async with open_stage(kind="group") as stage:
        stage.chat.bot = "left"
        stage.world.set_bot(stage.chat, "member")
        await stage.advance(5)
        people = await start(stage, 2, mode="habanero")
        await people[0].command("daily")
        stage.world.upgrade(stage.chat, announced=announced)
        await stage.advance(20)
        assert len([seen for seen in stage.public() if not seen.mentions]) == 1, "the table, and no greeting"
        await open_hands(stage, people)
        await play_moves(people, 2)
        await people[0].command("profile")
        await people[0].press("Level and chips")
        assert "1,200" in stage.public()[-1].alt


@pytest.mark.parametrize(("kind", "reposted"), [("supergroup", True), ("forum", False), ("group", False)])
async def test_gaps_in_ids_show_chatter_only_where_they_can_mean_nothing_else(open_stage, kind, reposted):
    async with open_stage(kind=kind) as stage:
        people = await start(stage, 2, mode="habanero")
        first = board(stage).id
        await stage.chatter(15, heard=False)
        await stage.advance(15)
        await move(in_turn(people))
        assert (board(stage).id != first) == reposted


@pytest.mark.slow
async def test_the_bots_own_deleted_nudges_are_not_chatter(stage):
    people = await start(stage, 2, mode="habanero", pace="slow")
    first = board(stage).id
    await play_moves(people, 20)
    assert stage.chat.last_id > 13 and board(stage).id == first


@pytest.mark.slow
async def test_a_group_that_forbids_photos_gets_the_table_in_words(stage):
    people = await start(stage, 2, mode="habanero")
    stage.chat.photos = False
    await move(in_turn(people))
    (table,) = [seen for seen in stage.public() if not seen.mentions]
    assert table.picture is None and table.alt
    for person in people:
        await person.press("My hand", table)
        assert cards_on(person.hand())


async def test_a_name_is_neither_markup_nor_a_mention(stage):
    name = "<3 & _x_ @someone"
    await stage.person(name).command("play")
    assert name in board(stage).text and board(stage).mentions == ()


async def test_news_of_a_group_outlasts_a_locked_database(stage):
    await start(stage, 2, mode="habanero")
    with closing(sqlite3.connect(stage.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await stage.kick()
    await stage.advance(5)
    assert (await stored(stage)).ending == "place_gone"


@pytest.mark.parametrize("filler", ["<3 & _x_ ", "😀"])
def test_a_caption_is_cut_to_fit_and_stays_well_formed(filler):
    for size in (1, 100, 509, 510, 511, 2000):
        spans = (Span(filler * size, bold=True), Span(filler, mention="7"), Span("90 s", until=5))
        read = read_html(html(Screen(spans, alt="alt " + filler * 600), CAPTION, pictured=True))
        assert CAPTION - 50 < read.length <= CAPTION
        assert read.text.startswith(filler)


@pytest.mark.slow
async def test_a_nudge_and_a_table_too_old_to_delete_are_blanked(stage):
    people = await start(stage, 2, mode="habanero", pace="slow")
    old = {seen.id for seen in stage.public()}
    await stage.restart(downtime=3 * 86400)
    await stage.chatter(13)
    await move(in_turn(people))
    assert [(seen.text, seen.buttons) for seen in stage.public() if seen.id in old] == [("🃏", [])] * 2
