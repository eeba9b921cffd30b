"""What the loopback Discord remembers: only messages as they stand, and the tokens that may still be used."""

import itertools
import time
from collections import OrderedDict, deque
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.rigs.discord import strict
from tests.rigs.discord.actor import OPENING, asks_for_hand, has_cards
from tests.rigs.discord.reading import EPHEMERAL, LOADING, pinged, seen, split_notice

APPLICATION = "100000000000000001"
BOT = {"id": APPLICATION, "username": "Tute", "discriminator": "0", "avatar": None, "bot": True}
GRANTED = 274877959168  # view, send, send in threads, embed, attach
MANAGE_GUILD = 1 << 5
LONG_AGO = "2025-01-01T00:00:00+00:00"

_ENTRY_POINT = 4
_MESSAGES_KEPT = 60  # in a channel; older ones have scrolled out of reach
_TOKENS_KEPT = 4  # for a person in a channel; see `World.interaction`


class Refusal(Exception):
    def __init__(self, status, code, message):
        self.status, self.body = status, {"code": code, "message": message}


@dataclass(slots=True, eq=False)
class Message:
    id: str
    channel: "Channel"
    owner: str | None  # the one person who sees it, if it is ephemeral or direct
    flags: int = 0
    content: str = ""
    components: list = field(default_factory=list)
    attachments: list = field(default_factory=list)
    file: bytes | None = None
    mentions: tuple = ()
    is_hand: bool = False
    is_answer: bool = False  # to an interaction

    def payload(self):
        return {
            "webhook_id": APPLICATION if self.is_answer else None,
            "id": self.id,
            "channel_id": self.channel.id,
            "guild_id": self.channel.guild,
            "author": BOT,
            "content": self.content,
            "components": self.components,
            "attachments": self.attachments,
            "flags": self.flags,
            "type": 0,
            "embeds": [],
            "mentions": [],
            "mention_roles": [],
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
        }

    def seen(self):
        return seen(
            self.payload(), self.channel.names, self.file, self.mentions, direct=not self.channel.guild
        )


@dataclass(slots=True, eq=False)
class Channel:
    id: str
    guild: str | None
    names: dict = field(repr=False)
    recipient: str | None = None  # of direct messages
    messages: dict = field(default_factory=dict, repr=False)

    def payload(self):
        if self.recipient:
            return {"id": self.id, "type": 1, "recipients": [BOT | {"id": self.recipient, "bot": False}]}
        return {"id": self.id, "guild_id": self.guild, "type": 0, "name": "tute", "position": 0}

    def public(self):
        return [message.seen() for message in self.messages.values() if message.owner is None]


@dataclass(slots=True, eq=False)
class Interaction:
    """Times are `time.monotonic()`."""

    id: str
    token: str
    person: str
    channel: Channel
    opens_hand: bool
    original: str | None  # the pressed message, until the acknowledgement makes a new one
    sent: float
    acknowledged: float | None = None
    answered: float | None = None  # the first message written with its token
    notice: str = ""  # as Markdown
    late: bool = False  # its acknowledgement came after 3 s, and was refused


class _Posted(NamedTuple):
    id: str
    channel: Channel


def _key(command):
    return command["name"], command.get("type", 1)


def _is_empty(field, value):
    return value == [] or (field == "required" and not value)


def _without(node, unwanted):
    if isinstance(node, dict):
        return {
            field: _without(value, unwanted) for field, value in node.items() if not unwanted(field, value)
        }
    return [_without(item, unwanted) for item in node] if isinstance(node, list) else node


