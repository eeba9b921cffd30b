"""Telegram's errors, as the faults that the bot knows how to heal."""

import os
import re
from datetime import timedelta

from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken, RetryAfter, TelegramError

from bot.delivery.surface import Fault, Flooded, MessageGone, Moved, NoPermission, PlaceGone, TransientFault

# The library is moving from numbers of seconds to timedelta, and warns whoever has not opted in.
os.environ.setdefault("PTB_TIMEDELTA", "1")


class Rejected(TransientFault):
    """Telegram turned the request down for a reason that has no cure here. It did not go through."""


class UnknownFile(Rejected):
    """A file id has lapsed."""


class NoEphemerals(Rejected):
    """This chat takes no ephemeral message, or none that was not asked for."""


class TooLate(Rejected):
    """The press or the command is too old to be answered."""


class Unchanged(Fault):
    """The message already shows this."""


class NoPhotos(NoPermission):
    """The group allows the bot words only."""


class PictureRefused(Rejected):
    """Telegram could not process this picture. Another may go through."""


class MarkupRefused(Rejected):
    """The server does not know one of the text's tags."""


class LinkRefused(Rejected):
    """A button's address is not one that Telegram takes."""


class TopicGone(PlaceGone):
    """The topic is gone, but its chat is still there."""


class NotText(MessageGone):
    """A photo can't be edited into text."""


class NotPhoto(Rejected):
    """A text has no caption."""


class TooOld(MessageGone):
    """A bot can delete nothing over 48 hours old."""


# Telegram gives these errors no codes, so their text decides. The first match wins.
_BY_TEXT: tuple[tuple[type[Fault], tuple[str, ...]], ...] = (
    (Unchanged, ("not modified",)),
    (NoPhotos, ("to send photos", "send_photos_forbidden", "send_media_forbidden")),
    (UnknownFile, ("file identifier", "file_reference", "file reference")),
    (
        PictureRefused,
        ("image_process_failed", "photo_invalid", "photo_save_file_invalid", "photo_ext_invalid"),
    ),
    (MarkupRefused, ("can't parse entities", "entity_", "entities_too_long")),
    (LinkRefused, ("button url", "web app url", "button_url_invalid", "button_type_invalid")),
    (NoEphemerals, ("bot_not_admin", "chat_not_supergroup")),
    (TooLate, ("query is too old",)),
    (NotText, ("no text in the message",)),
    (NotPhoto, ("no caption in the message",)),
    (TopicGone, ("thread not found", "topic_deleted")),
    (PlaceGone, ("chat not found", "channel_private", "kicked")),
    (PlaceGone, ("not a member", "was deleted", "deactivated", "blocked by", "can't initiate")),
    (MessageGone, ("to edit not found", "to delete not found", "message not found", "message_id_invalid")),
    (MessageGone, ("can't be edited",)),
    (TooOld, ("can't be deleted",)),
    (NoPermission, ("rights", "no write access", "topic_closed", "_forbidden", "chat_restricted")),
)


def fault_of(error: TelegramError) -> Fault:
    if isinstance(error, RetryAfter):
        return Flooded(_seconds(error))
    if isinstance(error, ChatMigrated):
        return Moved(str(error.new_chat_id))
    if isinstance(error, InvalidToken):
        return TransientFault("the token was rejected")  # the library's own text may quote it
    if not isinstance(error, BadRequest | Forbidden):
        return TransientFault(error.message)
    text = re.sub(r"\w+://\S+", "…", error.message.lower())  # it may quote a link that holds a secret
    otherwise = NoPermission if isinstance(error, Forbidden) else Rejected
    return next((kind for kind, signs in _BY_TEXT if any(sign in text for sign in signs)), otherwise)(text)


def _seconds(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
