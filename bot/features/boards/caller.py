"""The standing of whoever asks for a page."""

from contextlib import suppress

from bot.ledger.ledger import newcomer
from bot.ledger.store import players
from bot.ledger.store.players import Player
from bot.routing.request import Request
from bot.store.database import Database, StoreUnavailable


async def caller_here(db: Database, request: Request) -> Player:
    """The caller's standing in this community, under their present name. Looking stores no new player."""
    person = request.caller.person
    player = await players.find(db, request.community.id, person.id)
    if player is None:
        return newcomer(request.community.id, person.name)
    if player.name != person.name:
        with suppress(StoreUnavailable):  # the new name can wait; the page need not
            async with db.transaction() as tx:
                await players.rename(tx, player.id, person.name)
    return player._replace(name=person.name)
