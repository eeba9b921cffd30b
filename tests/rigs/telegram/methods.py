"""The Bot API's methods, with Telegram's limits and error texts."""

import math
import re
import zlib
from collections import deque
from urllib.parse import urlsplit

from tests.rigs.telegram.markup import Read, read_html, utf16_length
from tests.rigs.telegram.world import ApiError, Message, member_json

_DEEP_LINK = re.compile(r"https://t\.me/(\w+)\?start=[A-Za-z0-9_-]{1,64}")
_ON_BACKS = ("t1:dm:", "t1:hand:")
_TOO_OLD = "query is too old and response timeout expired or query ID is invalid"


class Violation(ApiError):
    """A request that a correct bot never makes. It is recorded, so that the bot can't swallow it."""

    def __init__(self, description):
        super().__init__(400, description)


def require(condition, description):
    if not condition:
        raise Violation(description)


class Methods:
    def __init__(self, world):
        self._world, self._switches, self._now = world, world.switches, world.now
        self._overall = deque(maxlen=30)
        self.webhook = False

    def getMe(self, p, files):
        return self._world.me

    def getWebhookInfo(self, p, files):
        url = "https://old-bot.example/hook" if self.webhook else ""
        return {"url": url, "has_custom_certificate": False, "pending_update_count": len(self._world.updates)}

    def getMyCommands(self, p, files):
        return self._world.menus.get(_menu_key(p), [])

    def deleteMyCommands(self, p, files):
        self._world.menus.pop(_menu_key(p), None)
        return True

    def deleteWebhook(self, p, files):
        self.webhook = False
        return True

    def setMyCommands(self, p, files):
        for command in p["commands"]:
            require(re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]), "BOT_COMMAND_INVALID")
            require(0 < len(command["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")
        names = [command["command"] for command in p["commands"]]
        require(len(set(names)) == len(names) <= 100, "a command is listed twice, or there are too many")
        self._world.menus[_menu_key(p)] = p["commands"]
        return True

    def getChat(self, p, files):
        return self._chat(p).json()

    def getChatMember(self, p, files):
        chat = self._chat(p)
        if self._switches.members_for_admins_only and chat.bot != "administrator":
            raise ApiError(400, "CHAT_ADMIN_REQUIRED")
        user = self._world.users[p["user_id"]]
        return member_json(user, "administrator" if user["id"] in chat.admins else "member")

    def getChatAdministrators(self, p, files):
        return [member_json(self._world.users[user], "administrator") for user in self._chat(p).admins]

    def answerCallbackQuery(self, p, files):
        require(utf16_length(p.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
        link = _DEEP_LINK.fullmatch(p.get("url", ""))
        require("url" not in p or link, "URL_INVALID")
        if link and link[1] != self._world.me["username"]:
            raise ApiError(400, "URL_INVALID")
        require(not (p.get("text") and p.get("url")), "an answer with text opens no link")
        require(not p.get("cache_time"), "a cached answer would be shown for a later press")
        press = self._world.presses.get(int(p["callback_query_id"]))
        if press is None or press.answer is not None or self._now() - press.at > 15:
            raise ApiError(400, _TOO_OLD)
        press.answer = p
        press.answered.set()
        return True

    def sendMessage(self, p, files):
        return self._send(p, "text", None)

    def sendPhoto(self, p, files):
        return self._send(p, "photo", files.get("photo") or self._file(p["photo"]))

    def editMessageText(self, p, files):
        return self._edit(self._message(p), p, "text", None, p).json()

    def editMessageCaption(self, p, files):
        message = self._message(p)
        if message.kind == "text":
            raise ApiError(400, "there is no caption in the message to edit")
        return self._edit(message, p, message.kind, message.file, p).json()

    def editMessageMedia(self, p, files):
        return self._edit(self._message(p), p, *self._attached(p, files)).json()

    def editEphemeralMessageText(self, p, files):
        return bool(self._edit(self._ephemeral(p), p, "text", None, p))

    def editEphemeralMessageCaption(self, p, files):
        message = self._ephemeral(p)
        if message.kind == "text":
            raise ApiError(400, "there is no caption in the message to edit")
        return bool(self._edit(message, p, message.kind, message.file, p))

    def editEphemeralMessageMedia(self, p, files):
        return bool(self._edit(self._ephemeral(p), p, *self._attached(p, files)))

    def deleteMessage(self, p, files):
        chat = self._chat(p)
        message = chat.messages.get(p["message_id"])
        if message and self._now() - message.date > 48 * 3600:
            raise ApiError(400, "message can't be deleted")
        if chat.messages.pop(p["message_id"], None) is None and chat.id < 0:
            raise ApiError(400, "message to delete not found")
        return True

    def deleteEphemeralMessage(self, p, files):
        message = self._ephemeral(p)
        del message.chat.ephemerals[message.receiver, message.id]
        return True

    def _chat(self, p):
        chat = self._world.chats.get(p["chat_id"])
        if chat is None:
            raise ApiError(400, "chat not found")
        if chat.moved_to:
            raise ApiError(
                400, "group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.moved_to
            )
        if chat.deleted:
            raise ApiError(403, "the group chat was deleted")
        if chat.bot == "left":
            raise ApiError(403, "bot can't initiate conversation with a user")
        if chat.bot == "kicked":
            how = "was blocked by the user" if chat.id > 0 else f"was kicked from the {chat.type} chat"
            raise ApiError(403, f"bot {how}")
        return chat

    def _message(self, p):
        message = self._chat(p).messages.get(p["message_id"])
        if message is None or message.chat.topics.get(message.topic) == "deleted":
            raise ApiError(400, "message to edit not found")
        return message

    def _ephemeral(self, p):
        message = self._chat(p).ephemerals.get((p["receiver_user_id"], p["ephemeral_message_id"]))
        if message is None or self._now() - message.date >= self._switches.ephemeral_edit_seconds:
            raise ApiError(400, "EPHEMERAL_MESSAGE_INVALID")  # the real text is not known
        return message

    def _send(self, p, kind, file):
        chat, topic, world = self._chat(p), p.get("message_thread_id"), self._world
        if topic is not None and chat.topics.get(topic, "deleted") == "deleted":
            raise ApiError(400, "message thread not found")
        if chat.topics.get(topic) == "closed":
            raise ApiError(400, "TOPIC_CLOSED")
        if chat.bot == "restricted" or (kind == "photo" and not chat.photos):
            what = "photos" if kind == "photo" else "text messages"
            raise ApiError(400, f"not enough rights to send {what} to the chat")
        receiver, reply = self._receiver(chat, p), p.get("reply_parameters", {})
        if command := world.ephemeral_commands.get(reply.get("ephemeral_message_id")):
            topic = topic or (command.topic if command.topic in chat.threads else None)
        topic = topic or chat.threads.get(reply.get("message_id"))
        content = self._content(p, p, kind, file, receiver)
        self._spend(chat, receiver)
        order = next(world.numbers)
        number = self._ephemeral_id(chat, receiver, order) if receiver else world.next_id(chat)
        message = Message(chat, number, order, self._now(), topic, receiver)
        message.read, message.keyboard, message.kind, message.file = content
        if topic in chat.threads and not receiver:
            chat.threads[number] = topic
        self._name_file(message)
        message.silent = bool(p.get("disable_notification"))
        message.replies_to = p.get("reply_parameters", {}).get("message_id")
        message.lost = bool(receiver) and self._switches.ephemerals == "lost"
        message.hand = kind == "photo" and _has_button(message, _ON_BACKS)
        world.changed(message)
        world.keep(message)
        return message.json()

    def _ephemeral_id(self, chat, receiver, fresh):
        if not self._switches.ephemeral_ids_reused:
            return fresh
        taken = {number for (user, number), m in chat.ephemerals.items() if user == receiver and not m.lost}
        return min(set(range(1, len(taken) + 2)) - taken)

    def _receiver(self, chat, p):
        to, switches = p.get("ephemeral_message_parameters"), self._switches
        command = p.get("reply_parameters", {}).get("ephemeral_message_id")
        require(to is not None or command is None, "a reply to an ephemeral message must be ephemeral")
        if to is None or switches.ephemerals == "ignored":
            return None
        require(chat.id < 0, "ephemeral messages are for groups")
        if switches.ephemerals == "refused" or (
            chat.type == "group" and not switches.ephemerals_in_basic_groups
        ):
            raise ApiError(400, "CHAT_NOT_SUPERGROUP")
        if not switches.invitations_count and chat.bot != "administrator":
            raise ApiError(400, "BOT_NOT_ADMIN")
        if "callback_query_id" in to:
            invitation = self._world.presses.get(int(to["callback_query_id"]))
        elif command:
            invitation = self._world.ephemeral_commands.get(command)
        elif chat.bot == "administrator":
            return to["receiver_user_id"]
        else:
            raise ApiError(400, "BOT_NOT_ADMIN")
        if (
            not invitation
            or self._now() - invitation.at > 15
            or (invitation.answer and switches.answer_spoils_press)
        ):
            raise ApiError(400, "BOT_NOT_ADMIN" if switches.late_is_not_admin else _TOO_OLD)
        require((invitation.user, invitation.chat) == (to["receiver_user_id"], chat.id), "not who asked")
        return invitation.user

    def _edit(self, message, p, kind, file, words):
        if message.chat.bot == "restricted":
            raise ApiError(400, "CHAT_WRITE_FORBIDDEN")
        if kind == "photo" and not message.chat.photos:
            raise ApiError(400, "not enough rights to send photos to the chat")
        if kind == "text" and message.kind != "text":
            raise ApiError(400, "there is no text in the message to edit")
        content = self._content(p, words, kind, file, message.receiver)
        self._spend(message.chat, message.receiver)
        if kind == "text" and content[:2] == (message.read, message.keyboard):
            raise ApiError(400, "message is not modified: specified new message content is the same")
        message.read, message.keyboard, message.kind, message.file = content
        message.hand |= _has_button(message, "t1:play:")
        self._name_file(message)
        self._world.changed(message)
        return message

    def _name_file(self, message):
        if message.file:
            message.file_id = f"file{zlib.crc32(message.file):x}"
            self._world.files[message.file_id] = message.file

    def _file(self, file_id):
        if file_id not in self._world.files:
            raise ApiError(400, "wrong file identifier/HTTP URL specified")
        return self._world.files[file_id]

    def _attached(self, p, files):
        media = p["media"]
        name = media["media"].removeprefix("attach://")
        return media["type"], files.get(name) or self._file(name), media

    def _content(self, p, words, kind, file, receiver):
        written = words.get("text" if kind == "text" else "caption", "")
        if (tag := self._switches.unknown_tag) and f"<{tag}" in written:
            raise ApiError(400, f'can\'t parse entities: Unsupported start tag "{tag}"')
        try:
            read = (
                read_html(written)
                if words.get("parse_mode") == "HTML"
                else Read(written, length=utf16_length(written))
            )
        except ValueError as error:
            raise Violation(f"can't parse entities: {error}") from None
        require(read.length or kind != "text", "message text is empty")
        require(read.length <= (4096 if kind == "text" and not receiver else 1024), "message is too long")
        keyboard = p.get("reply_markup", {}).get("inline_keyboard", [])
        require(
            all(0 < len(row) <= 8 for row in keyboard) and sum(map(len, keyboard)) <= 100, "too many buttons"
        )
        for button in (button for row in keyboard for button in row):
            _check_button(button, p["chat_id"])
        if kind == "photo":
            require(file.startswith((b"\x89PNG", b"\xff\xd8")) and len(file) <= 10**7, "IMAGE_PROCESS_FAILED")
            if file.startswith(self._switches.refused_pictures):
                raise ApiError(400, "IMAGE_PROCESS_FAILED")
            file = file if self._switches.history else file[:8]
        return read, keyboard, kind, file

    def _spend(self, chat, receiver):
        if not self._switches.flood or (receiver and not self._switches.ephemerals_count):
            return
        now = self._now()
        limits = [(chat.sent, 20, 60), (chat.sent, 5, 5)] if chat.id < 0 else [(chat.sent, 3, 3)]
        for sent, calls, seconds in (*limits, (self._overall, 30, 1)):
            if len(sent) >= calls and (wait := sent[-calls] + seconds - now) > 1e-3:
                wait = math.ceil(wait)
                raise ApiError(429, f"Too Many Requests: retry after {wait}", retry_after=wait)
        chat.sent.append(now)
        self._overall.append(now)


def _check_button(button, chat):
    require(
        button["text"] and len(button.keys() & {"callback_data", "url", "web_app"}) == 1, "no single action"
    )
    if "web_app" in button:
        require(chat > 0 and button["web_app"]["url"].startswith("https://"), "BUTTON_TYPE_INVALID")
    elif "url" not in button:
        require(0 < len(button["callback_data"].encode()) <= 64, "BUTTON_DATA_INVALID")
    elif "." not in urlsplit(button["url"]).hostname:
        raise ApiError(400, f"inline keyboard button URL '{button['url']}' is invalid: Wrong HTTP URL")


def _has_button(message, beginning):
    return any(
        button.get("callback_data", "").startswith(beginning) for row in message.keyboard for button in row
    )


def _menu_key(p):
    return p.get("scope", {}).get("type", "default"), p.get("language_code") or None
