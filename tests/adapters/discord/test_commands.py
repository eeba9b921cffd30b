import asyncio
import dataclasses
import logging

import discord
import pytest

from adapters.discord import answers
from adapters.discord.registration import CHECK_EVERY
from bot.club import COMMANDS
from tests.rigs.play import board, start


def syncs(stage):
    return sum(
        request.method == "POST" and request.path.endswith("/commands") for request in stage.discord.requests
    )


def declared(stage):
    (root,) = stage.discord.backend.commands[None].values()
    return {command["name"]: command for command in root["options"]}


async def test_commands_are_sent_again_only_when_they_change(stage, monkeypatch):
    await stage.restart()
    assert syncs(stage) == 1
    monkeypatch.setitem(COMMANDS, "hand", dataclasses.replace(COMMANDS["hand"], help="My cards"))
    await stage.restart()
    assert syncs(stage) == 2
    assert declared(stage)["hand"]["description"] == "My cards"


@pytest.mark.parametrize("noticed", ["at the next start", "within the hour"])
async def test_commands_that_vanished_are_put_back(stage, noticed):
    stage.discord.backend.commands[None].clear()
    await (stage.restart() if noticed == "at the next start" else stage.advance(CHECK_EVERY))
    assert list(declared(stage)) == list(COMMANDS)
    await stage.advance(3 * CHECK_EVERY)
    assert syncs(stage) == 2


async def test_with_the_days_changes_spent_the_bot_runs_and_tries_again_by_itself(stage, monkeypatch):
    monkeypatch.setitem(COMMANDS, "hand", dataclasses.replace(COMMANDS["hand"], help="My cards"))
    stage.fail("PUT", "*/commands", 400, 30034, times=3)  # how every write reaches simcord
    await stage.restart()
    await stage.person("Ana").command("play")
    assert board(stage).button("Join")
    assert stage.commands_states[-1] == "failing"
    await stage.advance(5 + 10 + 20)
    assert declared(stage)["hand"]["description"] == "My cards"
    assert stage.commands_states[-1] == "current"


async def test_names_help_and_choices_are_localised(stage):
    commands = declared(stage)
    assert list(commands) == list(COMMANDS)
    assert commands["play"]["name_localizations"] == {"es-ES": "jugar", "es-419": "jugar", "fr": "jouer"}
    for command in commands.values():
        for node in (command, *command["options"]):
            assert node["description"] not in node["description_localizations"].values()
    options = {option["name"]: option for option in commands["play"]["options"]}
    assert [options[name]["type"] for name in ("mode", "players", "hands", "tute")] == [3, 4, 4, 5]
    classic = next(choice for choice in options["mode"]["choices"] if choice["value"] == "classic")
    assert "parejas" in classic["name_localizations"]["es-419"].lower()


async def test_the_log_gives_the_invite_link(stage, caplog):
    caplog.set_level(logging.INFO)
    await stage.restart()
    assert f"client_id={stage.discord.backend.application_id}&scope=bot+applications.commands" in caplog.text
    assert discord.Permissions(int(caplog.text.split("permissions=")[1].split()[0])).create_public_threads


async def test_a_hand_is_in_its_players_language_and_the_table_in_the_servers(stage):
    ana, bruno = stage.person("Ana", language="es-419"), stage.person("Bruno", language="fr")
    await start(stage, [ana, bruno], mode="habanero")
    assert "toca" in ana.hand().text and "Pintan" in ana.hand().alt
    assert "À " in bruno.hand().text and "Atout" in bruno.hand().alt
    assert "to play" in board(stage).text and "Trumps" in board(stage).alt


async def test_a_public_page_is_public_and_its_refusal_is_not(stage):
    ana = stage.person("Ana")
    assert "must be one of" in await ana.command("top", by="height")
    assert not stage.ever_public()
    await ana.command("profile")
    (page,) = stage.public()
    assert page.picture
    assert "Ana" in page.text


async def test_a_slow_public_command_is_acknowledged_in_time_and_in_private(stage, monkeypatch):
    command = stage.club.command

    asked_for = asyncio.Event()

    async def slow(*asked):
        asked_for.set()
        await stage.clock.sleep(10)
        return await command(*asked)

    monkeypatch.setattr(stage.club, "command", slow)
    ana = stage.person("Ana")
    typing = asyncio.create_task(ana.command("profile"))
    await asked_for.wait()
    await stage.clock.advance(answers.PUBLIC_WAIT, lambda: asyncio.sleep(0.01))
    assert [message.private for message in ana.sees()] == [True]
    await stage.clock.advance(10, lambda: asyncio.sleep(0))
    await typing
    assert ana.sees()[0].picture
    assert not stage.ever_public()


async def test_a_private_page_turns_in_place(stage):
    ana = stage.person("Ana")
    await ana.command("rules", mode="habanero")
    (first,) = ana.sees()
    await ana.press(next(button.label for button in reversed(first.rows[0]) if button.enabled), first)
    (second,) = ana.sees()
    assert (second.id, second.private) == (first.id, True)
    assert second.text != first.text


async def test_only_a_moderator_gets_the_settings(stage):
    ana, mod = stage.person("Ana"), stage.person("Mod", moderator=True)
    assert "moderator" in await ana.command("settings")
    assert await mod.command("settings") == ""
    assert mod.sees()[-1].buttons


async def test_a_new_server_is_greeted_once_in_its_language(stage):
    channel = await stage.new_server("es")
    await stage.restart()
    (greeting,) = stage.public(channel)
    assert "/tute jugar" in greeting.text
    assert not stage.public()


async def test_a_server_that_added_the_bot_while_it_was_off_is_greeted(stage):
    await stage.stop()
    channel = await stage.new_server()
    await stage.start()
    assert "/tute play" in stage.public(channel)[0].text
