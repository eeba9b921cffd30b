"""The Bot API requests that put screens into chats. They raise only a `Fault`."""

import asyncio
import io
import json
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlencode

from PIL import Image
from telegram import Bot, InputMediaDocument, InputMediaPhoto, LinkPreviewOptions, Message
from telegram.constants import ParseMode
from telegram.error import TelegramError

from adapters.telegram.chatter import Chatter, topic_parameters
from adapters.telegram.faults import (
    LinkRefused,
    MarkupRefused,
    NotText,
    PictureRefused,
    TopicGone,
    Unchanged,
    UnknownFile,
    fault_of,
)
from adapters.telegram.markup import (
    CAPTION,
    TEXT,
    html,
    keyboard,
    links_in_text,
    offers_live_table,
    unformatted,
)
from adapters.telegram.trimming import is_admin
from bot.delivery.surface import Fault
from bot.ui.screen import Document, Screen

T = TypeVar("T")
File = bytes | Document | None  # a picture, a document, or neither

BLANK = "🃏"
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_PNG = b"\x89PNG"


def ephemeral_id(message: Message) -> int | None:
    """The id of an ephemeral message. The library keeps it in `api_kwargs` only until it learns the field."""
    found = getattr(message, "ephemeral_message_id", None) or message.api_kwargs.get("ephemeral_message_id")
    return int(found) if found else None


@dataclass(frozen=True, slots=True)
class PrivateMessage:
    """An ephemeral message in a group or, with no group, a message in the user's own chat."""

    user: int
    group: int | None
    id: int
    date: int  # tells it from an older ephemeral message whose id it was given

    @classmethod
    def proven(cls, message: Message, user: int) -> "PrivateMessage | None":
        """Return the message's address if Telegram itself says that only this user sees it, else None."""
        date = int(message.date.timestamp())
        if message.chat.id == user:
            return cls(user, None, message.message_id, date)
        ephemeral = ephemeral_id(message)
        return cls(user, message.chat.id, ephemeral, date) if ephemeral else None

    @property
    def chat(self) -> int:
        return self.group or self.user


async def with_faults(request: Awaitable[T]) -> T:
    """Await a request, and raise the library's error as a `Fault`."""
    try:
        return await request
    except TelegramError as error:
        raise fault_of(error) from None


async def call_raw(bot: Bot, method: str, *, seconds: float | None = None, **parameters: object) -> Any:
    """Call a method and return plain JSON, where the library could fail to parse it. Raises its errors."""
    given = {name: v if isinstance(v, str) else json.dumps(v) for name, v in parameters.items()}
    return await bot.request.post(f"{bot.base_url}/{method}?{urlencode(given)}", read_timeout=seconds)


