"""Figures as the standings write them."""

from bot.language.words import Words


def signed(w: Words, n: int) -> str:
    return f"{'−' if n < 0 else '+'}{w.number(abs(n))}"


def level(w: Words, n: int) -> str:
    return w("Level {n}", n=n)


def xp(w: Words, n: int) -> str:
    """Write an amount of XP, which has its own word so that nobody takes it for card points."""
    return w("{n} XP", n=w.number(n))


def chips(w: Words, n: int) -> str:
    return w.plural("{n} chip", "{n} chips", n)


def out_of(w: Words, wins: int, matches: int) -> str:
    return w("{wins} of {matches}", wins=w.number(wins), matches=w.number(matches))
