"""An auction, as it is played on each platform."""

import pytest

from tests.rigs.play import board, calls_on, in_turn, playable, start


@pytest.mark.slow
async def test_any_bid_can_be_reached_and_the_soloist_names_trumps(stage):
    people = await start(stage, 3, mode="subastado")
    bidder, offered = in_turn(people), []
    hand = bidder.hand()
    await bidder.press("Other bids", hand)
    await bidder.press("Back", bidder.hand())
    assert bidder.hand().rows == hand.rows

    await bidder.press("Other bids", bidder.hand())
    while True:
        page = bidder.hand()
        assert page.id == hand.id and page.picture and "Your cards" in page.alt
        offered += [int(button.label) for button in page.buttons if button.label.isdecimal()]
        if not page.button("Higher"):
            break
        await bidder.press("Higher", page)
    assert offered == list(range(60, 231, 5))

    await bidder.press("230", page)
    assert "Auction: 230" in board(stage).alt
    assert "not your turn to bid" in await bidder.press("Lower", page)
    for _ in range(2):
        other = in_turn(people)
        assert [button.label for button in calls_on(other.hand())] == ["Pass"]
        await other.press("Pass", other.hand())
    await bidder.press("Copas", bidder.hand())
    assert f"{bidder.name} plays alone for 230" in board(stage).text
    assert len(playable(bidder.hand())) == 12
