"""The set phrases that can be said at a table. None names a card."""

from enum import StrEnum

from bot.language.words import mark


class Phrase(StrEnum):
    ARRASTRO = "arrastro"
    WELL_PLAYED = "well"
    VAMOS = "vamos"


PHRASES = {
    Phrase.ARRASTRO: mark("¡Arrastro!"),
    Phrase.WELL_PLAYED: mark("Well played!"),
    Phrase.VAMOS: mark("¡Vamos!"),
}
