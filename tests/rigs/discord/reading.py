"""A Discord message as a person reads it."""

import re

from bot.ui.screen import Tone
from tests.rigs.stage import Seen, SeenButton

EPHEMERAL, LOADING = 1 << 6, 1 << 7
LINK = 5  # a button's style

_TONES = {1: Tone.BLUE, 2: Tone.PLAIN, 3: Tone.GREEN, 4: Tone.RED}
_TOKEN = re.compile(r"\\([^\w\s]|_)|<@(\d+)>|<t:(\d+):R>|<(https://[^\s<>]+)>|\*\*|\u200b")
# What Discord's apps would turn into something other than text.
_LIVE = re.compile(
    r"[*_~|`\[<\\]|@everyone|@here|\w://|\w[.。][a-z]{2}|\w@\w|:[a-z_]+:|^ *(?:[>#-] |-#|\d+\. )",
    re.MULTILINE,
)


def read(content, names):
    """Without markup. A mention reads "@Ana", and a countdown "at" its Unix time."""

    def shown(token):
        escaped, person, moment, link = token.groups()
        if person:
            return "@" + names.get(person, "unknown-user")
        return f"at {moment}" if moment else escaped or link or ""

    return _TOKEN.sub(shown, content)


def stray_markup(content):
    """Markup other than bold, mentions, countdowns and the quotation of a notice."""
    text, notice = split_notice(content)
    bare = _TOKEN.sub("\0", f"{text}\n{notice}")
    stars = sum(token[0] == "**" for token in _TOKEN.finditer(content))
    return _LIVE.findall(bare) + ["**"] * (stars % 2)


def split_notice(content):
    """The bot quotes a notice at the foot of a message."""
    lines = content.split("\n")
    text = "\n".join(line for line in lines if not line.startswith("> "))
    return text, "\n".join(line[2:] for line in lines if line.startswith("> "))


def pinged(content, allowed):
    """Who a new message notifies."""
    people = [token[2] for token in _TOKEN.finditer(content) if token[2]]
    if allowed is not None and "users" not in allowed.get("parse", ()):
        people = [person for person in people if person in map(str, allowed.get("users", ()))]
    return tuple(dict.fromkeys(people))


def seen(message, names, file=None, mentions=(), *, direct=False):
    """A notice above a hand is left out of its text, as an alert would be. `raw["content"]` has it."""
    text, notice = split_notice(message["content"])
    attachment = next(iter(message["attachments"]), {})
    is_picture = attachment.get("filename", "").endswith((".png", ".jpg"))
    return Seen(
        id=message["id"],
        text=read(text or notice, names),
        private=direct or bool(message["flags"] & EPHEMERAL),
        rows=tuple(tuple(map(_button, row["components"])) for row in message["components"]),
        picture=file if is_picture else None,
        alt=attachment.get("description") or "",
        mentions=tuple(mentions),
        document=None if is_picture else file,
        raw=message,
    )


def _button(button):
    if button["style"] == LINK:
        return SeenButton(button["label"], "", url=button["url"])
    return SeenButton(
        button["label"], button["custom_id"], _TONES[button["style"]], not button.get("disabled")
    )
