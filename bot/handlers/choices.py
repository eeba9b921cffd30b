"""`me` and `privacy`: a person's own choices."""

from bot.handlers.request import Handlers
from bot.handlers.services import Services


class OwnChoices(Handlers):
    def __init__(self, services: Services) -> None:
        self._services = services
