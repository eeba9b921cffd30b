"""Tute's relatives and house rules, from the lobby to the export, on each platform."""

import json

import pytest

from engine.record import replay
from tests.rigs.dealing import think_less
from tests.rigs.play import board, cards_on, choose, finished, in_turn, move, open_hands, playable, seat
from tests.rigs.watching import stored

pytestmark = pytest.mark.usefixtures("prompt_answers")


@pytest.mark.slow
async def test_a_house_rule_reaches_the_rules_the_refusals_and_the_record(stage, monkeypatch):
    think_less(monkeypatch)
    ana, _ = people = await seat(stage, 2, mode="habanero")
    await choose(ana, board(stage), "House rules")
    await ana.press("Follow trumps")
    await ana.press("Start", board(stage))
    await open_hands(stage, people)

    await ana.press("Rules", ana.hand())
    for _ in range(3):
        await ana.press("Next ▶")
    assert "only a trump lead must be followed" in ana.sees()[-1].text

    refusals = set()
    while not finished(stage):
        if (player := in_turn(people)) is None:
            await stage.advance(1)
            continue
        hand = player.hand()
        if barred := [card for card in cards_on(hand) if card not in playable(hand)]:
            refusals.add(await player.press(barred[0].label, hand))
        await move(player)
    assert "House rule: a trump lead must be answered with a trump." in refusals

    await ana.press("Review", board(stage))
    await ana.press("Export")
    record = json.loads(ana.sees()[-1].document)
    assert record["rules"] == {"follow_trumps": True}
    assert replay(record) == (await stored(stage)).match.hand


async def test_a_saved_house_rule_is_on_the_next_table_and_in_the_rules(stage):
    ana = stage.person("Ana", moderator=True)
    await ana.command("play", mode="brisca")
    await choose(ana, board(stage), "House rules")
    await ana.press("No exchange")
    await ana.press("Save as our default")
    await ana.command("leave")
    await stage.restart()

    await ana.command("rules", mode="brisca")
    assert "House rules: No exchange" in ana.sees()[-1].text
    await ana.command("play", mode="brisca", players=3)
    assert (await stored(stage, 2)).options.rules.no_exchange
