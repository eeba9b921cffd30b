"""The chat that an owner names for `tute doctor --live`: by a link, a name or an id."""

import re
from collections.abc import Collection

from adapters.cli.problems import Problem
from adapters.cli.tokens import DISCORD, TELEGRAM, TokenKind

HOW_TO_NAME = (
    "On Discord, use Copy Link on a channel. On Telegram, use Copy Link on any message of a group,"
    " or give its @name or id."
)
_SHORTEST_DISCORD_ID = 17
_FORMS = (
    (DISCORD, r"(?:\w+\.)?discord(?:app)?\.com/channels/\d+/(\d+)(?:/\d+)?", r"\1"),
    (DISCORD, r"#(\d+)", r"\1"),
    (TELEGRAM, r"t\.me/c/(\d+)(?:(/\d+)?/\d+)?", r"-100\1\2"),
    (TELEGRAM, r"t\.me/(?!joinchat)([a-z]\w{3,})(?:(/\d+)?/\d+)?", r"@\1\2"),
    (TELEGRAM, r"web\.telegram\.org/a/#(-\d+)", r"\1"),
    (TELEGRAM, r"((?:@[a-z]\w{3,}|-\d+)(?:/\d+)?)", r"\1"),
)


def read_chat(pasted: str, kinds: Collection[TokenKind]) -> tuple[TokenKind, str]:
    """The platform, and the chat as its canary takes it. `kinds` are those with a token. Raises `Problem`."""
    text = re.sub(r"^https?://|/?(\?.*)?$", "", pasted.strip(" \t\r\n\ufeff\"'“”<>"), flags=re.IGNORECASE)
    if text.isascii() and text.isdigit():
        likely = DISCORD if len(text) >= _SHORTEST_DISCORD_ID else TELEGRAM
        return likely if likely in kinds else next(iter(kinds)), text
    for kind, form, chat in _FORMS:
        if found := re.fullmatch(form, text, re.IGNORECASE | re.ASCII):
            if kind not in kinds:
                raise Problem(f"That chat is on {kind.title}, and {kind.setting} is not set.")
            return kind, found.expand(chat)
    raise Problem(f"That names no chat, and an invite link won't do. {HOW_TO_NAME}")
