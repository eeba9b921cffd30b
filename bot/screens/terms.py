"""The words that each game's own players use. The rules tell which game it is."""

from bot.language.words import Words
from bot.model.names import counts_buenas
from engine.rules import MALAS, Rules


def halves(w: Words, rules: Rules) -> tuple[str, str] | None:
    return (w("malas"), w("buenas")) if counts_buenas(rules) else None


def in_halves(w: Words, rules: Rules, points: int) -> str:
    """82 is "32 buenas"; "" in a game that doesn't count so."""
    if (named := halves(w, rules)) is None:
        return ""
    return f"{points - MALAS} {named[1]}" if points > MALAS else f"{points} {named[0]}"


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
