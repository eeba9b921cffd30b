"""Every command and press is answered, where it was made."""

from unittest.mock import patch

import pytest

from bot.ui.reply import Toast
from tests.rigs.play import board, cards_on, in_turn, move, play_moves, playable, seat, start
from tests.rigs.telegram import USERNAME
from tests.rigs.telegram.world import ApiError
from tests.rigs.watching import stored


def ephemeral_sends(stage):
    return [call for call in stage.api.calls if "ephemeral_message_parameters" in call.parameters]


@pytest.mark.slow
@pytest.mark.parametrize("restarted", [False, True])
async def test_a_press_that_names_no_topic_is_answered_in_its_tables(open_stage, restarted):
    async with open_stage(kind="forum") as stage:
        ana, _ = await start(stage, 2, mode="habanero")
        if restarted:
            await stage.restart()
        ana.dismiss()
        ana.tap("t1:hand:1", board(stage), inaccessible=True)
        await stage.settle()
        assert cards_on(ana.hand()) and ana.hand().raw.topic == stage.topic


async def test_a_slow_refusal_leaves_the_press_its_link_and_is_remembered(open_stage):
    async with open_stage(harsh=True) as stage:
        ana, bruno = await start(stage, 2, mode="habanero")
        stage.switches.invitations_count = False
        stage.world.harshness.delays = lambda call: (0.9, 0)
        stage.api.calls.clear()
        for person in (ana, bruno):
            await person.press("My hand", board(stage))
            assert person.answer["url"].endswith("start=hand_1") and person.hand().raw.chat is person.own_chat
        assert len(ephemeral_sends(stage)) == 1


async def test_one_persons_refusal_does_not_move_the_others_hands(stage):
    ana, bruno = await start(stage, 2, mode="habanero")
    stage.api.fail(ApiError(400, "USER_NOT_PARTICIPANT"))
    for person in (ana, bruno, ana):
        await person.press("My hand", board(stage))
    assert (ana.hand().raw.chat, bruno.hand().raw.chat) == (ana.own_chat, stage.chat)


async def test_a_send_that_hangs_still_leaves_time_for_the_link(open_stage):
    async with open_stage(harsh=True) as stage:
        ana, _ = await start(stage, 2, mode="habanero")
        stage.world.harshness.delays = lambda call: (14 if call.shows else 0.1, 0)
        press = ana.tap("t1:hand:1", board(stage))
        await stage.tick(10)
        assert press.answer["url"].endswith("start=hand_1")


async def test_a_page_that_cannot_be_posted_is_explained_in_private(stage):
    ana = stage.person("Ana")
    await ana.in_private().type("/start")
    await stage.bar(True)
    assert "I may not write there" in await ana.command("top")


async def test_commands_as_people_type_them(stage):
    ana = stage.person("Ana", language="es")
    await ana.type("/ayuda")
    assert ana.sees()[-1].button("Jugar") and ana.sees()[-1].private
    await ana.type(f"/xyzzy@{USERNAME}")
    assert ana.sees()[-1].raw.read.tappable == (f"/ayuda@{USERNAME}",)
    await ana.type("/reglas")
    assert ana.sees()[-1].button("▶") and ana.sees()[-1].private
    assert await ana.type("/reglsa") == "", "it may be another bot's"
    assert await ana.in_private().type("/reglsa") == "No conozco /reglsa. ¿Querías decir /reglas?"
    assert ana.sees()[-1].raw.read.tappable == ("/reglas",)
    for number, (typed, mode, hands) in enumerate(
        [("/tute mano a mano", "habanero", 1), ("/tute a 2 manos", "classic", 2), ("/Cabrón 3", "cabron", 3)],
        1,
    ):
        await ana.type(typed)
        options = (await stored(stage, number)).options
        assert (options.mode, options.hands) == (mode, hands)
        await ana.type("/salir")


@pytest.mark.slow
@pytest.mark.parametrize("admin", [False, True])
async def test_table_and_hands_come_back_from_under_talk_that_the_bot_cannot_hear(stage, admin):
    people = await start(stage, 2, mode="habanero")
    await stage.advance(5)
    await stage.chatter(15, heard=False)
    stage.chat.bot = "administrator" if admin else "member"
    buried = next(stage.world.numbers)
    for _ in range(6):  # so quickly that nobody is nudged
        await stage.advance(10)
        await move(in_turn(people))
    assert board(stage).raw.order > buried
    if not admin:
        await play_moves(people, 3)
    assert all(person.hand().raw.order > board(stage).raw.order for person in people)
    assert len(stage.public()) == 1


@pytest.mark.slow
async def test_a_quiet_group_is_seldom_looked_at(stage):
    people = await start(stage, 2, mode="habanero")
    first = board(stage).id, [person.hand().id for person in people]
    for _ in range(24):
        await stage.advance(10)
        await move(in_turn(people))
    assert [seen.text for seen in stage.ever_public()].count("🃏") == 1
    assert (board(stage).id, [person.hand().id for person in people]) == first


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["forum", "group"])
async def test_where_ids_cannot_tell_an_old_table_follows_its_nudge(open_stage, kind):
    async with open_stage(kind=kind) as stage:
        people = await start(stage, 2, mode="habanero")
        first = board(stage).id
        await stage.chatter(15, heard=False)
        for _ in range(6):
            await stage.advance(60)
            await move(in_turn(people))
        assert board(stage).id != first


