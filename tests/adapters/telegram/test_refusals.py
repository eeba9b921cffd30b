"""A refusal costs only what was refused, and only for as long as it lasts."""

import io

import pytest
from PIL import Image
from telegram import Message

from tests.rigs.play import board, cards_on, in_turn, move, play_moves, start
from tests.rigs.telegram.world import ApiError
from tests.rigs.watching import stored

PNG, JPEG = b"\x89PNG", b"\xff\xd8"


def hand_is_in_group(person):
    return bool(cards_on(person.hand())) and person.hand().raw.chat is person.chat


@pytest.mark.slow
async def test_a_refused_picture_is_encoded_anew(stage, sketcher, monkeypatch):
    png = io.BytesIO()
    Image.new("P", (40, 30)).save(png, "PNG")
    monkeypatch.setattr(sketcher, "paint", lambda scene: png.getvalue())
    stage.switches.refused_pictures = (PNG,)
    await stage.person("Ana").command("play", mode="habanero")
    assert board(stage).picture.startswith(JPEG)


@pytest.mark.slow
async def test_a_table_is_played_in_words_where_no_picture_is_taken(stage):
    stage.switches.refused_pictures = (PNG, JPEG)
    ana, bruno = people = [stage.person("Ana"), stage.person("Bruno")]
    await ana.command("play", mode="habanero")
    await bruno.press("Join")
    await ana.press("Start")
    await play_moves(people, 3)
    (table,) = [seen for seen in stage.public() if not seen.mentions]
    assert table.picture is None and table.alt and all(map(hand_is_in_group, people))


async def test_a_hand_whose_picture_is_refused_stays_where_it_is_with_its_cards_in_words(stage):
    people = await start(stage, 2, mode="habanero")
    mover = in_turn(people)
    before = mover.hand()
    stage.api.fail(
        ApiError(400, "IMAGE_PROCESS_FAILED"), lambda call: call.shows and call.reader == int(mover.id)
    )
    await move(mover)
    assert mover.hand().id == before.id and mover.hand().alt not in ("", before.alt)


async def test_a_server_that_lacks_a_tag_gets_plain_words(stage):
    stage.switches.unknown_tag = "blockquote"
    people = await start(stage, 2, mode="habanero")
    await play_moves(people, 2)
    assert "Ana" in board(stage).text and all(map(hand_is_in_group, people))


@pytest.mark.parametrize("state", ["closed", "deleted"])
@pytest.mark.parametrize("command", ["play", "rules", "top"])
async def test_someone_who_asks_in_a_topic_that_refuses_the_bot_is_told_in_general(
    open_stage, state, command
):
    async with open_stage(kind="forum") as stage:
        ana = stage.person("Ana")
        stage.chat.topics[stage.topic] = state
        await ana.command(command)
        (told,) = stage.chat.public()
        assert "can't write in the topic" in told.text and told.mentions == (ana.id,)


async def test_answers_in_a_private_chat_go_to_the_topic_where_they_were_asked(stage):
    ana = stage.person("Ana")
    first, second = (stage.world.topic(ana.own_chat) for _ in range(2))
    await ana.in_private(first).type("/solo")
    assert cards_on(ana.hand()) and ana.hand().raw.topic == first
    await ana.in_private(second).type("/find")
    await ana.in_private(second).type("/rules")
    assert {message.topic for message in list(ana.own_chat.messages.values())[1:]} == {second}

    ana.own_chat.topics[second] = "deleted"
    await ana.in_private(second).type("/hand")
    assert cards_on(ana.hand()) and ana.hand().raw.topic is None


@pytest.mark.parametrize("pressed", [False, True])
async def test_a_request_that_waited_out_a_restart_leaves_the_groups_hands_alone(stage, pressed):
    ana, bruno = await start(stage, 2, mode="habanero")
    table, stage.switches.late_is_not_admin = board(stage), True
    await stage.stop()
    if pressed:
        ana.tap("t1:hand:1", board(stage))
    else:
        await ana.command("rules")
    stage.clock.jump(30)
    await stage.start()
    for person in (ana, bruno):
        person.dismiss()
        await person.press("My hand", table)
        assert hand_is_in_group(person)


async def test_one_refused_edit_does_not_move_the_whole_groups_hands(stage):
    ana, bruno = await start(stage, 2, mode="habanero")
    stage.api.fail(ApiError(400, "SOMETHING_NEW"), lambda call: call.method == "editEphemeralMessageMedia")
    await ana.press("My hand", board(stage))
    await bruno.press("My hand", board(stage))
    assert hand_is_in_group(bruno)


async def test_no_write_access_pauses_the_table(stage):
    people = await start(stage, 2, mode="habanero")
    stage.api.fail(ApiError(400, "have no write access to the chat"), times=99)
    await move(in_turn(people))
    assert (await stored(stage)).paused


async def test_a_restart_forgets_neither_a_failing_group_nor_a_message_to_delete(open_stage):
    async with open_stage(switches={"ephemerals": "ignored"}) as stage:
        await start(stage, 2, mode="habanero")
        await stage.advance(5)
        table = board(stage)
        await stage.person("Eva").type("/tute nonsense")
        assert any("nonsense" in seen.text for seen in stage.public())
        await stage.restart()
        assert board(stage).rows == table.rows
        await stage.advance(60)
        assert not any("nonsense" in seen.text for seen in stage.public())


async def test_hands_show_when_the_library_has_learnt_the_ephemeral_id(stage, monkeypatch):
    parse, ids = Message.de_json, {}

    def de_json(data, bot=None):
        message = parse({name: value for name, value in data.items() if name != "ephemeral_message_id"}, bot)
        ids[id(message)] = data.get("ephemeral_message_id")
        return message

    monkeypatch.setattr(Message, "de_json", de_json)
    monkeypatch.setattr(Message, "ephemeral_message_id", property(lambda self: ids[id(self)]), raising=False)
    people = await start(stage, 2, mode="habanero")
    await people[0].command("rules")
    assert all(map(hand_is_in_group, people)) and people[0].sees()[-1].raw.receiver
