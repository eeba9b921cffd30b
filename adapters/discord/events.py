"""Cuts gateway events down to what the bot uses, before the library reads them.

The library insists on many fields, and one event that it can't read ends the connection.
"""

import logging
from collections.abc import Callable
from typing import Any

import discord

log = logging.getLogger(__name__)

Payload = dict[str, Any]
Parser = Callable[[Any], None]

_TEXT, _DIRECT = 0, 1
_WITH_THE_BOT = 1  # of an interaction's contexts
_THREADS = (10, 11, 12)
_EVERYTHING = str(discord.Permissions.all().value)
_SOME_TIME = "2015-01-01T00:00:00+00:00"


def guard(parsers: dict[str, Parser]) -> None:
    """Wrap each of the library's event parsers, so that none raises or reads a field that is not needed."""
    for event, parse in parsers.items():
        parsers[event] = _guarded(event, parse)
    parsers["MESSAGE_UPDATE"] = lambda payload: None  # nearly all are echoes of the bot's own edits


def _guarded(event: str, parse: Parser) -> Parser:
    def tolerant(payload: Payload) -> None:
        try:
            parse(_SHAPES[event](payload) if event in _SHAPES else payload)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            if event == "READY":  # without it the connection is of no use
                raise
            level = logging.WARNING if event in _SHAPES else logging.DEBUG
            lacking = f": no {error}" if isinstance(error, KeyError) else ""
            log.log(level, "Could not read Discord's %s (%s%s).", event, type(error).__name__, lacking)

    return tolerant


def _only(payload: Payload, *fields: str) -> Payload:
    return {field: payload[field] for field in fields if payload.get(field) is not None}


def _user(user: Payload) -> Payload:
    spare = {"username": "", "discriminator": "0", "avatar": None}
    return spare | _only(user, "id", "username", "global_name", "bot")


def _member(member: Payload) -> Payload:
    used = _only(
        member, "guild_id", "nick", "roles", "permissions", "joined_at", "communication_disabled_until"
    )
    return {"roles": [], "flags": 0, "avatar": None} | used | {"user": _user(member["user"])}


def _role(role: Payload) -> Payload:
    return {"name": ""} | _only(role, "id", "permissions", "position")


def _channel(channel: Payload) -> Payload:
    used = _only(channel, "id", "type", "guild_id", "parent_id", "position", "permission_overwrites")
    if channel.get("type") not in _THREADS:
        return {"type": _TEXT, "name": "", "position": 0, "bitrate": 0, "user_limit": 0} | used
    state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _SOME_TIME}
    state |= _only(channel.get("thread_metadata") or {}, "archived", "locked")
    spare = {"name": "", "parent_id": 0, "owner_id": 0, "message_count": 0, "member_count": 0}
    return spare | used | _only(channel, "newly_created", "owner_id") | {"thread_metadata": state}


def _guild(guild: Payload) -> Payload:
    lists = {"roles": _role, "members": _member, "channels": _channel, "threads": _channel}
    used = _only(guild, "id", "unavailable", "owner_id", "preferred_locale", "system_channel_id")
    return used | {name: [*map(cut, guild[name])] for name, cut in lists.items() if guild.get(name)}


def _message(message: Payload) -> Payload:
    used = _only(message, "id", "channel_id", "guild_id", "content", "flags", "webhook_id")
    return {"type": 0, "content": ""} | used | {"author": _user(message.get("author") or {"id": 0})}


def _interaction(interaction: Payload) -> Payload:
    cut: Payload = {"version": 1, "attachment_size_limit": 0}
    cut |= _only(interaction, "id", "application_id", "type", "token", "guild_id", "locale", "guild_locale")
    cut["data"] = {"custom_id": "", "component_type": 0, "components": []} | (interaction.get("data") or {})
    # Unknown is not forbidden: Discord will say.
    cut["app_permissions"] = interaction.get("app_permissions") or _EVERYTHING
    for name, shape in (("member", _member), ("user", _user), ("message", _message)):
        if interaction.get(name):
            cut[name] = shape(interaction[name])
    # The library drops a channel of a kind that it does not know, and the channel's id with it.
    channel = {"id": interaction.get("channel_id")} | (interaction.get("channel") or {})
    if "guild_id" not in cut:
        if channel.get("type") == _DIRECT and interaction.get("context") in (None, _WITH_THE_BOT):
            cut["context"] = _WITH_THE_BOT
        channel["type"] = _DIRECT
    elif channel.get("type") not in _THREADS:
        channel["type"] = _TEXT
    return cut | {"channel": _channel(channel)}


_SHAPES: dict[str, Callable[[Payload], Payload]] = {
    "READY": lambda ready: ready | {"user": _user(ready["user"])},
    "INTERACTION_CREATE": _interaction,
    "MESSAGE_CREATE": _message,
    "GUILD_CREATE": _guild,
    "GUILD_UPDATE": _guild,
    "GUILD_MEMBER_UPDATE": _member,
    **dict.fromkeys(
        ("GUILD_ROLE_CREATE", "GUILD_ROLE_UPDATE"), lambda event: event | {"role": _role(event["role"])}
    ),
    **dict.fromkeys(("CHANNEL_CREATE", "CHANNEL_UPDATE", "CHANNEL_DELETE"), _channel),
    **dict.fromkeys(("THREAD_CREATE", "THREAD_UPDATE", "THREAD_DELETE"), _channel),
    "THREAD_LIST_SYNC": lambda sync: sync | {"threads": [*map(_channel, sync["threads"])], "members": []},
}
