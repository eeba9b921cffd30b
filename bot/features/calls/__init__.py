"""Telling people of their turn, their result and new tables."""

from bot.features.calls.calls import Calls
from bot.features.calls.openings import Openings
from bot.features.calls.watching import Watching
from bot.model.table import Table
from bot.routing.commands import Command
from bot.routing.feature import Feature
from bot.routing.services import Services
from bot.store.database import Transaction
from bot.ui.buttons import Verb

COMMANDS: tuple[Command, ...] = ()


def feature(services: Services) -> Feature:
    calls, watching = Calls(services), Watching(services)
    openings = Openings(services)

    async def on_table_change(tx: Transaction, before: Table | None, after: Table) -> None:
        await openings.on_table_change(tx, before, after)
        await calls.on_table_change(tx, before, after)

    return Feature(
        buttons={Verb.WATCH: watching.press},
        bulletins=calls.bulletin_kinds() | openings.bulletin_kinds(),
        on_table_change=on_table_change,
        erase=watching.erase,
        move=lambda tx, move: move.rows(tx, "watchers"),
    )
