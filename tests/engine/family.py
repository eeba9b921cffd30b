"""Tables of every game, with house rules drawn at random."""

import pytest

from engine.modes import Mode

TABLES = [(mode, players) for mode in Mode for players in mode.player_counts]
every_game = pytest.mark.parametrize(("mode", "players"), TABLES)


def any_house(mode, rng):
    return frozenset(rule for rule in mode.house_rules if rng.random() < 0.6)
