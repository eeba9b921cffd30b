"""Telling people of their turn, their result and new tables."""

from bot.features.calls.calls import Calls
from bot.features.calls.openings import OPENED, Openings
from bot.features.calls.watching import Watching
from bot.model.table import Table
from bot.routing.commands import Command
from bot.routing.feature import Feature
from bot.routing.services import Services
from bot.store.bulletins import BulletinKind
from bot.store.database import Transaction
from bot.ui.buttons import Verb

COMMANDS: tuple[Command, ...] = ()


def feature(services: Services) -> Feature:
    calls, watching = Calls(services.db, services.tables, services.bulletins), Watching(services)
    openings = Openings(services.db, services.tables, services.bulletins, services.clock)

    async def follow(tx: Transaction, before: Table | None, after: Table) -> None:
        await openings.follow(tx, before, after)
        await calls.follow(tx, before, after)

    return Feature(
        buttons={Verb.WATCH: watching.press},
        bulletins=calls.bulletin_kinds() | {OPENED: BulletinKind(openings.render)},
        on_table_change=follow,
        erase=watching.erase,
        move=lambda tx, move: move.rows(tx, "watchers"),
    )
