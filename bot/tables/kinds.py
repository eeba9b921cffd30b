"""What a feature changes at the tables of its own kind."""

from typing import Protocol

from bot.language.words import Words
from bot.model.kinds import Kind
from bot.model.table import Table
from bot.model.views import TableView
from bot.store.database import Transaction
from bot.ui.buttons import ButtonVerb
from bot.ui.screen import Screen
from engine.actions import Action
from engine.view import View


class KindRules:
    """How tables of one kind behave. A feature overrides what differs, for `Feature.kinds`."""

    async def computer_move(self, table: Table, view: View) -> Action | None:
        """The move to play in place of the computer's own choice, or None."""
        return None

    def check_move(self, table: Table, action: Action) -> None:
        """Raise `Refused` to stop a person's move, before the rules of the game see it."""

    async def check_press(self, table: Table, verb: ButtonVerb) -> None:
        """Raise `Refused` to stop a button of the table. `leave` and `end` count as QUIT and END."""

    async def decorate(self, w: Words, table: TableView, screen: Screen) -> Screen:
        """Change a public or a private screen of the table."""
        return screen


class TableHooks(Protocol):
    """The features, as tables call on them."""

    kinds: dict[str, Kind]

    def rules_of(self, kind: Kind) -> KindRules: ...

    async def table_changed(self, tx: Transaction, before: Table | None, after: Table) -> None: ...

    async def table_set_aside(self, tx: Transaction, table: int) -> None: ...

    async def decorate(self, w: Words, table: TableView, screen: Screen) -> Screen: ...
