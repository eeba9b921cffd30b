"""simcord's Discord, joined to a client, with the rules that simcord lets through.

This is the only file that knows simcord's insides. Its `Env` is left out: that takes over the event loop's
clock, while here time is the `FakeClock`'s. simcord stands in for the library's HTTP client too, so when
it is harsh this file also waits out rate limits as that client does. The loopback tries the real one.
"""

import asyncio
import re
from typing import NamedTuple

import discord
from simcord import _dpy_internals as internals
from simcord import interactions
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.gateway import ShardRouter
from simcord.http import router
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter, _path_of, _raise_for

from adapters.discord.callers import NEEDED
from adapters.discord.faults import floods_reported
from tests.rigs.clock import START
from tests.rigs.discord import strict
from tests.rigs.discord.actor import OPENING, asks_for_hand, has_cards
from tests.rigs.discord.reading import pinged, seen

TOKEN = "simulated.bot.token"
_CHANNEL_WRITE = re.compile(r"/channels/(\d+)/messages")


class Request(NamedTuple):
    method: str
    path: str
    body: object


class Simulated:
    def __init__(self, clock, harshness=None):
        self.harshness = harshness
        self.busy_until = 0.0  # by the true time: the last answer on its way, or the end of the last 429
        self.backend = Backend()
        self.requests = []
        self.complaints = []
        self.versions = []  # of the bot's public messages: (channel, Seen)
        self.names = {}
        self.pings = {}
        self.hands = set()  # the messages that were opened for one
        self._hand_tokens = set()
        self._clock = clock
        self._nonces = {}
        self.caps_old_edits = harshness is not None
        self._old_edits = {}  # by channel: their times
        self._shards = None
        self.backend.subscribers.append(self._feed)

    # The bot's side

    async def connect(self, client, shards=1):
        simulated = self

        class Http(FakeHTTPClient):
            async def request(self, route, *, files=None, form=None, json=None, params=None, **_):
                return await simulated._request(route, json, form, files, params)

        class Webhooks(FakeWebhookAdapter):
            async def request(self, route, session, *, payload=None, multipart=None, **given):
                return await simulated._request(
                    route, payload, multipart, given.get("files"), given.get("params")
                )

        self._webhooks = Webhooks(self.backend)
        self.enter()
        internals.install_http(client, Http(self.backend, asyncio.get_running_loop()))
        internals.set_guild_ready_timeout(client, 0.001)
        state = internals.get_state(client)
        client.shard_count = state.shard_count = shards
        state.shard_ids = list(range(shards))
        client.time.hear(self._clock.true_time())  # as from the Date of an answer
        await client.login(TOKEN)
        self._shards = ShardRouter(self.backend, state, client.dispatch, shards, tuple(range(shards)))
        internals.install_shards(client, self._shards.shards)
        for shard in range(shards):
            self._shards.identify(shard, replay_guilds=True)
        await client.wait_until_ready()

    def disconnect(self, client):
        self._shards = None
        internals.clear_shards(client)

    def enter(self):
        """Before anything that starts the bot's tasks: they inherit the way to this Discord."""
        internals.set_webhook_adapter(self._webhooks)
        self.backend.clock.elapsed = self._clock.true_time() - START

    def _feed(self, event, payload):
        if self._shards:
            self._shards.feed(event, self.harshness.event(event, payload) if self.harshness else payload)

    async def _request(self, route, body, form, files, params):
        await asyncio.sleep(0)  # no real request ends without a turn of the loop
        if form:
            body, files = router.parse_form(form, files)
        request = route.method, _path_of(route.url), body, files, params
        # Logging in is spared, since nothing moves the clock until the bot is up.
        return await self._harshly(*request) if self.harshness and self._shards else self._arrive(*request)

    async def _harshly(self, method, path, body, files, params):
        while True:
            there, back = self.harshness.delays(method, path, bool(files))
            await self._wait(there)
            headers, refusal = self.harshness.count(method, path)
            if refusal is None:
                break
            await self._wait(back)
            if floods_reported.get():
                self._busy_for(refusal["retry_after"])
                raise discord.RateLimited(refusal["retry_after"])
            await self._wait(refusal["retry_after"])
        if headers.get("X-RateLimit-Remaining") == "0":
            back += float(headers["X-RateLimit-Reset-After"])
        try:
            answer = self._arrive(method, path, body, files, params)
        except discord.HTTPException:
            await self._wait(back)
            raise
        await self._wait(back)
        return self.harshness.answer(answer)

    async def _wait(self, seconds):
        self._busy_for(seconds)
        await self._clock.sleep(seconds)

    def _busy_for(self, seconds):
        self.busy_until = max(self.busy_until, self._clock.true_time() + seconds)

    def _arrive(self, method, path, body, files, params):
        self.enter()
        self.requests.append(Request(method, path, body))
        try:
            return self._answer(method, path, body, files or [], params)
        except (router.RouteNotImplemented, router.UnsupportedField):
            raise
        except BackendError as error:
            _raise_for(error)
        finally:
            # simcord keeps a copy of everything, which only slows a long match.
            self.backend.transcript.clear()
            self.backend.http_requests.clear()

    def _answer(self, method, path, body, files, params):
        writes = method in ("POST", "PATCH") and not path.endswith(("/callback", "/threads", "/@me/channels"))
        if method == "POST" and path.endswith("/commands"):
            return self._upsert(path, body)
        if writes:
            self.complaints += strict.message_complaints(body, [len(f.fp.getvalue()) for f in files])
        if writes and (channel := _CHANNEL_WRITE.match(path)):
            self._check_channel(method, self.backend.get_channel(int(channel[1])), files)
            if earlier := self._nonces.get(body.get("nonce")):
                when, message = earlier
                if self._clock.true_time() - when < strict.NONCE_SECONDS:
                    if not self.message(int(message["channel_id"]), int(message["id"])):
                        raise BackendError(404, 10008, "Unknown Message")
                    return message
            if method == "PATCH" and self.caps_old_edits:
                self._count_edit(channel[1], int(path.rpartition("/")[2]))
        elif path.startswith("/webhooks/"):
            self._check_token(self.backend.interaction_by_token(path.split("/")[3]), files)
        message = router.dispatch(self.backend, method, path, json=body, params=params, files=files)
        if writes and body.get("attachments") and not files:  # simcord would keep the old alt text
            stored = self.backend.messages[int(message["channel_id"])][int(message["id"])]
            stored.attachments = message["attachments"] = [stored.attachments[0] | body["attachments"][0]]
        if writes:
            if method == "POST" and path.startswith("/channels/"):
                self.pings[message["id"]] = pinged(message["content"], body.get("allowed_mentions"))
                if body.get("enforce_nonce"):
                    self._nonces[body["nonce"]] = self._clock.true_time(), message
                else:
                    self.complaints.append("a post without a nonce")
            if has_cards(body) or body.get("content") == OPENING or self._opens_hand(path):
                self.hands.add(message["id"])
            if not (version := self.seen(message)).private:
                self.versions.append((int(message["channel_id"]), version))
        return message

    def _upsert(self, path, command):
        """simcord has only the bulk write."""
        self.complaints += strict.command_complaints(command)
        others = {
            key: held for key, held in self.backend.commands.get(None, {}).items() if key != ("tute", 1)
        }
        (stored,) = router.dispatch(self.backend, "PUT", path, json=[command])
        self.backend.commands[None] |= others
        return stored

    def _opens_hand(self, path):
        return path.endswith("@original") and path.split("/")[3] in self._hand_tokens

    def _check_channel(self, method, channel, files):
        if files and self._granted(channel).view_channel and not self._granted(channel).attach_files:
            raise BackendError(403, 50013, "Missing Permissions")
        if channel.is_thread and channel.thread_metadata.archived:
            if method == "PATCH":
                raise BackendError(400, 50083, "Thread is archived")
            if channel.thread_metadata.locked:
                raise BackendError(403, 160005, "Thread is locked")
            self.backend.edit_channel(channel.id, {}, thread_metadata={"archived": False})

    def _count_edit(self, channel, message):
        """As reported: messages over an hour old take three edits in six seconds, in each channel."""
        now = self._clock.true_time()
        if now - discord.utils.snowflake_time(message).timestamp() > 3600:
            recent = self._old_edits[channel] = [t for t in self._old_edits.get(channel, ()) if t > now - 6]
            if len(recent) >= 3:
                raise BackendError(
                    429, 30046, "Maximum number of edits to messages older than 1 hour reached"
                )
            recent.append(now)

    def _check_token(self, record, files):
        if not record.responded:
            raise BackendError(404, 10015, "Unknown Webhook")
        if files and not self._granted(self.backend.get_channel(record.channel_id)).attach_files:
            raise BackendError(403, 50013, "Missing Permissions")

    def is_direct(self, channel):
        return channel in self.backend.dm_channels.values()

    def _granted(self, channel):
        if channel.guild_id is None:
            return discord.Permissions.all()
        bot = self.backend.bot_user.id
        return discord.Permissions(self.backend.compute_permissions(channel.guild_id, bot, channel.id))

    # The people's side

    def add_guild(self, name, locale, *, new):
        """The bot has what its invite link asks for, and @everyone nothing that would add to it."""
        backend, shards, self._shards = self.backend, self._shards, None
        guild = backend.create_guild(name, preferred_locale=locale)
        bot = guild.members[backend.bot_user.id]
        guild.roles[bot.role_ids[0]].permissions = NEEDED.value
        everyone = discord.Permissions(view_channel=True, send_messages=True, read_message_history=True)
        guild.roles[guild.id].permissions = everyone.value
        if not new:
            bot.joined_at = "2025-01-01T00:00:00+00:00"
        channel = backend.create_channel(guild.id, "tute")
        self._shards = shards
        payload = dict(serializers.guild_create_payload(backend, guild))
        del payload["unavailable"]  # which is how Discord tells a join from the end of an outage
        backend.emit("GUILD_CREATE", payload)
        return channel

    def add_person(self, name):
        person = self.backend.make_user(f"user{len(self.names)}", global_name=name).id
        self.names[str(person)] = name
        return person

    def admit(self, guild, person, moderator):
        if person not in self.backend.get_guild(guild).members:
            rights = discord.Permissions(manage_guild=True).value
            roles = [self.backend.create_role(guild, "mods", permissions=rights).id] if moderator else []
            self.backend.add_member(guild, person, roles=roles)

    def deny(self, channel, person=None, **permissions):
        denied = discord.Permissions(**permissions).value
        self.backend.set_overwrite(channel, Overwrite(person or self.backend.bot_user.id, 1, 0, denied))

    def allow(self, channel, **permissions):
        allowed = discord.Permissions(**permissions).value
        self.backend.set_overwrite(channel, Overwrite(self.backend.bot_user.id, 1, allowed, 0))

    def interact(self, kind, data, actor, pressed):
        channel = self.backend.get_channel(actor.channel)
        record, payload = interactions.base_payload(
            self.backend,
            type=kind,
            channel_id=channel.id,
            guild_id=channel.guild_id,
            user_id=int(actor.id),
            data=data,
        )
        payload["locale"] = actor.locale
        if channel.guild_id:
            payload["guild_locale"] = self.backend.get_guild(channel.guild_id).preferred_locale
        if asks_for_hand(data):
            self._hand_tokens.add(record.token)
        if pressed:
            record.source_message_id = int(pressed["id"])
            payload["message"] = self.message(channel.id, record.source_message_id) or pressed
        self.backend.emit("INTERACTION_CREATE", payload)
        return record

    def message(self, channel, message):
        stored = self.backend.messages.get(channel, {}).get(message)
        if stored is None:
            return None
        # Discord says so of every answer to an interaction.
        by_webhook = {"webhook_id": str(self.backend.application_id)} if stored.interaction_metadata else {}
        return dict(serializers.message_payload(self.backend, stored)) | by_webhook

    def in_sight(self, channel, person=None):
        """The bot's messages."""
        stored = self.backend.messages.get(channel, {}).values()
        own = [m for m in stored if m.author_id == self.backend.bot_user.id and m.visible_to(person)]
        return [self.seen(self.message(channel, m.id)) for m in own]

    def seen(self, message):
        file = self.backend.cdn.get(message["attachments"][0]["url"]) if message["attachments"] else None
        direct = self.is_direct(int(message["channel_id"]))
        return seen(message, self.names, file, self.pings.get(message["id"], ()), direct=direct)
