"""What Telegram holds: users, chats, messages, and the updates that wait for the bot."""

import asyncio
import itertools
from collections import deque
from dataclasses import dataclass, field

from bot.ui.screen import Tone
from tests.rigs.stage import Seen, SeenButton
from tests.rigs.telegram.harshness import Harshness
from tests.rigs.telegram.markup import Read

TOKEN = "7000000001:AAH" + "stand-in_token_0" * 2
USERNAME = "TuteTestBot"
BOT = {"id": 7000000001, "is_bot": True, "first_name": "Tute", "username": USERNAME}
ANONYMOUS = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}

_TONES = {None: Tone.PLAIN, "primary": Tone.BLUE, "success": Tone.GREEN, "danger": Tone.RED}
_NOTIFIED = 5  # of the people whom one message mentions
_KEPT = 24  # messages a chat, when there is no history
_RESTRICTIONS = (
    "can_send_messages can_send_audios can_send_documents can_send_photos can_send_videos can_pin_messages"
    " can_send_video_notes can_send_voice_notes can_send_polls can_send_other_messages can_change_info"
    " can_add_web_page_previews can_invite_users can_manage_topics can_edit_tag can_react_to_messages"
)
_RIGHTS = (
    "can_be_edited is_anonymous can_manage_chat can_delete_messages can_manage_video_chats can_change_info"
    " can_restrict_members can_promote_members can_invite_users can_post_stories can_edit_stories"
    " can_delete_stories"
)


@dataclass
class Switches:
    """What only a real server could settle, and what the rig itself does. Change them at any time."""

    ephemerals: str = "work"  # or "ignored" (posted to everyone), "refused", "lost" (never delivered)
    ephemerals_count: bool = True  # against the group's flood budget
    sleeps_through: float = 0  # a flood wait up to this long is slept through, and earns no 429
    ephemeral_edit_seconds: float = float("inf")  # for how long an ephemeral message takes edits
    ephemerals_in_basic_groups: bool = True
    ephemeral_commands: bool = True  # False: an old client sends them like any other
    ephemeral_ids_reused: bool = False
    answer_spoils_press: bool = False  # an answered press no longer allows an ephemeral message
    invitations_count: bool = True  # False: only an admin bot may send an ephemeral message
    late_is_not_admin: bool = False  # a send that misses its 15 s is told BOT_NOT_ADMIN
    refused_pictures: tuple[bytes, ...] = ()  # a picture that starts with one of these is never processed
    unknown_tag: str = ""  # an HTML tag that this server is too old for
    members_for_admins_only: bool = False  # getChatMember
    one_way: float = 0  # seconds that every request and answer takes, where it is not harsh
    harsh: bool = False
    seed: int = 0  # of the harshness; read once
    flood: bool = True
    schema: bool = True
    history: bool = True  # keep pictures, every public version and every call


class ApiError(Exception):
    def __init__(self, status, description, **parameters):
        prefix = {400: "Bad Request: ", 403: "Forbidden: ", 409: "Conflict: "}.get(status, "")
        self.status, self.description, self.parameters = status, prefix + description, parameters


def _seen_button(button):
    url = button.get("url") or button.get("web_app", {}).get("url", "")
    return SeenButton(button["text"], button.get("callback_data", ""), _TONES[button.get("style")], url=url)


@dataclass(eq=False)
class Message:
    chat: "Chat"
    id: int  # the ephemeral id, if there is a receiver
    order: int
    date: float
    topic: int | None = None
    receiver: int | None = None
    replies_to: int | None = None
    read: Read = field(default_factory=Read)
    keyboard: list = field(default_factory=list)
    kind: str = "text"  # or "photo", "document"
    file: bytes | None = None
    file_id: str = ""
    silent: bool = False
    hand: bool = False
    lost: bool = False  # not on its receiver's phone
    edited: float = 0
    _seen: Seen | None = None

    @property
    def reader(self):
        """The one person who sees it; None if everyone does."""
        return self.receiver or (self.chat.id if self.chat.id > 0 else None)

    def seen(self):
        self._seen = self._seen or Seen(
            id=("e" if self.receiver else "p" if self.reader else "") + str(self.id),
            text=self.read.text,
            private=self.reader is not None,
            rows=tuple(tuple(map(_seen_button, row)) for row in self.keyboard),
            picture=self.file if self.kind == "photo" else None,
            alt=self.read.quote,
            mentions=() if self.silent else self.read.mentions[:_NOTIFIED],
            document=self.file if self.kind == "document" else None,
            raw=self,
        )
        return self._seen

    def json(self):
        data = {**self.chat.envelope(self.id, self.date, self.topic), "from": BOT}
        if self.receiver:
            receiver = {"id": self.receiver, "is_bot": False, "first_name": "Receiver"}
            data |= {"message_id": 0, "ephemeral_message_id": self.id, "receiver_user": receiver}
        data["text" if self.kind == "text" else "caption"] = f"{self.read.text}\n{self.read.quote}".strip()
        file = {"file_id": self.file_id, "file_unique_id": f"u{self.order}"}
        if self.kind != "text":
            data[self.kind] = [file | {"width": 1000, "height": 800}] if self.kind == "photo" else file
        if command := self.chat.commands.get(self.replies_to):
            data["reply_to_message"] = command
        if self.keyboard:
            data["reply_markup"] = {"inline_keyboard": self.keyboard}
        return data


