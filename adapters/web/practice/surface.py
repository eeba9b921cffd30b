"""The practice page as a platform: one person's private chat, with no public side."""

from bot.delivery.surface import Lane, Rate, Window
from bot.model.people import Blame, PersonId, Place
from bot.ui.screen import Screen

PLACE = Place("web", "practice", "page", private=True)
PLAYER = PersonId(PLACE.platform, "player")

_LANE = Lane("web")


class PageSurface:
    """A surface with no channel to post in. A reminder to play has nobody to reach, and is dropped."""

    platform = PLACE.platform
    overall: tuple[Rate, ...] = ()
    tables_per_channel = tables_per_community = 8  # a match waits while a lesson is played
    notifies = False
    shows_solo = True
    fast_tables: int | None = None

    def lane(self, place: Place) -> Lane:
        return _LANE

    async def post(self, place: Place, screen: Screen, picture: bytes | None, key: str) -> str:
        return key

    async def edit(self, place: Place, message: str, screen: Screen, picture: bytes | None) -> None:
        pass

    async def delete(self, place: Place, message: str) -> None:
        pass

    def messages_since(self, place: Place, message: str) -> int:
        return 0

    def window(self, table: int, person: PersonId, address: str) -> Window | None:
        return None

    async def place_for_table(self, place: Place, title: str, showing: int) -> Place | None:
        return place

    async def blame(self, place: Place, person: PersonId) -> Blame:
        return Blame.CLEAR

    async def private_place(self, person: PersonId) -> Place | None:
        return None
