"""Writing down a chat of a stand-in, and setting it up again in a later one with the same ids."""

import itertools
from types import SimpleNamespace
from unittest.mock import patch

from tests.rigs.discord import stage as discord
from tests.rigs.telegram import stage as telegram
from tests.rigs.telegram.markup import Read
from tests.rigs.telegram.people import TelegramActor
from tests.rigs.telegram.world import Chat, Message

_OLD_PICTURE = b"\x89PNG of an earlier release"


def view_of(stage, people):
    """Their chat, as much of a stage as `tests.rigs.play` needs."""
    return SimpleNamespace(
        public=lambda: [seen for seen in people[0].sees() if not seen.private], advance=stage.advance
    )


class DiscordChats:
    open_stage = staticmethod(discord.open_stage)
    _FIELDS = ("content", "components", "flags", "interaction_metadata")

    def __init__(self, stage):
        self._stage, self._backend = stage, stage.discord.backend

    async def new_chat(self, names):
        channel = await self._stage.new_server()
        return [self._stage.person(name).at(channel) for name in names]

    async def bar(self, person, barred):
        stage = self._stage
        await stage.happen(stage.discord.deny, person.channel, view_channel=barred, send_messages=barred)

    def describe(self, people, *, pages=False):
        """With `pages`, every private message is kept, and not only the hands."""
        channel = people[0].channel
        threads = [c for c in self._backend.channels.values() if c.parent_id == channel]
        return {
            "guild": self._backend.get_channel(channel).guild_id,
            "channel": channel,
            "people": {person.name: int(person.id) for person in people},
            "messages": self._messages(channel, people, pages),
            "threads": [
                {"id": c.id, "name": c.name, "messages": self._messages(c.id, people, pages)} for c in threads
            ],
        }

    def _messages(self, channel, people, pages):
        in_use = {int(hand.id) for person in people if (hand := person.at(channel).hand())}
        return [
            {"id": m.id, "hand": str(m.id) in self._stage.discord.hands, "picture": bool(m.attachments)}
            | {field: getattr(m, field) for field in self._FIELDS}
            for m in self._backend.messages[channel].values()
            if pages or m.visible_to(None) or m.id in in_use
        ]

    def restore(self, kept):
        stage, backend, channel = self._stage, self._backend, kept["channel"]
        stage.discord.enter()
        self._with_id(kept["guild"], stage.discord.add_guild, "Kept", "en-US", new=False)
        self._with_id(channel, backend.create_channel, kept["guild"], "kept")
        self._restore_messages(channel, kept["messages"])
        for thread in kept.get("threads", ()):
            self._with_id(thread["id"], backend.create_thread, channel, thread["name"], backend.bot_user.id)
            self._restore_messages(thread["id"], thread["messages"])
        return [self._with_id(n, stage.person, name).at(channel) for name, n in kept["people"].items()]

    def _restore_messages(self, channel, messages):
        backend = self._backend
        for m in messages:
            files = backend.store_attachments(channel, [("table.png", _OLD_PICTURE)] * m["picture"])
            fields = {field: m[field] for field in self._FIELDS}
            self._with_id(
                m["id"], backend.create_message, channel, backend.bot_user.id, attachments=files, **fields
            )
            if m["hand"]:
                self._stage.discord.hands.add(str(m["id"]))

    def _with_id(self, number, create, *args, **kwargs):
        ids = itertools.chain([number], iter(self._backend.snowflake, None))
        with patch.object(self._backend, "snowflake", side_effect=ids):
            return create(*args, **kwargs)


class TelegramChats:
    open_stage = staticmethod(telegram.open_stage)
    _FIELDS = ("id", "order", "date", "receiver", "keyboard", "kind", "hand")

    def __init__(self, stage):
        self._stage, self._world = stage, stage.world

    async def new_chat(self, names):
        group = self._world.group()
        return [self._stage.api.person(name, group) for name in names]

    async def bar(self, person, barred):
        self._world.set_bot(person.chat, "restricted" if barred else "member")
        await self._stage.settle()

    def describe(self, people, *, pages=False):
        hands = {person.hand().raw for person in people if person.hand()}
        return {
            "people": {person.name: int(person.id) for person in people},
            "chats": [
                {field: getattr(chat, field) for field in ("id", "type", "bot", "last_id")}
                | {
                    "messages": [
                        self._described(m)
                        for m in (*chat.messages.values(), *chat.ephemerals.values())
                        if pages or not m.receiver or m in hands
                    ]
                }
                for chat in (people[0].chat, *(person.own_chat for person in people))
            ],
        }

    def _described(self, message):
        read = {"text": message.read.text, "mentions": message.read.mentions}
        return {field: getattr(message, field) for field in self._FIELDS} | {"read": read}

    def restore(self, kept):
        world = self._world
        # Past every number that was given out then.
        world.numbers, world._shared_ids = itertools.count(100_000), itertools.count(100_000)
        for held in kept["chats"]:
            chat = world.chats[held["id"]] = Chat(**held | {"messages": {}})
            for m in held["messages"]:
                world.keep(Message(chat, **m | {"read": Read(**m["read"]), "file": _OLD_PICTURE}))
        group = world.chats[kept["chats"][0]["id"]]
        users = [world.user(name, "en", number) for name, number in kept["people"].items()]
        return [TelegramActor(self._stage.api, user, group) for user in users]


PLATFORMS = {"discord": DiscordChats, "telegram": TelegramChats}
