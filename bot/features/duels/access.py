"""Who may play a duel, and whom they are shown. It is asked at each step, since bars and settings change."""

from collections.abc import Sequence

from bot.features.duels import store
from bot.features.duels.model import Duel, Duellist
from bot.language.words import Refused, Words
from bot.model.people import PersonId, shown_name
from bot.routing.services import Services
from bot.store.database import Reader
from bot.tables.gate import Gate

NAME_LETTERS = 16


async def own_duel(services: Services, db: Reader, number: int, person: PersonId) -> tuple[Duel, int]:
    """A duel and the person's side in it, or `Refused`."""
    duel = await store.find(db, number, services.clock.now())
    if duel is None:
        raise Refused("That duel is no longer here.")
    if (side := duel.side_of(person)) is None:
        raise Refused("That duel is for someone else.")
    return duel, side


def _homes(*sides: Duellist) -> set[int]:
    return {side.community for side in sides if side.community is not None}


async def require_play(gate: Gate, db: Reader, side: Duellist, *, outside: bool) -> None:
    """Refuse someone for a reason of their own, which they may be told."""
    await gate.require_play(db, side.person, *_homes(side), outside=outside)


async def may_play(gate: Gate, db: Reader, sides: Sequence[Duellist], *, outside: bool) -> bool:
    """Whether each may play in both communities, since the duel speaks of each in the other's chat."""
    return all([await gate.may_play(db, side.person, *_homes(*sides), outside=outside) for side in sides])


async def rival_name(services: Services, w: Words, duel: Duel, reader: int) -> str:
    """What the other side is called for this one. Across chats, it is hidden while either is kept out."""
    if duel.across_chats and not await may_play(services.gate, services.db, duel.sides, outside=True):
        return w("Someone")
    return shown_name(duel.name_of(1 - reader), NAME_LETTERS, otherwise=w("Your rival"))
