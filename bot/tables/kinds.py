"""What a feature changes at the tables of its own kind."""

from bot.language.words import Words
from bot.model.table import Table
from bot.model.views import TableView
from bot.ui.buttons import Verb
from bot.ui.screen import Screen
from engine.actions import Action
from engine.view import View


class KindRules:
    """Registered in `Tables.kinds`. As it stands, it changes nothing."""

    async def computer_move(self, table: Table, view: View) -> Action | None:
        """In place of the computer's own choice."""
        return None

    def check_move(self, table: Table, action: Action) -> None:
        """May refuse a person's move, before the rules of the game do."""

    async def check_press(self, table: Table, verb: Verb) -> None:
        """May refuse a button of the table. The commands `leave` and `end` count as QUIT and END."""

    async def dress(self, w: Words, table: TableView, screen: Screen) -> Screen:
        """The last word on a public or a private screen."""
        return screen
