"""The chat that an owner names for `tute doctor --live`: by a link, a name, a title or an id."""

import re
from collections.abc import Callable, Collection, Mapping

from adapters.cli.problems import Problem
from adapters.cli.tokens import DISCORD, TELEGRAM, TokenKind

HOW_TO_NAME = (
    "On Discord, use Copy Link on a channel. On Telegram, use Copy Link on any message of a group,"
    " or give its @name, title or id."
)
NO_LINK = "A small Telegram group has no link: send /start@YourBot there, and it will be listed."
_AROUND = " \t\r\n\ufeff\"'“”<>"
_SHORTEST_DISCORD_ID = 17
_FORMS = (
    (DISCORD, r"(?:\w+\.)?discord(?:app)?\.com/channels/\d+/(\d+)(?:/\d+)?", r"\1"),
    (DISCORD, r"#(\d+)", r"\1"),
    (TELEGRAM, r"t\.me/c/(\d+)(?:(/\d+)?/\d+)?", r"-100\1\2"),
    (TELEGRAM, r"t\.me/(?!joinchat)([a-z]\w{3,})(?:(/\d+)?/\d+)?", r"@\1\2"),
    (TELEGRAM, r"web\.telegram\.org/a/#(-\d+)", r"\1"),
    (TELEGRAM, r"((?:@[a-z]\w{3,}|-\d+)(?:/\d+)?)", r"\1"),
)


def read_chat(
    pasted: str, kinds: Collection[TokenKind], groups: Callable[[], Mapping[int, str]] = dict
) -> tuple[TokenKind, str]:
    """Return the platform, and the chat as its canary takes it. Raises `Problem`.

    `kinds` are the platforms with a token. `groups` gives the titles of Telegram groups, by id.
    """
    text = re.sub(r"^https?://|/?(\?.*)?$", "", pasted.strip(_AROUND), flags=re.IGNORECASE)
    if text.isascii() and text.isdigit():
        likely = DISCORD if len(text) >= _SHORTEST_DISCORD_ID else TELEGRAM
        return likely if likely in kinds else next(iter(kinds)), text
    for kind, form, chat in _FORMS:
        if found := re.fullmatch(form, text, re.IGNORECASE | re.ASCII):
            if kind not in kinds:
                raise Problem(f"That chat is on {kind.title}, and {kind.setting} is not set.")
            return kind, found.expand(chat)
    titled = [
        chat for chat, title in groups().items() if title.casefold() == pasted.strip(_AROUND).casefold()
    ]
    if len(titled) > 1:
        raise Problem("Several groups have that title. Run `tute doctor --live` alone, and pick one.")
    if not titled:
        raise Problem(f"That names no chat, and an invite link won't do. {HOW_TO_NAME} {NO_LINK}")
    return TELEGRAM, str(titled[0])
