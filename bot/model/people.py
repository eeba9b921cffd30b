"""Who is asking, and from where. Ids are the platform's own, as text."""

import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

MAX_NAME = 24
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def shown_name(name: str, limit: int = MAX_NAME) -> str:
    """One line that can't turn the text around it, in at most `limit` UTF-16 units, as chats count."""
    kept = (
        letter
        for letter in " ".join(name.split())
        if unicodedata.category(letter) not in ("Cc", "Cs")
        and unicodedata.bidirectional(letter) not in _DIRECTION_MARKS
    )
    units = "".join(kept).strip().encode("utf-16-le")
    if len(units) <= 2 * limit:
        return units.decode("utf-16-le") or "?"
    return units[: 2 * limit - 2].decode("utf-16-le", "ignore").rstrip() + "…"


@dataclass(frozen=True, slots=True)
class Place:
    platform: str  # "discord", "telegram", "web"
    community: str  # the server or group
    channel: str  # the channel or thread; on Telegram, the group again
    topic: str = ""  # a part of the channel that has no id of its own: a Telegram forum topic
    private: bool = False  # one person's own chat with the bot, where a table has no public side

    def same_community(self, other: "Place") -> bool:
        return (self.platform, self.community) == (other.platform, other.community)


class PersonId(NamedTuple):
    platform: str
    id: str

    def __str__(self) -> str:
        return f"{self.platform}:{self.id}"

    @classmethod
    def parse(cls, stored: str) -> "PersonId":
        return cls(*stored.split(":", 1))


@dataclass(frozen=True, slots=True)
class Person:
    id: PersonId
    name: str  # fit to be shown, whatever was given
    locale: str | None = None  # as the platform gives it: "es-419", "fr"

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", shown_name(self.name))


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
