"""A screen as the page gets it."""

import base64
from typing import Any

from bot.screens.hand_buttons import is_slot
from bot.ui.rows import filled_rows
from bot.ui.screen import Button, Screen
from render.painter import card_spots

_ABREAST = 3


def as_json(screen: Screen, picture: bytes | None) -> dict[str, Any]:
    """The picture travels with its buttons, so that the page never shows one without the other."""
    # A chat holds a message by its foot, and a page by its head: here what comes and goes is under the cards.
    rows = screen.buttons
    held = [number for number, row in enumerate(rows) if is_slot(row[0])]
    first, end = (held[0], held[-1] + 1) if held else (0, 0)
    foot = rows[end:]
    if held and sum(map(len, foot)) <= _ABREAST:  # a row saved is a larger picture
        foot = filled_rows([button for row in foot for button in row])
    parts = {"cards": rows[first:end], "calls": rows[:first], "foot": foot}
    return {
        "text": [{"text": span.text, "bold": span.bold} for span in screen.text],
        "picture": f"data:image/png;base64,{base64.b64encode(picture).decode()}" if picture else None,
        "alt": screen.alt,
        "spots": card_spots(screen.scene) if screen.scene and held else (),
        "buttons": [[_button(b, part) for b in row] for part, rows in parts.items() for row in rows],
    }


def _button(button: Button, part: str) -> dict[str, Any]:
    tone = button.tone.name.lower()
    return {"label": button.label, "id": button.id, "tone": tone, "enabled": button.enabled, "part": part}
