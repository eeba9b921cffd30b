"""Every screen of every mode, in every language, along random matches."""

from dataclasses import replace
from random import Random

import pytest

from bot.language.text import plain
from bot.language.words import LANGUAGES, Languages
from bot.model.names import MODE_NAMES
from bot.model.options import Options
from bot.model.people import MAX_NAME, PersonId, Place
from bot.model.table import Seat, TableSpec
from bot.model.views import Display
from bot.screens.phases import private_screen, public_screen
from bot.tables import lobby, play
from bot.tables.viewing import table_view
from bot.ui.screen import MAX_ALT, MAX_ROW, MAX_ROWS, MAX_TEXT
from engine.hand import legal_actions
from engine.modes import Mode

PLACE = Place("bare", "1", "1")
WORDS = Languages()
TABLES = [(mode, players) for mode in map(Mode, MODE_NAMES) for players in mode.player_counts]


def positions(mode, players, rng):
    seats = tuple(Seat(PersonId("bare", str(n)), "W" * MAX_NAME, PLACE) for n in range(players))
    spec = TableSpec(1, Options(mode, players, hands=2), seats, (Display(PLACE, "en"),), start=True)
    table = replace(lobby.begin(spec, rng), id=10**9, deadline=1)
    while not table.ending:
        if table.match.hand.over or rng.random() < 0.2:
            yield table
        actions = legal_actions(table.match.hand)
        table = play.act(table, rng.choice(actions[:3])) if actions else play.deal_next(table, rng)
    yield table


def screens(w, table):
    hands = [private_screen(w, table_view(table, seat.person)) for seat in table.taken]
    return [public_screen(w, table_view(table, PLACE)), *hands]


def redealt(hand, seat, rng):
    """The same hand as far as `seat` can tell."""
    others = [n for n in range(hand.players) if n != seat]
    unseen = [card for n in others for card in hand.held[n]] + list(hand.stock[:-1])
    rng.shuffle(unseen)
    held = [cards if n == seat else tuple(unseen.pop() for _ in cards) for n, cards in enumerate(hand.held)]
    lost = hand.songs_lost ^ frozenset(others)
    return replace(hand, held=tuple(held), stock=(*unseen, *hand.stock[-1:]), songs_lost=lost)


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_a_screen_does_not_depend_on_cards_that_its_reader_cannot_see(mode, players):
    rng, w = Random(1), WORDS["en"]
    for table in positions(mode, players, rng):
        seen = screens(w, table)
        for screen, seat in zip(seen, (None, *range(players)), strict=False):
            other = replace(table, match=table.match.with_hand(redealt(table.match.hand, seat, rng)))
            assert screens(w, other)[0 if seat is None else seat + 1] == screen


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_screens_fit_every_platform_with_the_longest_names(mode, players, language):
    for table in positions(mode, players, Random(2)):
        for screen in screens(WORDS[language], table):
            assert len(plain(screen.text)) <= MAX_TEXT
            assert 0 < len(screen.alt) <= MAX_ALT
            assert len(screen.buttons) <= MAX_ROWS
            assert all(len(row) <= MAX_ROW for row in screen.buttons)
