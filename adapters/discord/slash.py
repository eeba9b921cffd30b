"""`/tute …`: the bot's commands as Discord declares them, and as it sends them back."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import discord

from adapters.discord.words import ABOUT
from bot.club import COMMANDS
from bot.language.words import Languages, Words
from bot.model.options import Value
from bot.routing.commands import Free, Option

ROOT = "tute"
_LOCALES = {"es-ES": "es", "es-419": "es", "fr": "fr"}
_Type = discord.AppCommandOptionType


def declaration(languages: Languages) -> dict[str, Any]:
    """The `/tute` command with all its subcommands and translations, as Discord's API takes it."""

    def translated(
        field: str, message: str, shape: Callable[[str], str] = lambda s: s[:100]
    ) -> dict[str, Any]:
        local = {locale: shape(languages[language](message)) for locale, language in _LOCALES.items()}
        return {field: shape(message), f"{field}_localizations": local}

    def named(name: str, about: str, kind: int) -> dict[str, Any]:
        return {"type": kind} | translated("name", name, _name) | translated("description", about)

    def option(declared: Option) -> dict[str, Any]:
        if declared.free:
            free = _Type.user if declared.free is Free.PERSON else _Type.string
            return named(declared.name, declared.help, free.value)
        if not declared.choices:
            return named(declared.name, declared.help, _Type.boolean.value)
        kind = _Type.integer if isinstance(declared.choices[0][0], int) else _Type.string
        choices = [{"value": value} | translated("name", label, _label) for value, label in declared.choices]
        return named(declared.name, declared.help, kind.value) | {"choices": choices}

    commands = [
        named(command.name, command.help, _Type.subcommand.value)
        | {"options": [option(declared) for declared in command.options]}
        for command in COMMANDS.values()
    ]
    # In servers where the bot is a member, and in its direct messages: elsewhere it could not post a table.
    where = {"contexts": [0, 1], "integration_types": [0]}
    return {"type": 1, "name": ROOT, "options": commands} | translated("description", ABOUT) | where


def typed(w: Words) -> dict[str, str]:
    """Each command as a speaker of this language types it."""
    return {name: f"/{ROOT} {_name(w(name))}" for name in COMMANDS}


def read_command(data: Mapping[str, Any]) -> tuple[str, dict[str, Value]]:
    """Return an interaction's subcommand and options. Their names are English, whatever was typed."""
    if data.get("name") != ROOT or not data.get("options"):
        return str(data.get("name")), {}
    command = data["options"][0]
    return command["name"], {o["name"]: o["value"] for o in command.get("options", ()) if "value" in o}


def _name(words: str) -> str:
    return re.sub(r"[^\w-]+", "-", words.lower())[:32]


def _label(words: str) -> str:
    return (words[:1].upper() + words[1:])[:100]