@dataclass(eq=False)
class Chat:
    id: int
    type: str
    topics: dict = field(default_factory=dict)  # "open", "closed" or "deleted", by id
    threads: dict = field(default_factory=dict)  # the channel's post that each comment is under, by id
    forum: bool = False
    title: str = ""
    admins: set = field(default_factory=set)
    bot: str = "member"  # or "administrator", "restricted", "kicked"; in a private chat, "left" until started
    photos: bool = True
    deleted: bool = False
    moved_to: int | None = None
    last_id: int = 0
    messages: dict = field(default_factory=dict)  # the bot's own, by id
    ephemerals: dict = field(default_factory=dict)  # by (receiver, id)
    commands: dict = field(default_factory=dict)  # as people typed them, by id
    ever_public: list = field(default_factory=list)
    sent: deque = field(default_factory=lambda: deque(maxlen=20))

    def json(self):
        optional = {"is_forum": self.forum, "title": self.title}
        return {"id": self.id, "type": self.type} | {name: value for name, value in optional.items() if value}

    def envelope(self, number, date, topic):
        data = {"message_id": number, "date": int(date), "chat": self.json()}
        if topic in self.threads:
            channel = {"id": -1009, "type": "channel"}
            post = data | {"message_id": topic, "is_automatic_forward": True, "sender_chat": channel}
            return data | {"message_thread_id": topic, "reply_to_message": post}
        return data | ({"message_thread_id": topic, "is_topic_message": True} if topic else {})

    def public(self, topic=None):
        return [message.seen() for message in self.messages.values() if message.topic == topic]


@dataclass
class Invitation:
    """A press or an ephemeral command: the bot may follow it with an ephemeral message for 15 s."""

    user: int
    chat: int
    at: float
    topic: int | None = None
    answer: dict | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)


def member_json(user, status):
    extras = {
        "restricted": dict.fromkeys(_RESTRICTIONS.split(), False) | {"is_member": True, "until_date": 0},
        "administrator": dict.fromkeys(_RIGHTS.split(), False),
        "kicked": {"until_date": 0},
    }
    return {"status": status, "user": user, **extras.get(status, {})}


class World:
    def __init__(self, clock, switches):
        self.clock, self.switches = clock, switches
        self.chats, self.users, self.menus = {}, {}, {}
        self.presses, self.ephemeral_commands = {}, {}
        self.updates, self.news = deque(), asyncio.Event()
        self.allowed_updates = None
        self.numbers = itertools.count(1)
        self._shared_ids = itertools.count(1)
        self.me = BOT | {"can_join_groups": True, "can_read_all_group_messages": False}
        self.files = {}  # by file id
        self.harshness = Harshness(switches.seed)
        self._skew = self.harshness.skew if switches.harsh else 0
        self.true_time = getattr(clock, "true_time", clock.now)

    def now(self):
        """By Telegram's own clock."""
        return self.true_time() + self._skew

    def channel_post(self, chat):
        """A post of the channel that this group discusses. Its id serves as a topic's does."""
        number = self.next_id(chat)
        chat.threads[number] = number
        return number

    def group(self, kind="supergroup", *, forum=False, title=""):
        number = next(self.numbers)
        chat = Chat(-(10**12 + number) if kind == "supergroup" else -number, kind, forum=forum, title=title)
        return self.chats.setdefault(chat.id, chat)

    def topic(self, chat):
        chat.last_id = max(chat.last_id, 1)  # the General topic's
        number = self.next_id(chat)
        chat.topics[number] = "open"
        return number

    def user(self, name, language, number=None):
        number = number or 1000 + next(self.numbers)
        self.users[number] = {"id": number, "is_bot": False, "first_name": name, "language_code": language}
        self.chats.setdefault(number, Chat(number, "private", bot="left"))
        return self.users[number]

    def next_id(self, chat):
        """Only a supergroup numbers its own messages. All other chats of the bot share one count."""
        chat.last_id = chat.last_id + 1 if chat.type == "supergroup" else next(self._shared_ids)
        return chat.last_id

    def keep(self, message):
        chat = message.chat
        kept = chat.ephemerals if message.receiver else chat.messages
        kept[(message.receiver, message.id) if message.receiver else message.id] = message
        if not self.switches.history and len(kept) > _KEPT:
            del kept[min(kept, key=lambda key: kept[key].edited)]

    def changed(self, message):
        message._seen, message.edited = None, self.now()
        if message.reader is None and self.switches.history:
            message.chat.ever_public.append(message.seen())

    def push(self, kind, content):
        number = next(self.numbers)
        if self.allowed_updates is None or kind in self.allowed_updates:
            self.updates.append((self.now(), {"update_id": number, kind: content}))
            self.news.set()
        return number

    def invite(self, invitations, user, chat, topic=None):
        now = self.now()
        while invitations and next(iter(invitations.values())).at < now - 160:
            del invitations[next(iter(invitations))]
        number = next(self.numbers)
        invitations[number] = Invitation(user, chat.id, now, topic)
        return number

    def service_message(self, chat, topic=None, **content):
        self.push("message", chat.envelope(self.next_id(chat), self.now(), topic) | content)

    def set_bot(self, chat, status, *, by=ANONYMOUS):
        old, chat.bot = member_json(BOT, chat.bot), status
        change = {"chat": chat.json(), "from": by, "date": int(self.now()), "old_chat_member": old}
        self.push("my_chat_member", change | {"new_chat_member": member_json(BOT, status)})

    def upgrade(self, old, *, announced=True):
        """A basic group becomes a supergroup, with a new id and none of its messages."""
        new = self.group()
        new.admins, old.moved_to = old.admins, new.id
        if announced:
            new.bot = "left"
            self.set_bot(new, old.bot)
            self.service_message(old, migrate_to_chat_id=new.id)
            self.service_message(new, migrate_from_chat_id=old.id)
        return new
