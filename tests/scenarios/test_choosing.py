"""Choosing another game and a house rule, from the lobby's private pages."""

from engine.modes import Mode
from engine.rules import HouseRule
from tests.rigs.play import board, cards_on, open_hands, seat
from tests.rigs.watching import stored


async def test_the_host_chooses_brisca_with_a_house_rule_and_nobody_else_sees_the_pages(stage):
    ana, bruno = await seat(stage, 2)
    for label in ("Options", "Game", "Brisca", "Back", "House rules", "No exchange"):
        await ana.press(label)
    assert not any("The face-up card" in seen.text for seen in bruno.sees())
    assert "No exchange" in board(stage).text + board(stage).alt
    await ana.press("Start", board(stage))
    await open_hands(stage, [ana, bruno])
    deal = (await stored(stage)).match.hand.deal
    assert (deal.mode, deal.house) == (Mode.BRISCA, {HouseRule.NO_EXCHANGE})
    assert [len(cards_on(person.hand())) for person in (ana, bruno)] == [3, 3]
