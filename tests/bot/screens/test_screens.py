"""Every screen of every mode, in every language, along random matches."""

from dataclasses import replace
from random import Random

import pytest

from bot.language.text import plain
from bot.language.words import LANGUAGES, Languages
from bot.model.people import Place
from bot.model.table import Options, Seat, Table
from bot.screens import private, public, sums
from bot.tables import lobby, play
from bot.ui.screen import MAX_ALT, MAX_ROW, MAX_ROWS, MAX_TEXT
from engine.hand import legal_actions
from engine.modes import Mode
from engine.view import view_of

WORDS = Languages()
TABLES = [(mode, players) for mode in Mode for players in mode.player_counts]


def positions(mode, players, rng):
    seats = tuple(Seat(str(n), "W" * lobby.MAX_NAME) for n in range(players))
    options = Options(mode, players, hands=2)
    table = lobby.start(Table(10**9, 1, Place("bare", "1", "1"), "en", options, seats, "0", deadline=1), rng)
    while not table.ending:
        if table.match.hand.over or rng.random() < 0.2:
            yield table
        actions = legal_actions(table.match.hand)
        table = play.act(table, rng.choice(actions[:3])) if actions else play.deal_next(table, rng)
    yield table


def screens(w, table):
    hand = table.match.hand
    if hand.over:
        return [sums.sum_screen(w, table)]
    hands = [private.hand_screen(w, table, view_of(hand, seat)) for seat in range(hand.players)]
    return [public.table_screen(w, table, view_of(hand)), *hands]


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
