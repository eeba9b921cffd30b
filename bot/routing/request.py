"""A command or a press, on its way to its handler."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from bot.language.words import Words
from bot.model.options import Value
from bot.model.people import Caller, PersonId, Place
from bot.store.communities import Community
from bot.store.database import Transaction
from bot.ui.buttons import Verb, unknown_button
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


Handler = Callable[[Request], Awaitable[Reply]]


class Handlers:
    """A family of commands and buttons. A handler turns a request down by raising `Refused`."""

    commands: Mapping[str, Handler] = {}
    buttons: Mapping[Verb, Handler] = {}

    def resume(self) -> None:
        """A platform has connected: go on with whatever was stored."""

    async def erase(self, tx: Transaction, person: PersonId) -> None:
        """Its part of `forget`. The person has already left their tables."""

    async def sweep(self, tx: Transaction, now: float) -> None:
        """Every hour: erase what is kept only for a time."""
