"""Who is asking, and from where. Ids are the platform's own, as text."""

from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True, slots=True)
class Place:
    platform: str  # "discord", "telegram", "web"
    community: str  # the server or group
    channel: str  # the channel or thread; on Telegram, the group again
    topic: str = ""  # a part of the channel that has no id of its own: a Telegram forum topic
    private: bool = False  # one person's own chat with the bot, where a table has no public side


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str
    locale: str | None = None  # as the platform gives it: "es-419", "fr"


class Permission(Enum):
    VIEW_CHANNEL = auto()
    SEND_MESSAGES = auto()
    SEND_IN_THREADS = auto()
    ATTACH_FILES = auto()


# Without this a table still plays, in words.
PICTURE_PERMISSIONS = frozenset({Permission.ATTACH_FILES})


@dataclass(frozen=True, slots=True)
class Caller:
    person: Person
    place: Place
    moderator: bool = False
    community_locale: str | None = None
    missing: tuple[Permission, ...] = ()  # what the bot needs in this place and is known to lack
