"""A field that is missing, empty or new costs no command, and no event costs the connection."""

import pytest

from tests.rigs.play import board, move

NEEDED = {"id", "application_id", "type", "token", "data", "guild_id", "channel_id", "member", "message"}


def bare(payload):
    cut = {field: value for field, value in payload.items() if field in NEEDED}
    cut["member"] = {"user": {"id": payload["member"]["user"]["id"], "global_name": "Ana"}}
    if "message" in cut:
        cut["message"] = {field: payload["message"][field] for field in ("id", "channel_id", "flags")}
    return cut


def nulls(payload):
    return dict.fromkeys(payload) | bare(payload)


def novel(payload):
    news = {"locale": "tlh", "guild_locale": "is-IS", "context": 9, "entitlements": [{"sku": 1}]}
    return payload | news | {"channel": {"id": payload["channel_id"], "type": 77}}


def bare_thread(payload):
    return payload | {"channel": {"id": payload["channel_id"], "type": 11}}


@pytest.mark.parametrize("oddly", [bare, nulls, novel, bare_thread])
async def test_an_odd_interaction_is_answered_like_any_other(stage, monkeypatch, oddly):
    emit = stage.discord.backend.emit
    monkeypatch.setattr(
        stage.discord.backend,
        "emit",
        lambda event, payload: emit(event, oddly(payload) if event == "INTERACTION_CREATE" else payload),
    )
    ana = stage.person("Ana")
    await ana.play_computer()
    hand = ana.hand()
    await move(ana)
    assert ana.hand().id == hand.id
    assert "trick 2" in ana.hand().alt
    assert "trick 2" in board(stage).alt


async def test_a_server_with_things_that_the_library_cannot_read_is_greeted(stage, monkeypatch):
    emit = stage.discord.backend.emit

    def oddly(event, payload):
        if event == "GUILD_CREATE":
            payload |= {"stickers": [{"id": "5"}], "guild_scheduled_events": [{}], "emojis": None}
            payload["channels"] = [*payload["channels"], {"id": "6", "type": 2}, {"id": "7", "type": 77}]
            del payload["roles"][0]["name"]
        emit(event, payload)

    monkeypatch.setattr(stage.discord.backend, "emit", oddly)
    assert "/tute play" in stage.public(await stage.new_server())[0].text


async def test_an_event_that_cannot_be_read_costs_nothing_else(rig, caplog):
    rig.serve()
    await rig.discord.ready()
    for event in (
        "MESSAGE_CREATE",
        "MESSAGE_UPDATE",
        "CHANNEL_UPDATE",
        "INTERACTION_CREATE",
        "NEW_NEXT_YEAR",
    ):
        rig.discord.gateway.emit(event, {"guild_id": rig.discord.channel.guild})
    ana = rig.discord.person("Ana")
    await ana.play_computer()
    await rig.until(ana.hand)
    assert (rig.discord.gateway.logins, rig.discord.gateway.resumes) == (1, 0)
    assert "Could not read Discord's INTERACTION_CREATE (KeyError: no 'id')" in caplog.text
