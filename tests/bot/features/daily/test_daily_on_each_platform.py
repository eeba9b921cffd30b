"""The daily deal and the ladder through the real adapters."""

import pytest

from tests.bot.ledger.books import audit, open_rooms_to
from tests.rigs.audit import rows
from tests.rigs.dealing import play_hand
from tests.rigs.discord import stage as discord
from tests.rigs.play import cards_on
from tests.rigs.sketches import Sketcher
from tests.rigs.telegram import stage as telegram


@pytest.mark.slow
@pytest.mark.parametrize("rig", [discord, telegram], ids=["discord", "telegram"])
async def test_a_daily_deal_that_nothing_public_shows_and_then_a_rung(rig, tmp_path):
    async with rig.open_stage(tmp_path, painter=Sketcher()) as stage:
        ana = stage.person("Ana", moderator=True)
        await ana.command("today")
        await play_hand(ana, 3)
        await stage.restart()
        await ana.command("today")
        result = await play_hand(ana)
        assert result.private and "of the field" in result.text
        await ana.press("Remind me tomorrow", result)
        if stage.platform == "telegram":  # the tap has taken her to the private chat, which asks again
            await ana.press("Remind me tomorrow")
        assert len(rows(stage.database, "SELECT 1 FROM daily_reminders")) == 1
        await ana.press("Review", result)
        await ana.press("▶")
        assert ana.sees()[-1].private and "Difference 2 of" in ana.sees()[-1].text
        await ana.command("today")
        for label in ("Daily post", "Post in this chat"):
            await ana.press(label)
        assert "It is on, in this chat." in ana.sees()[-1].text
        assert stage.ever_public() == []

        await open_rooms_to(stage, [ana])
        await ana.command("solo", room="tourist")
        await ana.press("Play for 100 chips")
        hand = [seen for seen in ana.sees() if cards_on(seen)][-1]
        assert hand.private and len(cards_on(hand)) == 8 and hand.id != result.id
        assert audit(stage.database) == 200
        await stage.restart(downtime=25 * 3600)
        assert any(" Ana · " in seen.text for seen in stage.public())
        assert any(
            seen.private and "Jan 2" in seen.text and seen.button("Stop") for seen in ana.in_private().sees()
        )