@pytest.mark.slow
async def test_a_table_that_outruns_its_group_is_offered_private_chats_once(open_stage):
    async with open_stage(rate_limits=True) as stage:
        people = await seat(stage, 2, mode="habanero")
        await stage.advance(5)
        await people[0].press("Start", board(stage))
        for _ in range(70):
            await stage.advance(1)
            if mover := in_turn(people):
                await move(mover)
        (offer,) = [seen for seen in stage.ever_public() if "faster than Telegram" in seen.text]
        await people[0].press("private chat", offer)
        await stage.advance(3)
        assert cards_on(people[0].hand()) and people[0].hand().raw.chat is people[0].own_chat


async def test_the_hosts_hand_comes_below_the_table(open_stage):
    async with open_stage(harsh=True) as stage:
        for command in ("play", "solo"):
            host = stage.person("Ana")
            await host.command(command)
            assert host.hand().raw.order > board(stage).raw.order


@pytest.mark.parametrize("command", ["play", "solo"])
async def test_a_table_that_cannot_be_posted_leaves_no_seat_and_says_why(open_stage, command):
    async with open_stage(kind="forum") as stage:
        ana = stage.person("Ana")
        await ana.in_private().type("/start")
        stage.chat.topics[stage.topic] = "closed"
        assert "the table was not opened" in await ana.command(command)
        assert (await stored(stage)).ending and ana.hand() is None
        await ana.at(stage.chat).command(command)
        assert (await stored(stage, 2)).ending is None


@pytest.mark.parametrize("ephemeral", [True, False])
async def test_a_moderator_ends_a_table_from_another_topic(open_stage, ephemeral):
    async with open_stage(kind="forum", ephemeral=ephemeral) as stage:
        await stage.person("Bea").command("play")
        owner = stage.api.person("Olga", stage.chat, topic=stage.world.topic(stage.chat), moderator=True)
        await owner.in_private().type("/start")
        await owner.command("end")
        page = owner.sees()[-1]
        assert page.raw.chat is stage.chat
        await owner.press(page.buttons[0].label, page)
        assert (await stored(stage)).ending and "closed" in owner.sees()[-1].text


async def test_leave_in_the_private_chat_asks_which_table(stage):
    ana = stage.person("Ana")
    for there in (ana, ana.at(stage.world.group())):
        await there.command("solo")
    ana = ana.in_private()
    await ana.type("/leave")
    assert [(await stored(stage, n)).ending for n in (1, 2)] == [None, None]
    page = ana.sees()[-1]
    await ana.press(next(button.label for button in page.buttons if "2" in button.label), page)
    assert [bool((await stored(stage, n)).ending) for n in (1, 2)] == [False, True]


@pytest.mark.slow
async def test_a_profile_is_asked_for_by_username_mention_or_reply(stage):
    ana, bruno = stage.person("Ana"), stage.person("Bruno")
    bruno.user["username"] = "El_Bruno"
    await start(stage, [ana, bruno], mode="habanero")
    await stage.restart()
    for text, more in [
        ("/profile @el_bruno", {}),
        ("/perfil Bruno", {"entities": [{"type": "text_mention", "user": bruno.user}]}),
        ("/profile", {"reply_to_message": {"message_id": 1, "from": bruno.user}}),
    ]:
        with patch.object(stage.club, "command", wraps=stage.club.command) as command:
            await ana.type(text, **more)
        assert command.call_args.args[1:] == ("profile", {"player": bruno.id})
    await bruno.command("leave")
    await bruno.command("forget")
    await bruno.press("Erase")
    assert "I know no player called @el_bruno" in await ana.type("/profile @el_bruno")


async def test_a_code_reaches_the_club_typed_or_in_a_link(stage, monkeypatch):
    ana, heard = stage.person("Ana").in_private(), []

    async def hear(caller, *request):
        heard.append(request[:2])
        return Toast()

    monkeypatch.setattr(stage.club, "command", hear)
    monkeypatch.setattr(stage.club, "press", hear)
    await ana.type("/join abcd efgh")
    await ana.open_link("?start=ABCD-EFGH")
    await ana.open_link(stage.club.links["telegram"]("t1:code:ABCDEFGH"))
    assert heard == [
        ("join", {"code": "abcd efgh"}),
        ("join", {"code": "ABCD-EFGH"}),
        ("t1:code:ABCDEFGH", None),
    ]


async def test_a_card_at_a_paused_table_is_told_so_however_slow_the_chat(open_stage):
    async with open_stage(harsh=True) as stage:
        mover = in_turn(await start(stage, 2, mode="habanero"))
        hand = mover.hand()
        await stage.bar(True)
        stage.world.harshness.delays = lambda call: (0.9, 0)
        assert "paused" in await mover.press(playable(hand)[0].label, hand)
