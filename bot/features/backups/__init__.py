"""Copies of the database, and going back to one."""

from bot.features.backups.restoring import Restoring
from bot.routing.commands import Command
from bot.routing.feature import Feature
from bot.routing.services import Services
from bot.store.bulletins import BulletinKind
from bot.store.restored import RESTORED

COMMANDS: tuple[Command, ...] = ()


def feature(services: Services) -> Feature:
    restoring = Restoring(services.db, services.tables, services.bulletins)
    return Feature(bulletins={RESTORED: BulletinKind(restoring.news)}, start=restoring.void_matches)
