"""Who is asking, and from where. Ids are the platform's own, as text."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import NamedTuple, TypeVar

from anyascii import anyascii

from bot.model.aliases import new_alias

Key = TypeVar("Key")

MAX_NAME = 24
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"  # letters and signs that draw nothing


def _joins(letter: str) -> bool:
    """Whether it is one of the invisible marks that scripts, emoji and flags can't do without."""
    return letter in "\u200c\u200d" or "\U000e0020" <= letter <= "\U000e007f"


def shown_name(name: str, limit: int = MAX_NAME, *, otherwise: str = "?") -> str:
    """The name on one line, without control marks, cut to `limit` UTF-16 units, which is how chats count."""
    kept = (
        letter
        for letter in " ".join(name.split())
        if unicodedata.category(letter) not in ("Cc", "Cs")
        and (unicodedata.category(letter) != "Cf" or _joins(letter))
    )
    line = "".join(kept).strip()
    if not any(unicodedata.category(c)[0] in "LNPS" and c not in _BLANKS for c in line):
        return otherwise
    units = line.encode("utf-16-le")
    if len(units) <= 2 * limit:
        return units.decode("utf-16-le")
    return units[: 2 * limit - 2].decode("utf-16-le", "ignore").rstrip() + "…"


def told_apart(names: Mapping[Key, str], limit: int = MAX_NAME) -> dict[Key, str]:
    """The names cut to `limit`, with namesakes numbered in the order given: "Ana (1)", "Ana (2)".

    Names that differ only in case, accents or alphabet are namesakes, and so are those that the cut makes so.
    """
    shown = {key: shown_name(name, limit) for key, name in names.items()}
    bearers = Counter(map(_look, shown.values()))
    taken = set(bearers)
    for key, name in shown.items():
        number = 0
        while bearers[_look(name)] > 1 and _look(shown[key]) in taken:
            number += 1
            suffix = f" ({number})"
            shown[key] = shown_name(name, max(2, limit - len(suffix))) + suffix
        taken.add(_look(shown[key]))
    return shown


def _look(name: str) -> str:
    return "".join(anyascii(name).casefold().split())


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
        name = shown_name(self.name, otherwise="") or new_alias(Random(str(self.id)))
        object.__setattr__(self, "name", name)


class Permission(Enum):
    VIEW_CHANNEL = auto()
    SEND_MESSAGES = auto()
    SEND_IN_THREADS = auto()
    ATTACH_FILES = auto()


class Blame(Enum):
    """Whether it is a person's doing that the bot has lost a chat, or its right to write there."""

    CAUSED = auto()  # the platform named them
    MAYBE = auto()  # it named nobody, and they have the power to, or that can't be found out
    CLEAR = auto()


# Without this a table still plays, in words.
PICTURE_PERMISSIONS = frozenset({Permission.ATTACH_FILES})


@dataclass(frozen=True, slots=True)
class Caller:
    person: Person
    place: Place
    moderator: bool = False
    community_locale: str | None = None
    missing: tuple[Permission, ...] = ()  # what the bot needs in this place and is known to lack
    parent_channel: str = ""  # when the place is a thread
    channel_title: str = ""  # as people there write it, such as "#cards"; a thread's is its channel's
    by_link: bool = False  # at the live table, where whoever holds a link is the player


@dataclass(frozen=True, slots=True)
class Choices:
    """What a person has chosen for themselves, in every chat of their platform."""

    use_name: bool | None = None  # outside their community; None until they answer, and the alias shows
    alias: str = ""
    words_only: bool = False  # no pictures on their own screens
    plays_forced: bool = False  # an only legal card is played for them
    matches: int = 0  # finished, as far as it matters: a newcomer's screens explain more
    taught: bool = False  # a newcomer who has played the lesson through
    language: str | None = None  # of their own screens; None follows their app
