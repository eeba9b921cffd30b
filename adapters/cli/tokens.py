"""What a token looks like: enough to catch a wrong paste, and to keep every token out of what is printed."""

import re
from collections.abc import Iterable
from typing import NamedTuple


class TokenKind(NamedTuple):
    platform: str
    shape: re.Pattern[str]
    looks: str
    source: str
    steps: tuple[str, ...]
    home: str  # what the bot is added to

    @property
    def title(self) -> str:
        return self.platform.title()

    @property
    def setting(self) -> str:
        return f"{self.platform.upper()}_TOKEN"

    @property
    def file_setting(self) -> str:
        return f"{self.setting}_FILE"


DISCORD = TokenKind(
    "discord",
    re.compile(r"[\w-]+\.[\w-]+\.[\w-]+", re.ASCII),
    "three parts joined by dots; it is not the client secret or the public key",
    "the Bot page of your application at https://discord.com/developers/applications",
    (
        "Open https://discord.com/developers/applications and press New Application.",
        "On its Bot page, press Reset Token and copy the token. No privileged intent is needed.",
        "On its Installation page, add the scope `bot` under Guild Install.",
    ),
    "server",
)
TELEGRAM = TokenKind(
    "telegram",
    re.compile(r"\d+:[\w-]+", re.ASCII),
    "digits, a colon, then letters and digits",
    "https://t.me/BotFather",
    (
        "Open https://t.me/BotFather and send /newbot.",
        "Choose a name and a username, and copy the token from its answer.",
    ),
    "group",
)
KINDS = (DISCORD, TELEGRAM)

_PREFIX = re.compile(r"^(bot\s+|bot(?=\d+:))", re.IGNORECASE)
_WRAPPING = " \t\r\n\u00a0\u200b\ufeff\"'`“”‘’«»<>"
_SECRETS = re.compile(
    r"""
    (?<![\w-])[\w-]{20,}\.[\w-]{5,8}\.[\w-]{25,}        # a Discord bot's token
    | (?<!\d)\d{5,}(?::|%3[Aa])[\w-]{30,}               # a Telegram bot's
    | aW50ZXJhY3Rpb246[\w-]+                            # an interaction's, by how it starts
    | (?P<route>/(?:webhooks|interactions)/\d+/)[^/\s?'"]+    # or by its place in an address
    | (?<=://)[^/\s@:]+:[^/\s@]+(?=@)                   # a proxy's password
    """,
    re.VERBOSE | re.ASCII,
)


def read_token(kind: TokenKind, pasted: str) -> str:
    """Find the token in what was pasted. Raises ValueError, whose text follows the token's name."""
    token = _PREFIX.sub("", pasted.strip(_WRAPPING)).strip(_WRAPPING)
    if kind.shape.fullmatch(token):
        return token
    for other in KINDS:
        if other.shape.fullmatch(token):
            raise ValueError(f"holds a {other.title} token, which belongs in {other.setting}.")
    if token.startswith(("$", "%", "{{")) or re.match(r"(?!http)\w+://", token):
        raise ValueError("holds a reference that nothing has replaced with the token. Give the token itself.")
    if re.match(r"[.~]?/", token):
        raise ValueError(f"holds a path. To read the token from a file, name it in {kind.file_setting}.")
    raise ValueError(f"is not a {kind.title} bot token ({kind.looks}). Copy it whole from {kind.source}")


def redact(text: str, secrets: Iterable[str] = ()) -> str:
    """Hide these secrets, and whatever else looks like a token."""
    for secret in secrets:
        text = text.replace(secret, "[hidden]").replace(secret.replace(":", "%3A"), "[hidden]")
    return _SECRETS.sub(lambda found: f"{found['route'] or ''}[hidden]", text)
