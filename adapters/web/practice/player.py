"""The practice page's one visitor."""

from dataclasses import dataclass

from adapters.web.practice.memory import PageMemory
from adapters.web.practice.surface import PLACE, PLAYER
from bot.language.words import Words
from bot.model.people import Caller, Person, Place


@dataclass(frozen=True, slots=True)
class PracticePlayer:
    memory: PageMemory
    w: Words
    name: str = ""  # in place of the one that is kept

    secret = ""
    home = PLACE

    @property
    def person(self) -> Person:
        name = (self.name or self.memory.kept.player).strip()
        return Person(PLAYER, name or self.w("Guest"), self.w.language)

    @property
    def last_table(self) -> int | None:
        return self.memory.last_table

    def caller(self, place: Place = PLACE) -> Caller:
        return Caller(self.person, place)

    def offline_words(self, w: Words) -> str:
        return w("The game has stopped. Start it again and this page will carry on.")

    async def is_signed_in(self) -> bool:
        return True

    async def turned_to(self, table: int) -> None:
        await self.memory.keep_table(table)
