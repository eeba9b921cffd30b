import json

import pytest

from tests.rigs.play import board, cards_on, move, play_out, start


@pytest.fixture
async def ana(stage):
    """Has just finished a match against computers."""
    ana = stage.person("Ana")
    await start(stage, [ana], mode="classic")
    await play_out(stage, [ana])
    return ana


@pytest.mark.slow
async def test_review_and_export_open_apart_and_a_rematch_takes_over_the_hand(stage, ana):
    result = ana.hand()
    await ana.press("Review", board(stage))
    await ana.press("Export")
    export = ana.sees()[-1]
    assert export.private
    assert json.loads(export.document.splitlines()[0])["mode"] == "classic"

    await ana.press("Review", result)
    review = ana.sees()[-1]
    assert review.private and review.picture
    await ana.press(next(button.label for button in reversed(review.rows[0]) if button.enabled), review)
    assert ana.sees()[-1].id == review.id
    assert ana.sees()[-1] != review
    assert ana.hand() == result

    await stage.deny(attach_files=True)
    assert "Attach Files" in await ana.press("Export")
    await stage.deny()

    await ana.press("Rematch", result)
    assert len(cards_on(ana.hand())) == 10
    assert ana.hand().id == result.id
    await move(ana)
    assert "trick 2" in ana.hand().alt
