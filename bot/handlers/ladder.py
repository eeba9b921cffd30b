"""The ladder for one."""

from bot.handlers.request import Handlers
from bot.handlers.services import Services


class Ladders(Handlers):
    def __init__(self, services: Services) -> None:
        self._services = services
