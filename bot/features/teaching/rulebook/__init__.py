"""The rules as a few short illustrated pages. A table's `Rules` say which there are, and what each says."""

from collections.abc import Callable

from bot.features.teaching.rulebook import basics, calls, duties, winning
from bot.features.teaching.rulebook.page import Page, cover, describe
from bot.language.words import Words
from bot.model.options import Options
from engine.rules import Rules

__all__ = ["chapters", "cover", "describe"]


def chapters(rules: Rules) -> list[Callable[[Words, Options], Page]]:
    """What makes each page of that game, in order."""
    pages = (
        (basics.deal, True),
        (basics.cards, True),
        (calls.auction, rules.auction),
        (basics.tricks, True),
        (duties.following, rules.duties),
        (duties.trumping, rules.duties),
        (duties.relief, rules.partner_relief and rules.in_pairs),
        (calls.songs, rules.has_songs),
        (calls.exchange, rules.has_exchange),
        (winning.winning, True),
    )
    return [page for page, applies in pages if applies]
