"""The commands and buttons that teach."""

from functools import partial

from bot.ask import Handler
from bot.buttons import Verb
from bot.tables.keeper import Keeper
from bot.teaching.export import export
from bot.teaching.hints import Hints
from bot.teaching.review import Reviews
from bot.teaching.rules import ask_for_rules, greeting, open_rules, turn_page
from bot.thinking import Thinker

__all__ = ["Teaching", "greeting"]


class Teaching:
    def __init__(self, keeper: Keeper, thinker: Thinker) -> None:
        reviews = Reviews(keeper, thinker)
        self.commands: dict[str, Handler] = {"rules": ask_for_rules}
        self.buttons: dict[Verb, Handler] = {
            Verb.RULES: turn_page,
            Verb.OPEN_RULES: open_rules,
            Verb.HINT: Hints(keeper, thinker).give,
            Verb.REVIEW: reviews.open,
            Verb.REVIEW_STEP: reviews.step,
            Verb.EXPORT: partial(export, keeper),
        }
