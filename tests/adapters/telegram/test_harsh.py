"""A slow network, a server with another clock, and updates that no library expects."""

import re
from html import escape

import pytest

from adapters.telegram.markup import CAPTION, html, tappable
from adapters.telegram.service import identify
from bot.language.text import Span
from bot.ui.screen import Screen
from tests.rigs.play import board, cards_on, in_turn, move, play_moves, start
from tests.rigs.telegram import TOKEN, USERNAME
from tests.rigs.telegram.markup import read_html
from tests.rigs.telegram.world import ApiError
from tests.rigs.watching import LeakWatch, stored


@pytest.mark.slow
async def test_a_table_is_played_on_a_harsh_server(open_stage):
    async with open_stage(harsh=True, seed=1) as stage:
        began = stage.clock.now()
        people = await start(stage, 2, mode="habanero")
        await play_moves(people, 4)
        await LeakWatch(stage, people)()
        assert stage.clock.now() - began > 10
        assert abs(board(stage).raw.date - stage.clock.now()) > 600


RESTRICTED = {"status": "restricted", "is_member": True, "can_send_messages": True}


async def test_a_member_without_a_field_costs_no_greeting_and_no_command(stage, monkeypatch):
    change = {"chat": stage.chat.json(), "old_chat_member": {"status": "left"}, "new_chat_member": RESTRICTED}
    stage.world.push("my_chat_member", change)
    await stage.advance(5)
    assert f"/tute@{USERNAME}" in stage.public()[0].text
    bea = stage.person("Bea")
    monkeypatch.setattr(stage.api.methods, "getChatMember", lambda *_: RESTRICTED | {"user": bea.user})
    await bea.command("play")
    await bea.command("end")
    assert (await stored(stage)).ending


async def test_a_command_in_a_caption_runs_and_a_forwarded_one_does_not(stage):
    ana, command = stage.person("Ana"), f"/tute@{USERNAME} habanero"
    await ana.type(command, forward_origin={"type": "from_the_future"})
    assert await stored(stage) is None
    await ana.type(command, text=None, caption=command, photo=[{"file_id": "p"}])
    assert (await stored(stage)).options.mode == "habanero"


@pytest.mark.parametrize("error", [900, -7200])
async def test_staleness_and_countdowns_go_by_telegrams_clock(stage, error):
    stage.clock.step_wall_clock(error)
    await stage.stop()
    await stage.person("Eva").command("play")
    stage.clock.jump(3600)
    await stage.start()
    assert await stored(stage) is None
    await start(stage, 2, mode="habanero")
    await stage.advance(15)
    ends = re.findall(r'unix="(\d+)"', "".join(str(call.parameters) for call in stage.api.calls))
    assert ends and all(0 < int(end) - stage.world.now() < 1000 for end in ends)


@pytest.mark.parametrize("times", [1, 5])
async def test_a_token_that_has_worked_is_tried_again(stage, times):
    people = await start(stage, 2, mode="habanero")
    stage.api.fail(ApiError(401, "Unauthorized"), lambda call: call.method == "getUpdates", times=times)
    await stage.advance(45)
    assert await move(in_turn(people))


async def test_a_new_username_works_at_once(stage):
    stage.world.me["username"] = "naipes_bot"
    ana = stage.person("Ana")
    await ana.type("/tute@naipes_bot habanero")
    assert board(stage)
    stage.api.calls.clear()
    for _ in range(5):
        await ana.type("/tute@other_bot")
    assert stage.api.calls == []


@pytest.mark.slow
async def test_the_menu_is_put_right_and_a_failing_step_keeps_nothing_else_offline(stage):
    menus = stage.world.menus
    right = dict(menus)
    menus["default", "es"] = menus["all_private_chats", None] = [{"command": "old", "description": "Old"}]
    del menus["default", "fr"]
    stage.api.fail(502, lambda call: call.method == "deleteWebhook")
    stage.api.fail(
        502, lambda c: c.method == "setMyCommands" and c.parameters["language_code"] == "es", times=7
    )
    await stage.restart()
    assert stage.menu_states[-1] == "failing" and menus["default", "fr"] == right["default", "fr"]
    await stage.person("Ana").command("play")
    assert board(stage)
    await stage.advance(1300)
    assert stage.menu_states[-1] == "current" and menus == right


async def test_the_doctor_names_what_would_leave_the_bot_deaf(stage):
    async def findings(**options):
        found = (await identify(TOKEN, api_url=stage.api.url, thorough=True, **options)).findings
        return [f"{mark}: {text}" for mark, text in found if mark != "ok"]

    poll = stage.api.waiting
    assert await findings() == [] and stage.api.waiting is poll
    await stage.stop()
    stage.api.fail(ApiError(409, "terminated by other getUpdates"), lambda call: call.method == "getUpdates")
    (rival,) = await findings(listen=True)
    assert rival.startswith("FAIL: Another program")

    stage.world.me["can_join_groups"], stage.api.methods.webhook = False, True
    stage.world.menus.clear()
    groups, webhook, menu = await findings(listen=True)
    assert "FAIL" in groups and "/setjoingroups" in groups
    assert webhook.startswith("FAIL: A webhook") and "example" not in webhook
    assert menu.startswith("note: The command menu is not up to date")
    assert stage.api.methods.webhook and not stage.world.menus


async def test_a_table_asked_for_in_a_posts_comments_stays_there(stage):
    stage.topic = stage.world.channel_post(stage.chat)
    people = await start(stage, 2, mode="habanero")
    await stage.advance(15)
    await people[0].command("top")
    assert len(stage.public()) == 3 and stage.chat.public() == []
    assert all(cards_on(person.hand()) for person in people)


@pytest.mark.parametrize("forum", [True, False])
async def test_a_plain_reply_is_no_thread(stage, forum):
    stage.chat.forum = forum
    await stage.person("Ana").type("/tute", message_thread_id=3, reply_to_message={"message_id": 3})
    assert board(stage).raw.replies_to is None


@pytest.mark.parametrize(
    "name",
    [
        "evil.com",
        "https://a.io/x",
        "tg://x",
        "/forget",
        "#tag",
        "$USD",
        "+34 600 12 34 56",
        "a@b.es",
        "10.0.0.1",
    ],
)
def test_no_name_becomes_tappable(name):
    link = f"https://t.me/{USERNAME}?start=ABCD-EFGH"
    text = f"{name} wins. {tappable('/tute@a_bot')} {link}"
    assert len(read_html(escape(name)).tappable) == 1
    read = read_html(html(Screen((Span(text),), alt=f"{name} leads"), CAPTION, pictured=True))
    assert read.tappable == ("/tute@a_bot", link) and read.text.startswith(name)


async def test_card_backs_are_uploaded_once_unless_telegram_forgets_them(stage):
    ana, _ = await start(stage, 2, mode="habanero")
    assert [bool(c.uploaded) for c in stage.api.calls if c.method == "sendPhoto" and c.reader] == [
        True,
        False,
    ]
    stage.world.files.clear()
    ana.dismiss()
    await ana.press("My hand", board(stage))
    assert cards_on(ana.hand()) and ana.hand().raw.chat is stage.chat
