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
    keeps_file: bool = False  # an edit leaves the message's own in place

    @classmethod
    def of(cls, screen: Screen, picture: bytes | None, notice: str = "") -> "Draft":
        """Without the picture, its words join the text."""
        text, mentions = markdown(screen.text), mentioned(screen.text)
        if picture is None:
            words = f"{text}\n\n{escape(screen.alt)}".strip()
            return cls(words, notice, None, "", screen.buttons, mentions)
        name = "tute.jpg" if picture.startswith(b"\xff\xd8") else "tute.png"
        return cls(text, notice, Document(name, picture), screen.alt[:MAX_ALT], screen.buttons, mentions)

    @classmethod
    def around_picture(cls, screen: Screen, notice: str = "") -> "Draft":
        """For a message that already holds the screen's picture."""
        text, mentions = markdown(screen.text), mentioned(screen.text)
        return cls(text, notice, buttons=screen.buttons, mentions=mentions, keeps_file=True)

    @property
    def content(self) -> str:
        return with_notice(self.text, self.notice)

    def to_send(self) -> dict[str, Any]:
        return self._common() | ({"files": self._files()} if self.file else {})

    def to_edit(self) -> dict[str, Any]:
        return self._common() | ({} if self.keeps_file else {"attachments": self._files()})

    def _common(self) -> dict[str, Any]:
        allowed = discord.AllowedMentions.none()
        allowed.users = [discord.Object(person) for person in self.mentions]
        return {"content": self.content, "view": _Rows(self.buttons), "allowed_mentions": allowed}

    def _files(self) -> list[discord.File]:
        if self.file is None:
            return []
        return [discord.File(io.BytesIO(self.file.content), self.file.name, description=self.alt or None)]


class _Rows(discord.ui.View):
    """Buttons to send, and no more: presses are answered by `on_interaction`, however old they are."""

    def __init__(self, rows: tuple[tuple[Button, ...], ...]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # the library neither keeps a stopped view nor listens for it

    def to_components(self) -> list[dict[str, Any]]:
        # Written out, because the library's own button objects are a sixth of what a request costs.
        return [{"type": 1, "components": [_component(button) for button in row]} for row in self._rows]


def _component(button: Button) -> dict[str, Any]:
    return {
        "type": 2,
        "style": _STYLES[button.tone].value,
        "label": button.label[:MAX_LABEL],
        "custom_id": button.id,
        "disabled": not button.enabled,
    }
