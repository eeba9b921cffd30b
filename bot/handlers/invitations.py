"""Invitations, and joining by code."""

from bot.handlers.request import Handlers
from bot.handlers.services import Services


class Invitations(Handlers):
    def __init__(self, services: Services) -> None:
        self._services = services
