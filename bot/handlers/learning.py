"""The guided first hand."""

from bot.handlers.request import Handlers
from bot.handlers.services import Services


class Learning(Handlers):
    def __init__(self, services: Services) -> None:
        self._services = services
