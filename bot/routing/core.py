"""The core's own hooks into tables, erasing and moving. They run before any feature's."""

from functools import partial

from bot.ledger.ledger import Ledger
from bot.model.kinds import FRIENDLY
from bot.model.people import PersonId
from bot.model.table import Table
from bot.routing.choices import hide_barred_names
from bot.routing.feature import Feature
from bot.routing.services import Services
from bot.store import bulletins, next_chairs, people, private_chats, reminders, usernames
from bot.store import tables as stored
from bot.store.database import Transaction
from bot.tables import series
from bot.tables.kinds import KindRules


def gate_feature(services: Services) -> Feature:
    return Feature(on_table_change=services.gate.check_table, start=partial(hide_barred_names, services))


def ledger_feature(ledger: Ledger) -> Feature:
    async def take_stakes(tx: Transaction, before: Table | None, after: Table) -> None:
        if after.match and not (before and before.match):
            await ledger.stake(tx, after)

    return Feature(
        on_table_change=take_stakes,
        on_table_end=ledger.settle,
        on_table_set_aside=ledger.refund,
        erase=ledger.forget,
        move=ledger.move,
        sweep=ledger.sweep,
    )


def tables_feature() -> Feature:
    async def erase(tx: Transaction, person: PersonId) -> None:
        await stored.erase_person(tx, person)
        for rows in (private_chats, usernames, people, bulletins, reminders, next_chairs):
            await rows.erase(tx, person)

    return Feature(kinds={FRIENDLY: KindRules()}, on_table_end=series.count_result, erase=erase)
