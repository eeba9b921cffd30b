"""A restart changes nothing that a player sees."""

from tests.rigs.play import in_turn
from tests.rigs.watching import stored


async def test_a_half_made_move_is_still_on_the_hand(stage):
    ana = stage.person("Ana").in_private()
    await ana.command("solo", mode="subastado")
    assert in_turn([ana])
    cards = ana.hand()
    await ana.forge(next(button.id for button in cards.buttons if ":bidp:" in button.id), cards)
    bids, step = ana.hand(), (await stored(stage)).step
    assert bids.rows != cards.rows
    await stage.restart()
    await stage.advance(5)
    assert (ana.hand().id, ana.hand().rows, (await stored(stage)).step) == (bids.id, bids.rows, step)
