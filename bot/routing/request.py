"""A command or a press, on its way to its handler."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from bot.language.words import Refused, Words
from bot.model.options import Value
from bot.model.people import Caller, PersonId, Place
from bot.store.communities import Community
from bot.ui.buttons import unknown_button
from bot.ui.reply import Reply

Choice = TypeVar("Choice", bound=StrEnum)


@dataclass(frozen=True, slots=True)
class Request:
    caller: Caller
    community: Community  # where the caller is; a table's own may differ
    w: Words  # the caller's language
    public_w: Words  # the community's
    options: Mapping[str, Value] = field(default_factory=dict)  # a command's, checked against its declaration
    arguments: tuple[str, ...] = ()  # a button's; anyone can forge them, so read them with the methods below

    @property
    def who(self) -> PersonId:
        return self.caller.person.id

    @property
    def place(self) -> Place:
        return self.caller.place

    def word(self, index: int) -> str:
        if index >= len(self.arguments):
            raise unknown_button()
        return self.arguments[index]

    def number(self, index: int) -> int:
        word = self.word(index)
        if not word.isdecimal() or len(word) > 15:
            raise unknown_button()
        return int(word)

    def choice(self, index: int, kind: type[Choice]) -> Choice:
        try:
            return kind(self.word(index))
        except ValueError:
            raise unknown_button() from None

    def yes_or_no(self, index: int) -> bool:
        if self.word(index) not in ("yes", "no"):
            raise unknown_button()
        return self.word(index) == "yes"

    def require_chat(self) -> None:
        """Refuse a caller whom no platform vouches for. A link may be in the wrong hands."""
        if self.caller.by_link:
            raise Refused("That can be done only in your chat.")

    def require_moderator(self) -> None:
        self.require_chat()
        if not (self.caller.moderator or self.place.private):
            raise Refused("Only a moderator can change the settings.")


Handler = Callable[[Request], Awaitable[Reply]]