class World:
    def __init__(self, emit, keep_pictures):
        self.skew = 0.0  # how far its clock is ahead of the host's
        self.guilds = {}  # id: (locale, channels)
        self.without_bot = set()  # the servers that have only its commands
        self.channels = {}
        self.names = {}
        self.commands = []
        self.complaints = []
        self.on_message = []
        self._emit, self._keep_pictures = emit, keep_pictures
        self._counter = itertools.count()
        self._tokens = {}
        self._recent = {}
        self._direct = {}
        self._nonces = OrderedDict()

    def now(self):
        return time.time() + self.skew

    def snowflake(self):
        return str((int(self.now() * 1000) - 1420070400000) << 22 | next(self._counter) % (1 << 22))

    def guild_payload(self, guild):
        locale, channels = self.guilds[guild]
        everyone = {"id": guild, "name": "@everyone", "permissions": str(GRANTED), "position": 0}
        return {
            "id": guild,
            "name": "Casino",
            "owner_id": "1",
            "unavailable": False,
            "preferred_locale": locale,
            "member_count": 1,
            "roles": [everyone],
            "members": [{"user": BOT, "roles": [], "flags": 0, "joined_at": LONG_AGO}],
            "channels": [channel.payload() for channel in channels],
        }

    def interaction(self, actor, kind, data, pressed):
        """Discord honours a token for 15 minutes. To stay small, this keeps a person's last few."""
        number, channel = self.snowflake(), actor.channel
        token = f"interaction-secret-{number}"
        made = Interaction(
            number, token, actor.id, channel, asks_for_hand(data), pressed and pressed["id"], time.monotonic()
        )
        self._tokens[token] = made
        # Presses on a hand and all the others are counted apart, so the hand's newest token is always kept.
        on_hand = bool(pressed and (pressed["flags"] & EPHEMERAL or channel.recipient))
        recent = self._recent.setdefault((actor.id, channel.id, on_hand, made.opens_hand), deque())
        recent.append(token)
        if len(recent) > _TOKENS_KEPT:
            del self._tokens[recent.popleft()]
        user = {
            "id": actor.id,
            "username": "u",
            "global_name": actor.name,
            "discriminator": "0",
            "avatar": None,
        }
        rights = GRANTED | MANAGE_GUILD * actor.moderator
        payload = {
            "id": number,
            "application_id": APPLICATION,
            "type": kind,
            "token": token,
            "version": 1,
            "data": data,
            "channel_id": channel.id,
            "channel": channel.payload(),
            "locale": actor.locale,
            "app_permissions": str(GRANTED),
            "attachment_size_limit": strict.MAX_FILE,
        }
        if channel.guild:
            payload["member"] = {"user": user, "roles": [], "flags": 0, "permissions": str(rights)}
            payload |= {"guild_id": channel.guild, "guild_locale": self.guilds[channel.guild][0]}
        else:
            payload |= {"user": user, "context": 1}
        if pressed:
            standing = channel.messages.get(pressed["id"])
            payload["message"] = standing.payload() if standing else pressed
        return made, payload

    # The routes

    def direct_messages(self, person):
        if person not in self._direct:
            channel = self._direct[person] = Channel(self.snowflake(), None, self.names, person)
            self.channels[channel.id] = channel
        return self._direct[person]

    def member(self, person):
        user = {"id": person, "username": "u", "discriminator": "0", "avatar": None}
        return {"user": user, "roles": [], "flags": 0, "joined_at": LONG_AGO}

    def register(self, commands):
        if any(
            held["type"] == _ENTRY_POINT and _key(held) not in map(_key, commands) for held in self.commands
        ):
            raise Refusal(400, 50240, "You cannot remove this app's Entry Point command in a bulk update")
        self.commands = [self._stored(command) for command in commands]
        return self.commands

    def upsert(self, command):
        stored = self._stored(command)
        self.commands = [stored, *(held for held in self.commands if _key(held) != _key(command))]
        return stored

    def _stored(self, command):
        self._complain(strict.command_complaints(command))
        added = {"id": self.snowflake(), "application_id": APPLICATION, "version": self.snowflake()}
        return added | {"default_member_permissions": None, "nsfw": False} | _without(command, _is_empty)

    def held(self, *, localized):
        return _without(self.commands, lambda field, _: not localized and field.endswith("_localizations"))

    def acknowledge(self, token, body):
        interaction = self._tokens.get(token)
        if interaction and interaction.acknowledged:
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        if interaction and time.monotonic() - interaction.sent > 3:
            interaction.late = True
        if interaction is None or interaction.late:
            raise Refusal(404, 10062, "Unknown interaction")
        self._complain([] if body["type"] in (5, 6) else [f"unexpected acknowledgement {body['type']}"])
        interaction.acknowledged = time.monotonic()
        answer = {"id": interaction.id, "type": 3}
        if body["type"] == 5:
            private = (body.get("data") or {}).get("flags", 0) & EPHEMERAL
            message = self._create(interaction.channel, interaction.person if private else None)
            message.flags, message.is_answer = message.flags | LOADING, True
            interaction.original = message.id
            answer["response_message_id"] = message.id
            answer |= {"response_message_loading": True, "response_message_ephemeral": bool(private)}
        return {"interaction": answer}

    def follow_up(self, token, body, files):
        interaction = self._interaction(token)
        self._check(body, files)
        message = interaction.channel.messages.get(interaction.original)
        if message is None or not message.flags & LOADING:  # else Discord fills it, whatever the flags say
            private = body.get("flags", 0) & EPHEMERAL
            message = self._create(interaction.channel, interaction.person if private else None)
            message.is_hand, message.is_answer = body.get("content") == OPENING, True
        return self._write(message, body, files, "MESSAGE_CREATE", interaction)

    def edit_by_token(self, token, number, body, files):
        interaction = self._interaction(token)
        self._check(body, files)
        message = self._message(
            interaction.channel, interaction.original if number == "@original" else number
        )
        message.is_hand |= number == "@original" and interaction.opens_hand
        return self._write(message, body, files, "MESSAGE_UPDATE", interaction)

    def delete_by_token(self, token, number):
        interaction = self._interaction(token)
        self.remove(
            self._message(interaction.channel, interaction.original if number == "@original" else number)
        )

    def post(self, channel, body, files):
        channel, nonce = self.channel(channel), body.get("enforce_nonce") and body["nonce"]
        self._check(body, files)
        earlier, when = self._nonces.get(nonce, (None, 0))  # in any channel
        if earlier and time.monotonic() - when < strict.NONCE_SECONDS:
            return self._message(earlier.channel, earlier.id).payload()
        message = self._create(channel, None)
        message.mentions = pinged(body.get("content") or "", body.get("allowed_mentions"))
        if nonce:
            self._nonces[nonce] = _Posted(message.id, channel), time.monotonic()
            if len(self._nonces) > 5000:
                self._nonces.popitem(last=False)
        return self._write(message, body, files, "MESSAGE_CREATE")

    def edit(self, channel, number, body, files):
        self._check(body, files)
        return self._write(self._public(channel, number), body, files, "MESSAGE_UPDATE")

    def delete(self, channel, number):
        self.remove(self._public(channel, number))

    def remove(self, message):
        channel = message.channel
        del channel.messages[message.id]
        if message.owner is None:
            self._emit(
                "MESSAGE_DELETE", {"id": message.id, "channel_id": channel.id, "guild_id": channel.guild}
            )

    def _create(self, channel, owner):
        message = Message(self.snowflake(), channel, owner or channel.recipient, EPHEMERAL if owner else 0)
        channel.messages[message.id] = message
        if len(channel.messages) > _MESSAGES_KEPT:
            del channel.messages[next(iter(channel.messages))]
        return message

    def _write(self, message, body, files, event, interaction=None):
        message.flags &= ~LOADING
        message.is_hand |= has_cards(body)
        message.content = (body.get("content", message.content) or "").strip()
        message.components = body.get("components", message.components)
        if body.get("attachments") and not files:
            (kept,) = body["attachments"]
            self._complain([] if kept["id"] in [a["id"] for a in message.attachments] else ["no such file"])
            message.attachments = [message.attachments[0] | kept]
        elif "attachments" in body:
            message.attachments = [
                described | {"id": self.snowflake(), "size": len(file), "url": "", "proxy_url": ""}
                for described, file in zip(body["attachments"], files, strict=True)
            ]
            message.file = (files[0] if self._keep_pictures else files[0][:8]) if files else None
        if interaction:
            interaction.answered = interaction.answered or time.monotonic()
            interaction.notice = interaction.notice or split_notice(message.content)[1]
        payload = message.payload()
        if message.owner is None:
            self._emit(event, payload)
        for watcher in self.on_message:
            watcher(message)
        return payload

    def _check(self, body, files):
        self._complain(strict.message_complaints(body, list(map(len, files))))

    def _complain(self, complaints):
        if complaints:
            self.complaints += complaints
            raise Refusal(400, 50035, f"Invalid Form Body: {complaints}")

    def _interaction(self, token):
        interaction = self._tokens.get(token)
        if interaction is None or not interaction.acknowledged:
            raise Refusal(404, 10015, "Unknown Webhook")
        if time.monotonic() - interaction.sent > 900:
            raise Refusal(401, 50027, "Invalid Webhook Token")
        return interaction

    def channel(self, channel):
        if channel not in self.channels:
            raise Refusal(404, 10003, "Unknown Channel")
        if self.channels[channel].guild in self.without_bot:
            raise Refusal(403, 50001, "Missing Access")
        return self.channels[channel]

    def _message(self, channel, number):
        if number not in channel.messages:
            raise Refusal(404, 10008, "Unknown Message")
        return channel.messages[number]

    def _public(self, channel, number):
        message = self._message(self.channel(channel), number)
        if message.flags & EPHEMERAL:
            raise Refusal(404, 10008, "Unknown Message")
        return message
