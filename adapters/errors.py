"""What an adapter tells the owner about its token."""

from typing import NamedTuple


class PlatformError(Exception):
    """A platform can't be used. The text is one line that says what to do, and holds no token."""


class PlatformUnreachable(PlatformError):
    """The network or the platform is down; the token may well be good."""


class Identity(NamedTuple):
    name: str
    invite: str  # the link that adds the bot to a server or a group
