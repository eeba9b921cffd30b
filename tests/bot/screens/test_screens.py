"""What holds of every screen of every game, along random matches with random house rules."""

from dataclasses import replace
from functools import cache
from itertools import cycle
from random import Random

import pytest

from bot.language.text import plain
from bot.language.words import LANGUAGES, Languages
from bot.model.progress import Phase
from bot.screens.events import confirmation
from bot.screens.hand_buttons import EMPTY_SLOT
from bot.screens.phases import private_screen, public_screen
from bot.tables.viewing import table_view
from bot.ui.screen import MAX_NOTICE
from engine.cards import Card
from engine.rules import HouseRule
from engine.view import view_of
from tests.rigs.phone import misfits
from tests.rigs.sittings import GAMES, PLACE, played_on, sitting
from tests.rigs.stage import shared_painter
from tests.rigs.verbs import BUTTONS

WORDS = Languages()
_DRAWN = {}
every_game = pytest.mark.parametrize(("mode", "players"), GAMES)


@cache
def match(mode, players, *also):
    rng = Random(f"{mode}{players}")
    house = frozenset(rule for rule in mode.house_rules if rng.random() < 0.5 or rule in also)
    return list(played_on(sitting(mode, players, rng, hands=1, house=house), rng))


def moments(mode, players, share):
    """Some of the cards' turns, and every step that is something else."""
    rng = Random(1)
    for table in match(mode, players):
        hand = table.match.hand
        if (
            hand.over
            or not hand.moves
            or not isinstance(hand.moves[-1].action, Card)
            or hand.last_chance is not None
            or rng.random() < share
        ):
            yield table


def screen_of(w, table, seat):
    if seat is None:
        return public_screen(w, table_view(table, PLACE))
    return private_screen(w, table_view(table, table.taken[seat].person))


def redealt(hand, seat, rng):
    """The same hand as far as `seat` can tell."""
    others = [n for n in range(hand.players) if n != seat]
    unseen = [card for n in others for card in hand.held[n]] + list(hand.stock[:-1])
    rng.shuffle(unseen)
    held = [cards if n == seat else tuple(unseen.pop() for _ in cards) for n, cards in enumerate(hand.held)]
    lost = hand.songs_lost ^ frozenset(others)
    return replace(hand, held=tuple(held), stock=(*unseen, *hand.stock[-1:]), songs_lost=lost)


@every_game
def test_a_screen_does_not_depend_on_cards_that_its_reader_cannot_see(mode, players):
    rng, w = Random(1), WORDS["en"]
    for table in moments(mode, players, 0.1):
        for seat in (None, *range(players)):
            other = replace(table, match=table.match.with_hand(redealt(table.match.hand, seat, rng)))
            assert screen_of(w, other, seat) == screen_of(w, table, seat)


@every_game
def test_screens_fit_every_platform_and_a_phone_with_the_longest_names(mode, players):
    """The pictures' heights are all that is needed of them, so each is drawn once."""
    for table, language in zip(moments(mode, players, 0.15), cycle(LANGUAGES)):
        w = WORDS[language]
        for seat in (None, table.turn or 0, ((table.turn or 0) + 1) % players):
            screen = screen_of(w, table, seat)
            assert screen.alt or not screen.scene
            kind = (mode, players, seat is None, type(screen.scene))
            assert misfits(replace(screen, scene=_DRAWN.setdefault(kind, screen.scene))) == [], plain(
                screen.text
            )
            ids = [button.id for row in screen.buttons for button in row]
            assert len(set(ids)) == len(ids)
        if moves := table.match.hand.moves:
            assert len(confirmation(w, table_view(table, table.taken[moves[-1].seat].person))) < MAX_NOTICE


@every_game
def test_no_card_moves_under_the_thumb(mode, players):
    """Counted from the foot of the message, a card keeps its place until one is drawn or exchanged."""
    shapes, before, held_before = set(), {}, set()
    for table in match(mode, players)[:45]:
        if table.phase is not Phase.PLAYING:
            break
        rows = screen_of(WORDS["en"], table, 0).buttons
        cards = {str(card) for card in table.match.hand.held[0]}
        places = {
            button.id.split(":")[-1] if button.label != EMPTY_SLOT else (len(rows) - down, across): (
                len(rows) - down,
                across,
                len(row),
            )
            for down, row in enumerate(rows)
            for across, button in enumerate(row)
            if button.id.split(":")[-1] in cards or button.label == EMPTY_SLOT
        }
        shapes.add(frozenset(places.values()))
        if cards <= held_before:
            assert {card: places[card] for card in cards} == {card: before[card] for card in cards}
        before, held_before = places, cards
    assert len(shapes) == 1


@every_game
def test_hidden_points_show_in_no_text_and_no_picture(mode, players):
    """Other totals change nothing that is shown, as they do without the rule."""
    w, paint = WORDS["en"], shared_painter().paint

    def shown(table, seat, points):
        view = table_view(table, PLACE if seat is None else table.taken[seat].person)
        view = replace(view, hands=(*view.hands[:-1], replace(view.hand, points=points)))
        screen = (public_screen if seat is None else private_screen)(w, view)
        return screen.text, screen.alt, screen.buttons, paint(screen.scene)

    hidden = next(t for t in match(mode, players, HouseRule.HIDDEN_POINTS) if len(t.match.hand.tricks) == 4)
    hand = hidden.match.hand
    plain_deal = replace(hand.deal, house=hand.deal.house - {HouseRule.HIDDEN_POINTS})
    open_ = replace(hidden, match=hidden.match.with_hand(replace(hand, deal=plain_deal)))
    more = tuple(points + 7 for points in view_of(hand).points)
    for seat in (None, 0):
        assert shown(hidden, seat, more) == shown(hidden, seat, hand.points)
        _, alt, _, picture = shown(open_, seat, more)
        _, other_alt, _, other_picture = shown(open_, seat, hand.points)
        assert alt != other_alt and picture != other_picture


def test_hidden_points_keep_quiet_about_what_the_last_trick_was_worth(monkeypatch):
    tables = match(*GAMES[0], HouseRule.HIDDEN_POINTS)
    hidden = next(table for table in tables if table.match.hand.tricks)
    scene = screen_of(WORDS["en"], hidden, None).scene
    scenes = (scene, replace(scene, view=replace(scene.view, house=frozenset())))
    paint = shared_painter().paint.__wrapped__
    before = [paint(scene) for scene in scenes]
    monkeypatch.setattr("engine.rules.Rules.points_in", lambda rules, cards: 99)
    assert [paint(scene) == was for scene, was in zip(scenes, before, strict=True)] == [True, False]


def test_only_a_button_about_a_table_names_one():
    ids = ("t1:hand:7", "t1:play:7:0:3:1o", "t1:tourh:7", "t1:hand", "t1:hand:x", "x")
    assert list(map(BUTTONS.table_in, ids)) == [7, 7, None, None, None, None]
