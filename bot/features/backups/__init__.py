"""Copies of the database: taking one daily, deleting old ones, and going back to one safely."""

from bot.features.backups.daily import DailyBackups
from bot.features.backups.recorder import Recorder
from bot.features.backups.restoring import Restoring
from bot.routing.commands import Command
from bot.routing.feature import Feature
from bot.routing.services import Services
from bot.store import erasures
from bot.store.bulletins import BulletinKind
from bot.store.files import backup_folder
from bot.store.restored import RESTORED
from bot.store.safeguards import Safeguards

COMMANDS: tuple[Command, ...] = ()


def feature(services: Services) -> Feature:
    config, restoring, daily = services.config, Restoring(services), DailyBackups(services)
    safeguards = Safeguards(config.database, backup_folder(config.database, config.backups))
    recorder = Recorder(services, safeguards)

    async def start() -> None:
        await restoring.recover(safeguards if config.keep_backups else None)
        if config.keep_backups:
            await recorder.start()
        daily.check()

    async def sweep(*_: object) -> None:
        daily.check()

    return Feature(
        bulletins={RESTORED: BulletinKind(restoring.news)},
        erase=erasures.add,
        sweep=sweep,
        start=start,
        close=recorder.close,
    )
