"""The requests that put screens into chats. Each raises only a `Fault`."""

import json
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlencode

from telegram import Bot, InputMediaDocument, InputMediaPhoto, LinkPreviewOptions, Message
from telegram.constants import ParseMode
from telegram.error import TelegramError

from adapters.telegram.chatter import Chatter, sent_to
from adapters.telegram.faults import NotText, Unchanged, UnknownFile, fault_of
from adapters.telegram.markup import CAPTION, TEXT, html, keyboard
from adapters.telegram.reading import is_admin
from bot.delivery.surface import Fault
from bot.ui.screen import Document, Screen

T = TypeVar("T")

BLANK = "🃏"
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


@dataclass(frozen=True, slots=True)
class PrivateMessage:
    """An ephemeral message in a group or, with no group, a message in the user's own chat."""

    user: int
    group: int | None
    id: int
    date: int  # tells it from an older ephemeral message whose id it was given

    @classmethod
    def proven(cls, message: Message, user: int) -> "PrivateMessage | None":
        """None unless Telegram itself says that only this user sees the message."""
        date = int(message.date.timestamp())
        if message.chat.id == user:
            return cls(user, None, message.message_id, date)
        ephemeral = message.api_kwargs.get("ephemeral_message_id")
        return cls(user, message.chat.id, int(ephemeral), date) if ephemeral else None

    @property
    def chat(self) -> int:
        return self.group or self.user


async def called(request: Awaitable[T]) -> T:
    try:
        return await request
    except TelegramError as error:
        raise fault_of(error) from None


async def ask(bot: Bot, method: str, *, seconds: float | None = None, **parameters: object) -> Any:
    """The answer as plain data, for those that the library could fail to read. Raises its errors."""
    given = {name: v if isinstance(v, str) else json.dumps(v) for name, v in parameters.items()}
    return await bot.request.post(f"{bot.base_url}/{method}?{urlencode(given)}", read_timeout=seconds)