class Api:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.skew = 0  # seconds by which Telegram's clock is ahead of this host's
        self.chatter = Chatter()
        self.backs: bytes | None = None  # the picture of card backs, which is uploaded only once
        self._backs_id: str | None = None
        # Entered around every send and edit, with its chat.
        self.observe: Callable[[int], AbstractContextManager[None]] = lambda chat: nullcontext()

    async def send(
        self, chat: int, topic: str, screen: Screen, picture: bytes | None, **more: Any
    ) -> Message:
        """Post a message. Never send a secret: a server that lacks ephemeral messages posts to everyone."""

        async def request(screen: Screen, file: File) -> Message:
            common: dict[str, Any] = {
                "parse_mode": ParseMode.HTML,
                "api_kwargs": {
                    "reply_markup": self._keyboard(screen, chat),
                    **topic_parameters(topic),
                    **more,
                },
            }
            if not isinstance(file, bytes):
                text = html(screen, TEXT, pictured=False, skew=self.skew)
                return await self.bot.send_message(chat, text, link_preview_options=_NO_PREVIEW, **common)
            caption = html(screen, CAPTION, pictured=file != self.backs, skew=self.skew)
            sent = await self.bot.send_photo(
                chat, self._photo(file), caption, show_caption_above_media=True, filename="tute.png", **common
            )
            if file == self.backs and sent.photo:
                self._backs_id = sent.photo[-1].file_id
            return sent

        try:
            message = await self._show(chat, request, screen, picture)
        except TopicGone:
            if chat < 0 or not topic:
                raise
            return await self.send(chat, "", screen, picture, **more)  # the private chat is still there
        self.chatter.add(message)
        return message

    async def edit(self, chat: int, message: int, screen: Screen, file: File) -> None:
        async def request(screen: Screen, file: File) -> None:
            buttons = {"reply_markup": self._keyboard(screen, chat)}
            if file is None:
                await self.bot.edit_message_text(
                    html(screen, TEXT, pictured=False, skew=self.skew),
                    chat,
                    message,
                    parse_mode=ParseMode.HTML,
                    link_preview_options=_NO_PREVIEW,
                    api_kwargs=buttons,
                )
            else:
                await self.bot.edit_message_media(
                    self._media(screen, file), chat, message, api_kwargs=buttons
                )

        with suppress(Unchanged):
            await self._show(chat, request, screen, file)

    async def reword(self, chat: int, message: int, screen: Screen) -> None:
        """Change a photo's caption and buttons, and keep its picture."""

        async def request(screen: Screen, _: File) -> None:
            await self.bot.edit_message_caption(chat, message, api_kwargs=self._caption(screen, chat))

        with suppress(Unchanged):
            await self._show(chat, request, screen, None)

    async def edit_private(self, to: PrivateMessage, screen: Screen, file: File) -> None:
        """Edit a message that has proved private. Secrets go only by this and `reword_private`."""

        async def request(screen: Screen, file: File) -> None:
            buttons = self._keyboard(screen, to.chat)
            if file is None:
                text = html(screen, CAPTION, pictured=False, skew=self.skew)
                await self._ephemeral(
                    "editEphemeralMessageText",
                    to,
                    text=text,
                    parse_mode=ParseMode.HTML,
                    link_preview_options=_NO_PREVIEW,
                    reply_markup=buttons,
                )
            else:
                media = self._media(screen, file)
                await self._ephemeral("editEphemeralMessageMedia", to, media=media, reply_markup=buttons)

        if to.group is None:
            await self.edit(to.user, to.id, screen, file)
        else:
            with suppress(Unchanged):
                await self._show(to.chat, request, screen, file)

    async def reword_private(self, to: PrivateMessage, screen: Screen) -> None:
        async def request(screen: Screen, _: File) -> None:
            await self._ephemeral("editEphemeralMessageCaption", to, **self._caption(screen, to.chat))

        if to.group is None:
            await self.reword(to.user, to.id, screen)
        else:
            with suppress(Unchanged):
                await self._show(to.chat, request, screen, None)

    async def refresh_username(self) -> None:
        with suppress(Fault):
            await with_faults(self.bot.get_me())

    async def is_admin(self, chat: int, user: int) -> bool:
        with suppress(Fault):
            return is_admin(
                await with_faults(call_raw(self.bot, "getChatMember", chat_id=chat, user_id=user))
            )
        with suppress(Fault):  # getChatMember is promised only to a bot that is an admin
            return user in await self.admins(chat)
        return False

    async def admins(self, chat: int) -> set[int]:
        listed = await with_faults(call_raw(self.bot, "getChatAdministrators", chat_id=chat))
        return {admin["user"]["id"] for admin in listed}

    async def delete(self, chat: int, message: int) -> None:
        await with_faults(self.bot.delete_message(chat, message))
        self.chatter.mark_deleted(chat, message)

    async def blank(self, chat: int, message: int) -> None:
        """Take the words and the buttons off a message that can't be deleted."""
        with suppress(Unchanged):
            try:
                await with_faults(self.bot.edit_message_text(BLANK, chat, message))
            except NotText:
                await with_faults(self.bot.edit_message_caption(chat, message, caption=BLANK))

    async def try_delete(self, chat: int, message: int) -> None:
        with suppress(Fault):
            await self.delete(chat, message)

    async def try_delete_private(self, message: PrivateMessage) -> None:
        if message.group is None:
            await self.try_delete(message.user, message.id)
        else:
            with suppress(Fault):
                await with_faults(self._ephemeral("deleteEphemeralMessage", message))

    async def _show(
        self, chat: int, request: Callable[[Screen, File], Awaitable[T]], screen: Screen, file: File
    ) -> T:
        """Make a send or an edit. If Telegram refuses one part of it, try again with that part replaced."""
        while True:
            try:
                with self.observe(chat):
                    return await with_faults(request(screen, file))
            except UnknownFile:
                if not (file == self.backs and self._backs_id):
                    raise
                self._backs_id = None
            except MarkupRefused:
                if screen == (screen := unformatted(screen)):
                    raise
            except LinkRefused:
                if screen == (screen := links_in_text(screen)):
                    raise
            except PictureRefused:
                if not isinstance(file, bytes):
                    raise
                file = await self._instead_of(file)

    async def _instead_of(self, picture: bytes) -> bytes | None:
        """The next to try after a refused picture: its JPEG, then the card backs, then words alone."""
        if picture == self.backs:
            return None
        if picture.startswith(_PNG):
            with suppress(OSError):
                return await asyncio.to_thread(_as_jpeg, picture)
        return self.backs

    async def _ephemeral(self, method: str, message: PrivateMessage, **more: Any) -> None:
        where = {"chat_id": message.group, "receiver_user_id": message.user}
        await self.bot.do_api_request(method, {**where, "ephemeral_message_id": message.id, **more})

    def _keyboard(self, screen: Screen, chat: int) -> dict[str, Any] | None:
        main_app = self.bot.link if offers_live_table(screen) and self.bot.bot.has_main_web_app else ""
        return keyboard(screen, private=chat > 0, main_app=main_app)

    def _photo(self, picture: bytes) -> bytes | str:
        return self._backs_id if self._backs_id and picture == self.backs else picture

    def _caption(self, screen: Screen, chat: int) -> dict[str, Any]:
        return {
            "caption": html(screen, CAPTION, pictured=True, skew=self.skew),
            "parse_mode": ParseMode.HTML,
            "show_caption_above_media": True,
            "reply_markup": self._keyboard(screen, chat),
        }

    def _media(self, screen: Screen, file: bytes | Document) -> InputMediaPhoto | InputMediaDocument:
        caption = html(screen, CAPTION, pictured=file != self.backs, skew=self.skew)
        if isinstance(file, Document):
            return InputMediaDocument(file.content, caption, ParseMode.HTML, filename=file.name)
        # With the caption on top, the buttons lie right under the cards and never move as the words change.
        return InputMediaPhoto(
            self._photo(file), caption, ParseMode.HTML, show_caption_above_media=True, filename="tute.png"
        )


def _as_jpeg(png: bytes) -> bytes:
    jpeg = io.BytesIO()
    Image.open(io.BytesIO(png)).convert("RGB").save(jpeg, "JPEG", quality=90)
    return jpeg.getvalue()
