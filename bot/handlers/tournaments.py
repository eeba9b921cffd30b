"""Tournaments."""

from bot.handlers.request import Handlers
from bot.handlers.services import Services


class Tournaments(Handlers):
    def __init__(self, services: Services) -> None:
        self._services = services
