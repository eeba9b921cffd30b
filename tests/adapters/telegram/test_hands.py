"""How a hand reaches its player, whatever Telegram's ephemeral messages turn out to do."""

from unittest.mock import AsyncMock

import pytest

from bot.runtime.thinking import Thinker
from tests.rigs.play import board, cards_on, in_turn, move, play_moves, play_out, playable, seat, start
from tests.rigs.telegram import USERNAME
from tests.rigs.watching import LeakWatch, stored, who

NOT_SHOWING = "Hand not showing?"


def in_private_chat(person):
    return bool(cards_on(person.hand())) and person.hand().raw.chat is person.own_chat


def in_group(person):
    return bool(cards_on(person.hand())) and person.hand().raw.chat is person.chat


def nothing_leaked(stage, sketcher):
    views = [sketcher.view_in(seen) for seen in stage.ever_public()]
    return not any(cards_on(seen) for seen in stage.ever_public()) and not any(v and v.cards for v in views)


async def test_a_hand_is_only_ever_edited_in(stage):
    people = await start(stage, 2, mode="habanero")
    await people[0].press("My hand", board(stage))
    await people[1].press(NOT_SHOWING, board(stage))
    assert in_group(people[0]) and in_private_chat(people[1])
    with_cards = [call for call in stage.api.calls if "t1:play:" in str(call.parameters)]
    assert {call.method for call in with_cards} == {"editEphemeralMessageMedia", "editMessageMedia"}
    assert all(call.reader for call in with_cards)
    assert len([seen for seen in people[0].sees() if seen.private]) == 1, "the old hand is removed"


@pytest.mark.parametrize(
    ("kind", "switches", "works"),
    [
        ("supergroup", {"ephemerals": "ignored"}, False),
        ("supergroup", {"ephemerals": "refused"}, False),
        ("supergroup", {"ephemeral_edit_seconds": 0}, False),
        ("group", {"ephemerals_in_basic_groups": False}, False),
        ("group", {}, True),
        ("supergroup", {"answer_spoils_press": True, "ephemeral_commands": False}, True),
    ],
)
async def test_play_goes_on_in_secret_whatever_the_server_does(open_stage, sketcher, kind, switches, works):
    async with open_stage(kind=kind, switches=switches) as stage:
        people = await start(stage, 2, mode="habanero")
        await play_moves(people, 3)
        await LeakWatch(stage, people)()
        assert all(map(in_group if works else in_private_chat, people))
        assert nothing_leaked(stage, sketcher)
        assert [seen for seen in stage.public() if seen.picture] == [board(stage)], "no card backs remain"


@pytest.mark.slow
async def test_switched_off_nothing_ephemeral_is_sent_and_the_chat_is_remembered(open_stage):
    async with open_stage(ephemeral=False) as stage:
        people = await start(stage, 2, mode="habanero")
        assert all(map(in_private_chat, people))
        await people[0].command("leave")
        await stage.restart()
        for person in people:
            person.follows_links = False
        await seat(stage, people, mode="habanero")
        await people[0].press("Start", board(stage))
        assert all(map(in_private_chat, people))
        assert "ephemeral" not in str([(call.method, call.parameters) for call in stage.api.calls]).lower()


@pytest.mark.slow
async def test_a_hand_that_does_not_show_is_one_tap_from_the_private_chat_and_can_come_back(open_stage):
    async with open_stage(switches={"ephemerals": "lost"}) as stage:
        ana, _ = await start(stage, 2, mode="habanero")
        assert ana.hand() is None
        await ana.press(NOT_SHOWING, board(stage))
        assert in_private_chat(ana)

        stage.switches.ephemerals = "work"
        await stage.restart()
        await ana.press("My hand", board(stage))
        assert in_private_chat(ana), "the preference is kept"
        assert ana.answer["url"].startswith(f"https://t.me/{USERNAME}?start=")

        assert any("/help, More, “Hands in the group”" in seen.text for seen in ana.sees())
        await ana.in_private().type("/help")
        await ana.press("More", ana.sees()[-1])
        assert "in the group again" in await ana.press("Hands in the group")
        await ana.press("My hand", board(stage))
        assert in_group(ana)


