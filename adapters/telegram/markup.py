"""Screens in Telegram's terms: HTML within the length limits, and inline keyboards."""

from html import escape

from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from bot.screen import Screen, Tone
from bot.text import Span

CAPTION = 1024  # also the most that an ephemeral text is known to take
TEXT = 4096
ALERT = 200

_STYLES = {Tone.BLUE: "primary", Tone.GREEN: "success", Tone.RED: "danger"}
_SHORTEST_ALT = 40


def length(text: str) -> int:
    """As Telegram counts: an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def shortened(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def html(screen: Screen, limit: int, *, pictured: bool) -> str:
    """Photos have no alt text here, so the picture's words follow in a folded quote."""
    parts, room = [], limit
    for span in screen.text:
        if room > 0 and span.text:
            text = shortened(span.text, room)
            parts.append(_tagged(span, escape(text, quote=False)))
            room = room - length(text) if text == span.text else 0
    if screen.alt and room > _SHORTEST_ALT:
        alt = escape(shortened(screen.alt, room - 1), quote=False)
        parts.append(f"\n<blockquote{' expandable' if pictured else ''}>{alt}</blockquote>")
    return "".join(parts)


def _tagged(span: Span, text: str) -> str:
    if span.mention:
        text = f'<a href="tg://user?id={int(span.mention)}">{text}</a>'
    elif span.until:
        text = f'<tg-time unix="{span.until}" format="r">{text}</tg-time>'
    return f"<b>{text}</b>" if span.bold else text


def keyboard(screen: Screen) -> InlineKeyboardMarkup | None:
    """Every button stays pressable: servers before Bot API 10.3 refuse a keyboard with a disabled one."""
    rows = [
        [InlineKeyboardButton(b.label, callback_data=b.id, style=_STYLES.get(b.tone)) for b in row]
        for row in screen.buttons
    ]
    return InlineKeyboardMarkup(rows) if rows else None
