"""Screens in Telegram's terms: HTML within the length limits, and inline keyboards."""

import re
from dataclasses import replace
from html import escape
from typing import Any

from bot.language.text import Span, lines, plain
from bot.ui.buttons import Verb, button_id
from bot.ui.rows import filled_rows
from bot.ui.screen import Button, Screen, Tone

CAPTION = 1024  # also the most that an ephemeral text is known to take
TEXT = 4096
ALERT = 200

_STYLES = {
    Tone.PLAIN: {},
    Tone.BLUE: {"style": "primary"},
    Tone.GREEN: {"style": "success"},
    Tone.RED: {"style": "danger"},
}
_LIVE = button_id(Verb.LIVE, "")  # followed by the table
_SHORTEST_ALT = 40
_OURS = "\u2063"  # goes before a command that the bot itself names
_TAPPABLE = re.compile(
    rf"(?P<ours>{_OURS}/\w+(?:@\w+)?|https://t\.me/\w+\?start(?:group)?=[\w-]+)"
    r"|(?P<number>\d(?:[ ().-]{0,2}\d){5,})"
    r"|[@/#$]|[.:](?=\S)"
)


def length(text: str) -> int:
    """The length in UTF-16 units, as Telegram counts: an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def shortened(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def tappable(command: str) -> str:
    """Mark a command that the bot names, so that it stays a link. Any other could be a player's name."""
    return _OURS + command


def untagged(text: str) -> str:
    """Remove the marks of `tappable`, for a toast or an alert."""
    return text.replace(_OURS, "")


def html(screen: Screen, limit: int, *, pictured: bool, skew: int = 0) -> str:
    """The screen's text as HTML of at most `limit` characters.

    Photos have no alt text here, so the picture's words follow in a quote, folded if it is `pictured`.
    A countdown runs on Telegram's clock, which is `skew` seconds ahead of the host's.
    """
    parts, room = [], limit
    for span in screen.text:
        if room > 0 and (whole := span.text if span.link else _inert(span.text)):
            text = shortened(whole, room)
            parts.append(_tagged(span, escape(text, quote=False), skew))
            room = room - length(text) if text == whole else 0
    if (alt := _new_in_alt(screen)) and room > _SHORTEST_ALT:
        alt = escape(shortened(_inert(alt), room - 1), quote=False)
        parts.append(f"\n<blockquote{' expandable' if pictured else ''}>{alt}</blockquote>")
    return "".join(parts)


def unformatted(screen: Screen) -> Screen:
    """The same words with no formatting, for a server that refuses one of the tags."""
    return replace(screen, text=(Span(plain(lines(screen.text, _new_in_alt(screen)))),), alt="")


def _new_in_alt(screen: Screen) -> str:
    said = set(plain(screen.text).splitlines())
    return "\n".join(line for line in screen.alt.splitlines() if line not in said)


def _inert(text: str) -> str:
    """Put word joiners into whatever Telegram would turn into a link, command, tag or phone number."""

    def broken(found: re.Match[str]) -> str:
        if found["ours"]:
            return found[0].removeprefix(_OURS)
        return "\u2060".join(found[0]) if found["number"] else found[0] + "\u2060"

    return _TAPPABLE.sub(broken, text)


def _tagged(span: Span, text: str, skew: int) -> str:
    if span.mention:
        text = f'<a href="tg://user?id={int(span.mention)}">{text}</a>'
    elif span.until:
        text = f'<tg-time unix="{span.until + skew}" format="r">{text}</tg-time>'
    return f"<b>{text}</b>" if span.bold else text


def keyboard(screen: Screen, *, private: bool = False, main_app: str = "") -> dict[str, Any] | None:
    """The inline keyboard, as plain data: the library's objects cost as much CPU as the rest of a request.

    A Mini App opens from any `private` chat. A group needs `main_app`, the link to the bot's Main Mini App.
    Every button stays pressable: servers before Bot API 10.3 refuse a keyboard with a disabled one.
    """
    rows = [[_button(button, private, main_app) for button in row] for row in screen.buttons]
    return {"inline_keyboard": rows} if rows else None


def _button(button: Button, private: bool, main_app: str) -> dict[str, Any]:
    shown = {"text": button.label, **_STYLES[button.tone]}
    if main_app and not private and button.id.startswith(_LIVE):
        # The same link serves everyone, since Telegram signs each in. It costs the group no message.
        return shown | {"url": f"{main_app}?startapp={button.id.removeprefix(_LIVE)}"}
    if private and button.app_url.startswith("https://"):
        return shown | {"web_app": {"url": button.app_url}}
    return shown | ({"url": button.url} if button.url else {"callback_data": button.id})


def offers_live_table(screen: Screen) -> bool:
    return any(button.id.startswith(_LIVE) for row in screen.buttons for button in row)


def links_in_text(screen: Screen) -> Screen:
    """Write out the addresses of link buttons, for those that Telegram refuses, such as localhost."""
    links = [(Span(button.url, link=True),) for row in screen.buttons for button in row if button.url]
    rows = filled_rows(*([button for button in row if not button.url] for row in screen.buttons))
    return replace(screen, text=lines(screen.text, *links), buttons=rows) if links else screen
