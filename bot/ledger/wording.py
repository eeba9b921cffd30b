"""Figures as the standings write them."""

from bot.language.text import Text
from bot.language.words import Words
from bot.ledger.store.players import Player


def signed(w: Words, n: int) -> str:
    return f"{'−' if n < 0 else '+'}{w.number(abs(n))}"


def points(w: Words, n: int) -> str:
    return w.plural("{n} point", "{n} points", n)


def chips(w: Words, n: int) -> str:
    return w.plural("{n} chip", "{n} chips", n)


def out_of(w: Words, wins: int, matches: int) -> str:
    return w("{wins} of {matches}", wins=w.number(wins), matches=w.number(matches))


def streak(w: Words, player: Player) -> Text:
    return w.rich("Streak: *{n}* (best {best})", n=player.streak, best=player.best_streak)
