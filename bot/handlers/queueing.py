"""Finding opponents."""

from bot.handlers.request import Handlers
from bot.handlers.services import Services


class Queueing(Handlers):
    def __init__(self, services: Services) -> None:
        self._services = services
