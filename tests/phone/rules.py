"""The rules pages: each game as usually played, and with every house rule on."""

from dataclasses import replace

from bot.features.teaching.rulebook import chapters
from bot.features.teaching.rulebook.pages import games_page, rules_page
from bot.model.options import Options
from engine.modes import Mode


def tables():
    for mode in Mode:
        for players in mode.player_counts:
            usual = Options.usual(mode, players)
            yield f"{mode} {players}", usual
            house = frozenset(mode.house_rules)
            yield f"{mode} {players} house", replace(usual, hands=6, tute=mode.allows_tute, house=house)


def samples(w):
    """Of the pages that read and look alike, only the first."""
    screens, seen = {"games": games_page(w, Options())}, set()
    for name, options in tables():
        for number in range(len(chapters(options.rules))):
            page = rules_page(w, options, number)
            if (look := (page.text[1:], page.scene)) not in seen:
                seen.add(look)
                screens[f"{name} p{number + 1}"] = page
    return screens
