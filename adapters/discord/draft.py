"""A screen as the parts of a Discord message."""

import io
from dataclasses import dataclass
from typing import Any

import discord

from adapters.discord.markup import escape, markdown, mentioned, with_notice
from bot.screen import MAX_ALT, Button, Document, Screen, Tone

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

    @classmethod
    def of(cls, screen: Screen, picture: bytes | None, notice: str = "") -> "Draft":
        """Without the picture, its words join the text."""
        text, mentions = markdown(screen.text), mentioned(screen.text)
        if picture is None:
            words = f"{text}\n\n{escape(screen.alt)}".strip()
            return cls(words, notice, None, "", screen.buttons, mentions)
        name = "tute.jpg" if picture.startswith(b"\xff\xd8") else "tute.png"
        return cls(text, notice, Document(name, picture), screen.alt[:MAX_ALT], screen.buttons, mentions)

    @property
    def content(self) -> str:
        return with_notice(self.text, self.notice)

    def to_send(self) -> dict[str, Any]:
        return self._common() | ({"files": self._files()} if self.file else {})

    def to_edit(self) -> dict[str, Any]:
        return self._common() | {"attachments": self._files()}

    def _common(self) -> dict[str, Any]:
        allowed = discord.AllowedMentions.none()
        allowed.users = [discord.Object(person) for person in self.mentions]
        return {"content": self.content, "view": self._view(), "allowed_mentions": allowed}

    def _files(self) -> list[discord.File]:
        if self.file is None:
            return []
        return [discord.File(io.BytesIO(self.file.content), self.file.name, description=self.alt or None)]

    def _view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(self.buttons):
            for button in row:
                view.add_item(
                    discord.ui.Button(
                        label=button.label[:MAX_LABEL],
                        custom_id=button.id,
                        style=_STYLES[button.tone],
                        disabled=not button.enabled,
                        row=number,
                    )
                )
        # The library keeps no stopped view, so every press, however old, reaches `on_interaction` alone.
        view.stop()
        return view
