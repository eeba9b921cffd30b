"""What an adapter tells the owner: about its token, its commands, and a live trial."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple


class PlatformError(Exception):
    """A platform can't be used. The text is one line that says what to do, and holds no token."""


class PlatformUnreachable(PlatformError):
    """The network or the platform is down; the token may well be good."""


class Mark(StrEnum):
    OK = "ok"  # a plain fact
    NOTE = "note"  # worth knowing, or it could not be checked
    FAIL = "FAIL"  # players would go unheard, or the bot can't be invited


class Finding(NamedTuple):
    mark: Mark
    text: str  # whole sentences; a fault's ends with its cure


class Identity(NamedTuple):
    name: str
    invite: str  # the link that adds the bot to a server or a group
    findings: tuple[Finding, ...] = ()  # only from a thorough check, which changes nothing either


class CommandsState(StrEnum):
    """Whether the platform offers players our commands: Discord's slash commands, or Telegram's menu."""

    PENDING = "pending"
    CURRENT = "current"
    FAILING = "failing"  # the last attempt to write them failed, and another is to come


CommandsReport = Callable[[CommandsState], None]


class CanaryStep(NamedTuple):
    """One request or wait of `tute doctor --live`. Its texts hold no token, name or id."""

    route: str  # such as "post the table" or "hand by private chat"
    worked: bool
    seconds: float
    cause: str = ""  # of a failure, such as "HTTP 403, code 50013"
