"""A person's own chat with the bot, where a hand is an ordinary message."""

import re

import pytest

from bot.model.people import PersonId, Place
from tests.rigs.discord.reading import EPHEMERAL
from tests.rigs.play import board, cards_on, in_turn, move, playable


def newest(person, words):
    return next(seen for seen in reversed(person.sees()) if words in seen.text)


async def invited(stage):
    """Ana invites from her direct messages, and Bea joins from a channel. It is Bea's turn."""
    ana, bea = stage.person("Ana").in_private(), stage.person("Bea")
    await ana.command("play", mode="habanero", invite=True, pace="slow")
    await ana.press("Invite", ana.hand())
    await bea.command("join", code=re.search(r"\w{4}-\w{4}", newest(ana, "Forward this").text)[0])
    await ana.press("Start", ana.hand())
    while in_turn([ana, bea]) is ana:
        await move(ana)
    return ana, bea


async def test_solo_is_one_ordinary_message(stage):
    ana = stage.person("Ana").in_private()
    await ana.command("solo")
    await move(ana)
    (hand,) = ana.sees()
    assert "trick 2" in hand.alt
    assert not hand.raw["flags"] & EPHEMERAL
    assert not stage.ever_public()


@pytest.mark.parametrize("mishap", ["an hour", "a restart", "too old to edit"])
async def test_a_hand_follows_the_table_without_a_token(stage, mishap):
    ana, bea = await invited(stage)
    before = ana.hand()
    await (stage.restart() if mishap == "a restart" else stage.advance(3600))
    if mishap == "too old to edit":
        stage.fail("PATCH", f"/channels/{ana.channel}/messages/*", 429, 30046)
    while in_turn([ana, bea]) is bea:
        await move(bea)
    assert playable(ana.hand())
    assert [seen for seen in ana.sees() if cards_on(seen)] == [ana.hand()]
    assert (ana.hand().id == before.id) == (mishap != "too old to edit")
    waiting = board(stage)
    await move(ana)
    assert board(stage) != waiting


async def test_asking_for_the_hand_moves_it_below_the_pages(stage):
    ana = stage.person("Ana").in_private()
    await ana.command("solo")
    for page in ("rules", "top", "profile", "me"):
        before = len(ana.sees())
        await ana.command(page)
        assert len(ana.sees()) == before + 1
        assert ana.sees()[-1].buttons or ana.sees()[-1].picture
    await ana.command("hand")
    assert [seen for seen in ana.sees() if cards_on(seen)] == ana.sees()[-1:]


async def test_a_call_is_not_taken_for_the_hand(stage):
    ana, bea = stage.person("Ana").in_private(), stage.person("Bea")
    await ana.command("play", mode="habanero", invite=True)
    await ana.press("Invite", lobby := ana.hand())
    await bea.command("join", code=newest(ana, "Forward this").text)
    await ana.press("Start", newest(ana, "is full"))
    assert [seen.id for seen in ana.sees() if cards_on(seen)] == [lobby.id]


async def test_among_other_people_a_hand_stays_ephemeral(stage, monkeypatch):
    """The commands are not registered for such chats, but nothing rests on that."""
    emit, ana = stage.discord.backend.emit, stage.person("Ana").in_private()
    monkeypatch.setattr(
        stage.discord.backend, "emit", lambda event, payload: emit(event, {**payload, "context": 2})
    )
    await ana.command("solo")
    assert ana.hand().raw["flags"] & EPHEMERAL


async def test_a_persons_private_place_is_where_their_direct_messages_come_from(stage):
    ana = stage.person("Ana").in_private()
    place = await stage.client.surface.private_place(PersonId("discord", ana.id))
    assert place == Place("discord", str(ana.channel), str(ana.channel), private=True)


async def test_the_real_client_edits_a_hand_by_its_channel_after_a_restart(rig):
    rig.serve()
    await rig.discord.ready()
    ana = rig.discord.person("Ana").in_private()
    await ana.command("solo")
    await rig.until(lambda: playable(ana.hand()))
    await rig.stop()
    requests = []
    rig.discord.on_request.append(requests.append)
    rig.serve()
    await rig.until(lambda: any(r.path.startswith(f"/channels/{ana.channel.id}/") for r in requests))
    await move(ana)
    await rig.until(lambda: "trick 2" in ana.hand().alt)
    assert len(ana.sees()) == 1
