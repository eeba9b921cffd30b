"""Cuts what Telegram sends down to the fields that the bot uses, before the library reads it.

The library fails on a whole update when any part of it, however deep, lacks a field that it expects.
"""

from typing import Any

from telegram import ChatMember

Json = dict[str, Any]

_AS_THEY_ARE = (
    "message_thread_id",
    "is_topic_message",
    "is_automatic_forward",
    "ephemeral_message_id",
    "migrate_to_chat_id",
    "migrate_from_chat_id",
)
_ONLY_PRESENT = ("forum_topic_closed", "forum_topic_reopened", "general_forum_topic_unhidden")


def user(data: Json) -> Json:
    known = _only(data, "id", "is_bot", "first_name", "last_name", "username", "language_code")
    flags = _only(data, "can_join_groups", "can_read_all_group_messages", "has_main_web_app")
    return {"is_bot": False, "first_name": "", **known, **flags}


def chat(data: Json) -> Json:
    return {"type": "private" if data["id"] > 0 else "supergroup", **_only(data, "id", "type", "is_forum")}


def message(data: Json) -> Json:
    """Trim a message. A caption counts as its text. A forwarded command is dropped: nobody typed it."""
    kept = {"message_id": data.get("message_id", 0), "date": data.get("date", 0), "chat": chat(data["chat"])}
    kept |= _only(data, *_AS_THEY_ARE) | {name: {} for name in _ONLY_PRESENT if name in data}
    text = data.get("text") or data.get("caption") or ""
    if not (data.get("forward_origin") and text.startswith("/")):
        kept["text"] = text
    if sender := data.get("from"):
        kept["from"] = user(sender)
    if sender := data.get("sender_chat"):
        kept["sender_chat"] = chat(sender)
    if sizes := data.get("photo"):
        kept["photo"] = [{"file_id": sizes[-1].get("file_id"), "file_unique_id": "", "width": 0, "height": 0}]
    if replied := data.get("reply_to_message"):
        kept["reply_to_message"] = message({"chat": data["chat"], **replied})
    kept["entities"] = [
        {"type": "text_mention", "offset": 0, "length": 0, "user": user(entity["user"])}
        for entity in data.get("entities") or data.get("caption_entities") or ()
        if entity.get("user")
    ]
    return kept


def press(data: Json) -> Json:
    kept = {"id": data["id"], "from": user(data["from"]), "chat_instance": "", "data": data.get("data")}
    return kept | {"message": message(data["message"])} if data.get("message") else kept


def result(value: Any) -> Any:
    """Trim the answer to a request."""
    if isinstance(value, dict) and "chat" in value:
        return message(value)
    return user(value) if isinstance(value, dict) and "username" in value and "type" not in value else value


def is_inside(member: Json) -> bool:
    return member.get("status") not in (ChatMember.LEFT, ChatMember.BANNED) and member.get("is_member", True)


def may_write(member: Json) -> bool:
    return is_inside(member) and bool(member.get("can_send_messages", True))


def is_admin(member: Json) -> bool:
    return member.get("status") in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)


def _only(data: Json, *names: str) -> Json:
    return {name: data[name] for name in names if data.get(name) is not None}
