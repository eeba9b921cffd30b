"""The words that each game's own players use. The rules tell which game it is."""

from bot.language.words import Words
from bot.model.names import counts_buenas
from engine.rules import MALAS, Rules


def half_name(w: Words, rules: Rules, points: int) -> str:
    """The word that follows Guiñote's points, malas or buenas; "" in a game that doesn't count so."""
    if not counts_buenas(rules):
        return ""
    if points > MALAS:
        return w("buena") if points == MALAS + 1 else w("buenas")
    return w("mala") if points == 1 else w("malas")


def in_halves(w: Words, rules: Rules, points: int) -> str:
    """Guiñote's points as they are said: 82 is "32 buenas". It is "" in a game that doesn't count so."""
    half = half_name(w, rules, points)
    return half and f"{points - MALAS * (points > MALAS)} {half}"


def stock_name(w: Words, rules: Rules) -> str:
    return w("Stock") if rules.has_songs else w("Pile")


def stock_line(w: Words, rules: Rules, count: int, card: str) -> str:
    if counts_buenas(rules):
        return w("Stock: {n} cards, with {card} as the pinta.", n=count, card=card)
    if rules.has_songs:
        return w("Stock: {n} cards, with {card} face up.", n=count, card=card)
    return w("Pile: {n} cards, with {card} face up.", n=count, card=card)


def signed(score: int) -> str:
    return f"{score:+}".replace("-", "−") if score else "0"
