"""One page of the rules. Its text says what its picture doesn't."""

from typing import NamedTuple

from bot.language.text import Text
from bot.language.words import Words
from bot.model.names import card_name, suit_name
from engine.cards import AS, Card, Suit
from render.scenes import LessonRow, LessonScene


class Page(NamedTuple):
    text: Text
    scene: LessonScene


def cover(w: Words) -> tuple[LessonScene, str]:
    """A picture to welcome with, and its description."""
    scene = LessonScene("Tute", (suits_row(w),))
    return scene, describe(w, scene)


def suits_row(w: Words, label: str = "") -> LessonRow:
    return LessonRow(
        tuple(Card(AS, suit) for suit in Suit), label, tuple(suit_name(w, suit) for suit in Suit)
    )


def describe(w: Words, scene: LessonScene) -> str:
    """All that the picture shows, in words."""
    said = [scene.title]
    for row in scene.rows:
        captions = row.captions or ("",) * len(row.cards)
        names = [_named(w, card, caption) for card, caption in zip(row.cards, captions, strict=True)]
        said += [row.label, ", ".join(names)]
        if row.ringed:
            said.append(w("Marked: {cards}", cards=w.listed([card_name(w, card) for card in row.ringed])))
    return "\n".join(filter(None, said))


def _named(w: Words, card: Card | None, caption: str) -> str:
    if card is None:  # a back stands for what its caption says: the stock, or a player
        return caption or w("a card face down")
    return f"{card_name(w, card)} ({caption})" if caption else card_name(w, card)