@pytest.mark.slow
async def test_a_forwarded_link_gives_nobody_a_seat_or_a_hand(stage):
    ana, bruno = await seat(stage, 2, mode="classic")
    eve = stage.person("Eve")
    for payload in ("join_1", "start_1", "again_1", "hand_1", "dm_1_group", "dm_99999999999999999999", "%"):
        await eve.open_link(f"?start={payload}")
    assert (await stored(stage)).attending == (who(stage, ana), who(stage, bruno))

    await ana.press("Start", board(stage))
    await ana.press(NOT_SHOWING, board(stage))
    link = ana.answer["url"]
    assert "no seat" in await eve.open_link(link)
    await eve.open_link("?start=review_1_1")
    await eve.open_link("?start=export_1")
    assert not any(cards_on(seen) or seen.document for seen in eve.sees())
    await bruno.open_link(link)
    await LeakWatch(stage, [ana, bruno])()


async def test_the_last_resort_is_an_alert(open_stage):
    async with open_stage(ephemeral=False) as stage:
        people = [stage.person(name, language="fr") for name in ("Ana", "Bruno")]
        ana = people[0]
        ana.follows_links = False
        await ana.command("solo", mode="cabron", players=3)
        assert await ana.press("Ma main", board(stage)) == ""
        alert = await ana.press("Ma main", board(stage))
        assert ana.answer["show_alert"]
        table = await stored(stage)
        held = table.match.hand.held[table.seat_of(who(stage, ana))]
        told = [word for line in alert.partition("Atout")[0].splitlines() for word in line.split()[1:]]
        assert sorted(map(int, told)) == sorted(card.rank for card in held)
        assert alert.endswith("« Ouvrir le chat privé ».")


async def test_a_hand_that_takes_no_more_edits_moves_to_a_known_private_chat(open_stage):
    async with open_stage(switches={"ephemeral_edit_seconds": 10}) as stage:
        people = await start(stage, 2, mode="habanero")
        mover = in_turn(people)
        (other,) = set(people) - {mover}
        await mover.in_private().type("/start")
        await stage.advance(11)
        await move(mover)
        assert in_private_chat(mover)
        assert other.id in stage.public()[-1].mentions, "with no private chat, the player is called"
        await other.press("My hand")
        assert in_group(other) and in_turn(people) is other


@pytest.mark.parametrize("told", [True, False])
async def test_blocking_the_bot_brings_the_hand_back_to_the_group(stage, told):
    people = await start(stage, 2, mode="habanero")
    ana = people[0]
    await ana.press(NOT_SHOWING, board(stage))
    if told:
        ana.block()
    else:
        ana.own_chat.bot = "kicked"
    await ana.press("My hand", board(stage))
    assert in_group(ana)
    assert await stage.club.db.read("SELECT * FROM private_chats") == []


@pytest.mark.slow
async def test_private_screens_are_redrawn_after_a_restart(stage):
    people = await start(stage, 2, mode="habanero")
    await people[1].press(NOT_SHOWING, board(stage))
    stage.api.fail(502, times=99)
    await move(in_turn(people))
    await stage.stop()
    stage.api.heal()
    await stage.start()
    await LeakWatch(stage, people)()
    assert in_group(people[0]) and in_private_chat(people[1])


async def test_a_reused_ephemeral_id_is_not_taken_for_the_old_message(open_stage):
    async with open_stage(switches={"ephemeral_ids_reused": True}) as stage:
        ana, _ = await start(stage, 2, mode="habanero")
        old = ana.hand().id
        await stage.advance(5)
        ana.dismiss()
        await ana.press("My hand", board(stage))
        assert ana.hand().id == old and in_group(ana)


async def test_a_double_tap_on_my_hand_leaves_one_hand_in_the_group(stage):
    ana, bruno = await start(stage, 2, mode="habanero")
    for _ in range(4):
        ana.tap("t1:hand:1", board(stage))
    await stage.settle()
    await bruno.press("My hand", board(stage))
    assert in_group(ana) and in_group(bruno)
    assert len([seen for seen in ana.sees() if seen.private]) == 1


