"""The commands and buttons that teach."""

from functools import partial

from bot.handlers.request import Handler
from bot.runtime.thinking import Thinker
from bot.tables.tables import Tables
from bot.teaching.export import export
from bot.teaching.hints import Hints
from bot.teaching.review import Reviews
from bot.teaching.rules import ask_for_rules, greeting, open_rules, turn_page
from bot.ui.buttons import Verb

__all__ = ["Teaching", "greeting"]


class Teaching:
    def __init__(self, tables: Tables, thinker: Thinker) -> None:
        reviews = Reviews(tables, thinker)
        self.commands: dict[str, Handler] = {"rules": ask_for_rules}
        self.buttons: dict[Verb, Handler] = {
            Verb.RULES: turn_page,
            Verb.OPEN_RULES: open_rules,
            Verb.HINT: Hints(tables, thinker).give,
            Verb.REVIEW: reviews.open,
            Verb.REVIEW_STEP: reviews.step,
            Verb.EXPORT: partial(export, tables),
        }
