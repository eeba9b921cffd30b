"""What a seat's page is sent, at every step of whole matches of every game."""

import re
from dataclasses import replace
from itertools import pairwise
from random import Random

from pydantic_core import to_json

from bot.screens.live.events import events_between
from bot.screens.live.state import table_state
from bot.screens.phases import private_screen
from bot.screens.verdicts import ends_coto
from bot.tables.viewing import table_view
from engine.cards import Card
from engine.modes import Mode
from engine.rules import HouseRule
from tests.bot.screens.test_screens import WORDS, every_game, match, redealt


def pushed(before, table, seat, w=WORDS["en"]):
    person = table.taken[seat].person
    view = table_view(table, person, on_page=True)
    events = events_between(w, table_view(before, person), view)
    return {"events": events, "state": table_state(w, view, private_screen(w, view))}


def steps(mode, players, *also):
    """Each step of the match's first two deals, with one seat in turn to look at it."""
    for n, (before, table) in enumerate(pairwise(match(mode, players, *also))):
        if table.hand_number <= 2:
            yield before, table, (n + n // players) % players


def with_unseen_redealt(table, seat, rng):
    return replace(table, match=table.match.with_hand(redealt(table.match.hand, seat, rng)))


@every_game
def test_the_bytes_on_the_wire_do_not_depend_on_cards_that_their_reader_cannot_see(mode, players):
    rng = Random(1)
    for before, table, seat in steps(mode, players):
        others = with_unseen_redealt(before, seat, rng), with_unseen_redealt(table, seat, rng)
        assert to_json(pushed(*others, seat)) == to_json(pushed(before, table, seat))


@every_game
def test_no_card_is_named_but_the_readers_and_those_on_show_and_no_trick_but_the_last(mode, players):
    for before, table, seat in steps(mode, players):
        hand = table.match.hand
        on_show = [*hand.held[seat], *hand.trick, *hand.stock[-1:], *before.match.hand.stock[-1:]]
        on_show += [hand.deal.turned, *(hand.tricks[-1].cards if hand.tricks else ())]
        on_show += hand.moves[-1].shown if hand.moves else ()
        on_show += [card for sung in hand.songs for card in hand.rules.song_cards(sung.song.suit)]
        named = re.findall(r'[":](1?\d[oceb])"', to_json(pushed(before, table, seat)).decode())
        assert set(named) <= set(map(str, on_show))
        assert named or not hand.tricks


@every_game
def test_the_events_lead_from_one_state_to_the_next(mode, players):
    seen = set()
    for before, table, seat in steps(mode, players):
        old, push = pushed(before, before, seat)["state"], pushed(before, table, seat)
        kinds = [event["kind"] for event in push["events"]]
        seen |= {*kinds}
        assert kinds
        if old["kind"] == "result":
            assert kinds == ["deal"]
        elif (new := push["state"])["kind"] == "play":
            held, trick, stock = _cards(old["hand"]), _cards(old["trick"]), old["stock"]
            for event in push["events"]:
                own = event["seat"] == 0
                match event["kind"]:
                    case "play":
                        held, trick = held - {event["card"]}, trick | {event["card"]}
                    case "trick":
                        assert (trick, event["seat"]) == (_cards(new["last"]["cards"]), new["last"]["winner"])
                        trick = set()
                    case "draw":
                        held, stock = held | {event["card"]} if own else held, stock - 1
                    case "exchange" if own:
                        held = held - {event["given"]} | {event["taken"]}
            assert (held, trick, stock) == (_cards(new["hand"]), _cards(new["trick"]), new["stock"])
    assert {"play", "trick"} <= seen


@every_game
def test_exactly_the_legal_moves_are_offered_and_each_other_card_has_a_reason(mode, players):
    for _, table, _ in steps(mode, players):
        if (
            table.turn is None
            or (state := pushed(table, table, table.turn, WORDS["es"])["state"])["kind"] != "play"
        ):
            continue
        legal = (
            table_view(table, table.taken[table.turn].person).hand.legal if state["prompt"]["mine"] else ()
        )
        cards = [card for card in state["hand"] if card]
        assert {c["card"] for c in cards if c["playable"]} == {str(a) for a in legal if isinstance(a, Card)}
        assert all(card["playable"] != bool(card["reason"]) for card in cards)
        calls = {
            call["id"].rpartition(":")[2] for call in state["calls"] + state["bids"] if ":play:" in call["id"]
        }
        assert calls == {str(action) for action in legal if not isinstance(action, Card)}


def test_hidden_points_are_not_sent_until_the_hand_is_over():
    for before, table, seat in steps(Mode.BRISCA, 2, HouseRule.HIDDEN_POINTS):
        state = pushed(before, table, seat)["state"]
        if state["kind"] == "play":
            assert [score["points"] for score in state["scores"]] == ["?", "?"]
    assert sum(int(side["figures"][-1]) for side in state["sides"]) == 120


def _cards(cards):
    return {card["card"] for card in cards if card}


@every_game
def test_a_winner_is_told_so_in_the_second_person_unless_a_coto_or_a_crowd_is_the_news(mode, players):
    *_, ended = match(mode, players)
    for seat in range(players):
        headline = pushed(ended, ended, seat)["state"]["headline"]
        view = table_view(ended, ended.taken[seat].person)
        if ends_coto(view):
            assert headline.endswith("a coto!")
        elif seat not in view.winners or len(view.winners) > 2:
            assert not headline.startswith("You")
        else:
            other = "".join(f" and {view.taken[other].name}" for other in view.winners if other != seat)
            assert headline == f"You{other} win the match"