@pytest.mark.slow
async def test_a_solo_game_in_the_private_chat_and_hand_posts_anew(stage):
    ana = stage.person("Ana").in_private()
    await ana.type("/solo")
    first = ana.hand()
    await ana.type("/hand")
    assert [seen.id for seen in ana.sees() if cards_on(seen)] == [ana.hand().id] != [first.id]
    for _ in range(200):
        if ana.hand().button("Rematch"):
            break
        await (move(ana) if in_turn([ana]) else stage.advance(1))
    await ana.press("Rematch", ana.hand())
    assert len(cards_on(ana.hand())) == 8
    assert stage.public() == []


async def test_an_old_clients_hand_command_gets_a_button(open_stage):
    async with open_stage(switches={"ephemeral_commands": False}) as stage:
        ana, _ = await start(stage, 2, mode="habanero")
        ana.dismiss()
        await ana.command("hand")
        assert stage.public()[-1].text == "Tap to see your cards."
        await ana.press("My hand", stage.public()[-1])
        assert in_group(ana)


@pytest.mark.slow
@pytest.mark.parametrize("ephemerals", ["work", "ignored"])
async def test_review_and_export_reach_only_who_asked(open_stage, ephemerals, monkeypatch):
    monkeypatch.setattr(Thinker, "costliest", AsyncMock(return_value=()))  # the search takes seconds
    async with open_stage() as stage:
        ana = stage.person("Ana")
        await ana.command("solo", mode="classic", level="easy")
        await play_out(stage, [ana])
        before = len(stage.ever_public())
        stage.switches.ephemerals = ephemerals
        await ana.press("Review", board(stage))
        assert ana.sees()[-1].button("▶") and ana.sees()[-1].private
        await ana.press("Export")
        assert b'"actions"' in ana.sees()[-1].document and ana.sees()[-1].private
        assert {seen.text for seen in stage.ever_public()[before:]} <= {"One moment…"}


def slowly(stage, monkeypatch, seconds):
    press = stage.club.press

    async def slow_press(*arguments):
        monkeypatch.setattr(stage.club, "press", press)
        await stage.clock.sleep(seconds)
        return await press(*arguments)

    monkeypatch.setattr(stage.club, "press", slow_press)


@pytest.mark.parametrize("ephemerals", ["work", "ignored"])
async def test_a_slow_press_is_answered_within_a_second_and_its_notice_stays_private(
    stage, monkeypatch, ephemerals
):
    people = await start(stage, 2, mode="habanero")
    (waiting,) = set(people) - {in_turn(people)}
    stage.switches.ephemerals = ephemerals
    slowly(stage, monkeypatch, 5)
    press = waiting.tap(cards_on(waiting.hand())[0].id, waiting.hand())
    await stage.advance(0.9)
    assert press.answer["text"] == "One moment…"
    await stage.advance(5)
    assert ("not your turn" in waiting.sees()[-1].text) == (ephemerals == "work")
    assert not [seen for seen in stage.ever_public() if "not your turn" in seen.text]


async def test_a_page_too_slow_for_an_ephemeral_message_is_one_more_tap_away(stage, monkeypatch):
    (ana,) = await seat(stage, 1)
    slowly(stage, monkeypatch, 20)
    await ana.press("Options", board(stage))
    await stage.advance(20)
    await ana.press("Go on")
    assert ana.sees()[-1].private and ana.sees()[-1].button("Pace")


async def test_forget_erases_the_private_chat(stage):
    ana = stage.person("Ana").in_private()
    await ana.type("/forget")
    assert len(await stage.club.db.read("SELECT * FROM private_chats")) == 1
    await ana.press("Erase")
    assert "Erased" in ana.sees()[-1].text
    assert await stage.club.db.read("SELECT * FROM private_chats") == []


@pytest.mark.parametrize("ephemeral", [True, False])
async def test_a_card_tapped_as_its_hand_is_replaced_does_not_lose_the_new_hand(open_stage, ephemeral):
    async with open_stage(ephemeral=ephemeral) as stage:
        player = in_turn(await start(stage, 2, mode="habanero"))
        old = player.hand()
        await player.press("My hand", board(stage))
        new, card = player.hand(), playable(old)[0]
        assert new.id != old.id
        await player.forge(card.id, old)  # it was on its way when the old hand was removed
        assert player.hand().id == new.id
        assert card.label not in [button.label for button in cards_on(player.hand())]