class Api:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.skew = 0  # seconds by which Telegram's clock is ahead of this host's
        self.chatter = Chatter()
        self.reused: dict[bytes, str | None] = {}  # pictures that are uploaded once, and their file ids
        self.watching: Callable[[int], AbstractContextManager[None]] = lambda chat: nullcontext()

    async def send(
        self, chat: int, topic: str, screen: Screen, picture: bytes | None, **more: Any
    ) -> Message:
        """Never for a secret: a server that doesn't know the ephemeral parameters posts to everyone."""
        common: dict[str, Any] = {
            "parse_mode": ParseMode.HTML,
            "api_kwargs": {"reply_markup": keyboard(screen), **sent_to(topic), **more},
        }
        file_id = self.reused.get(picture) if picture else None
        if picture is None:
            text = html(screen, TEXT, pictured=False, skew=self.skew)
            request = self.bot.send_message(chat, text, link_preview_options=_NO_PREVIEW, **common)
        else:
            caption = html(screen, CAPTION, pictured=True, skew=self.skew)
            request = self.bot.send_photo(
                chat,
                file_id or picture,
                caption,
                show_caption_above_media=True,
                filename="tute.png",
                **common,
            )
        try:
            with self.watching(chat):
                message = await called(request)
        except UnknownFile:
            if not (picture and file_id):
                raise
            self.reused[picture] = None
            return await self.send(chat, topic, screen, picture, **more)
        if picture in self.reused and message.photo:
            self.reused[picture] = message.photo[-1].file_id
        self.chatter.heard(message)
        return message

    async def edit(self, chat: int, message: int, screen: Screen, file: bytes | Document | None) -> None:
        buttons = {"reply_markup": keyboard(screen)}
        if file is None:
            text = html(screen, TEXT, pictured=False, skew=self.skew)
            request = self.bot.edit_message_text(
                text,
                chat,
                message,
                parse_mode=ParseMode.HTML,
                link_preview_options=_NO_PREVIEW,
                api_kwargs=buttons,
            )
        else:
            request = self.bot.edit_message_media(
                self._media(screen, file), chat, message, api_kwargs=buttons
            )
        with suppress(Unchanged), self.watching(chat):
            await called(request)

    async def reword(self, chat: int, message: int, screen: Screen) -> None:
        """A photo keeps its picture."""
        request = self.bot.edit_message_caption(chat, message, api_kwargs=self._caption(screen))
        with suppress(Unchanged), self.watching(chat):
            await called(request)

    async def show_privately(self, to: PrivateMessage, screen: Screen, file: bytes | Document | None) -> None:
        """A hand, or any other secret, gets into a message only by this or the next. No branch can post."""
        if to.group is None:
            await self.edit(to.user, to.id, screen, file)
        elif file is None:
            text, buttons = html(screen, CAPTION, pictured=False, skew=self.skew), keyboard(screen)
            await self._edit_ephemeral(
                "editEphemeralMessageText", to, text=text, parse_mode=ParseMode.HTML, reply_markup=buttons
            )
        else:
            media, buttons = self._media(screen, file), keyboard(screen)
            await self._edit_ephemeral("editEphemeralMessageMedia", to, media=media, reply_markup=buttons)

    async def reword_privately(self, to: PrivateMessage, screen: Screen) -> None:
        if to.group is None:
            await self.reword(to.user, to.id, screen)
        else:
            await self._edit_ephemeral("editEphemeralMessageCaption", to, **self._caption(screen))

    async def learn_name(self) -> None:
        with suppress(Fault):
            await called(self.bot.get_me())

    async def is_admin(self, chat: int, user: int) -> bool:
        with suppress(Fault):
            return is_admin(await called(ask(self.bot, "getChatMember", chat_id=chat, user_id=user)))
        with suppress(Fault):  # getChatMember is promised only to a bot that is an admin
            listed = await called(ask(self.bot, "getChatAdministrators", chat_id=chat))
            return any(admin["user"]["id"] == user for admin in listed)
        return False

    async def delete(self, chat: int, message: int) -> None:
        await called(self.bot.delete_message(chat, message))
        self.chatter.deleted(chat, message)

    async def blank(self, chat: int, message: int) -> None:
        """Take the words and the buttons off what can't be deleted."""
        with suppress(Unchanged):
            try:
                await called(self.bot.edit_message_text(BLANK, chat, message))
            except NotText:
                await called(self.bot.edit_message_caption(chat, message, caption=BLANK))

    async def tidy(self, chat: int, message: int) -> None:
        """Delete what does no harm if it stays."""
        with suppress(Fault):
            await self.delete(chat, message)

    async def tidy_private(self, message: PrivateMessage) -> None:
        if message.group is None:
            await self.tidy(message.user, message.id)
        else:
            with suppress(Fault):
                await self._ephemeral("deleteEphemeralMessage", message)

    async def _edit_ephemeral(self, method: str, message: PrivateMessage, **more: Any) -> None:
        with self.watching(message.chat):
            await self._ephemeral(method, message, **more)

    async def _ephemeral(self, method: str, message: PrivateMessage, **more: Any) -> None:
        where = {"chat_id": message.group, "receiver_user_id": message.user}
        with suppress(Unchanged):
            await called(
                self.bot.do_api_request(method, {**where, "ephemeral_message_id": message.id, **more})
            )

    def _caption(self, screen: Screen) -> dict[str, Any]:
        return {
            "caption": html(screen, CAPTION, pictured=True, skew=self.skew),
            "parse_mode": ParseMode.HTML,
            "show_caption_above_media": True,
            "reply_markup": keyboard(screen),
        }

    def _media(self, screen: Screen, file: bytes | Document) -> InputMediaPhoto | InputMediaDocument:
        caption = html(screen, CAPTION, pictured=True, skew=self.skew)
        if isinstance(file, Document):
            return InputMediaDocument(file.content, caption, ParseMode.HTML, filename=file.name)
        # With the caption on top, the buttons lie right under the cards and never move as the words change.
        photo = self.reused.get(file) or file
        return InputMediaPhoto(
            photo, caption, ParseMode.HTML, show_caption_above_media=True, filename="tute.png"
        )
