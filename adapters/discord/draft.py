"""A screen as the parts of a Discord message."""

import io
from dataclasses import dataclass
from typing import Any

import discord

from adapters.discord.markup import escape, markdown, mentioned, with_notice
from bot.ui.screen import MAX_ALT, Button, Document, Screen, Tone

MAX_LABEL = 80

_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.BLUE: discord.ButtonStyle.primary,
    Tone.GREEN: discord.ButtonStyle.success,
    Tone.RED: discord.ButtonStyle.danger,
}


@dataclass(frozen=True, slots=True)
class Draft:
    text: str = ""  # Markdown
    notice: str = ""
    file: Document | None = None
    alt: str = ""
    buttons: tuple[tuple[Button, ...], ...] = ()
    mentions: tuple[int, ...] = ()
    kept_picture: int | None = None  # the id of the message's own attachment, which an edit leaves there

    @classmethod
    def of(cls, screen: Screen, picture: bytes | None, notice: str = "") -> "Draft":
        """The whole screen. With no picture, its alt text joins the message."""
        text, mentions = markdown(screen.text), mentioned(screen.text)
        if picture is None:
            words = f"{text}\n\n{escape(screen.alt)}".strip()
            return cls(words, notice, None, "", screen.buttons, mentions)
        name = "tute.jpg" if picture.startswith(b"\xff\xd8") else "tute.png"
        return cls(text, notice, Document(name, picture), screen.alt[:MAX_ALT], screen.buttons, mentions)

    @classmethod
    def around_picture(cls, screen: Screen, attachment: int, notice: str = "") -> "Draft":
        """The screen, for a message that already has its picture as this attachment."""
        text, mentions = markdown(screen.text), mentioned(screen.text)
        return cls(text, notice, None, screen.alt[:MAX_ALT], screen.buttons, mentions, attachment)

    @property
    def content(self) -> str:
        return with_notice(self.text, self.notice)

    def to_send(self) -> dict[str, Any]:
        return self._common() | ({"files": self._files()} if self.file else {})

    def to_edit(self) -> dict[str, Any]:
        kept = [_KeptPicture(self.kept_picture, self.alt)] if self.kept_picture else []
        return self._common() | {"attachments": kept or self._files()}

    def _common(self) -> dict[str, Any]:
        allowed = discord.AllowedMentions.none()
        allowed.users = [discord.Object(person) for person in self.mentions]
        return {"content": self.content, "view": _Rows(self.buttons), "allowed_mentions": allowed}

    def _files(self) -> list[discord.File]:
        if self.file is None:
            return []
        return [discord.File(io.BytesIO(self.file.content), self.file.name, description=self.alt or None)]


def picture_in(message: discord.Message) -> int | None:
    """The id of the message's attachment, if it has one."""
    return message.attachments[0].id if message.attachments else None


@dataclass(frozen=True, slots=True)
class _KeptPicture:
    """An attachment that an edit keeps, with new alt text. The library has no way to say that."""

    id: int
    alt: str

    def to_dict(self) -> dict[str, str]:
        return {"id": str(self.id), "description": self.alt}


class _Rows(discord.ui.View):
    """A view that only sends buttons. `on_interaction` answers their presses, however old they are."""

    def __init__(self, rows: tuple[tuple[Button, ...], ...]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # the library neither keeps a stopped view nor listens for it

    def to_components(self) -> list[dict[str, Any]]:
        # Written out, because the library's own button objects are a sixth of what a request costs.
        return [{"type": 1, "components": [_component(button) for button in row]} for row in self._rows]


def _component(button: Button) -> dict[str, Any]:
    common = {"type": 2, "label": button.label[:MAX_LABEL], "disabled": not button.enabled}
    if button.url:
        return common | {"style": discord.ButtonStyle.link.value, "url": button.url}
    return common | {"style": _STYLES[button.tone].value, "custom_id": button.id}
