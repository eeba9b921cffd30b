"""Changing the owner's bars. The bot may be running meanwhile."""

from contextlib import suppress

from bot.model.people import PersonId
from bot.store.backup import update_upgrade_copies
from bot.store.errors import StoreError
from bot.store.files import writing
from bot.store.opening import check_current
from bot.store.safeguards import Safeguards

_TABLES = ("barred", "barred_everywhere")


def bring_up_to_date(safeguards: Safeguards) -> None:
    """Put back the newest bars, if the database has just been restored. Raises `StoreError`."""
    check_current(safeguards.database)
    with suppress(StoreError):  # without the safeguards, the database's own bars are all there is
        safeguards.put_back_early(*_TABLES)


def set_bar(safeguards: Safeguards, person: PersonId, *, across_chats: bool, everywhere: bool) -> str | None:
    """Store a person's bar. Returns why it would not outlast a restore, if that is so."""
    with writing(safeguards.database) as db, db:
        db.execute("BEGIN IMMEDIATE")
        for table, barred in zip(_TABLES, (across_chats, everywhere), strict=True):
            sql = (
                f"INSERT OR IGNORE INTO {table} VALUES (?)"
                if barred
                else f"DELETE FROM {table} WHERE person = ?"
            )
            db.execute(sql, (str(person),))
    try:
        safeguards.record_tables(*_TABLES)
        update_upgrade_copies(safeguards)
    except StoreError as error:
        return str(error)
    return None
