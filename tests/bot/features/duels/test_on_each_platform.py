"""A duel through the real adapters."""

import pytest

from tests.bot.features.duels.duelling import finish_deal
from tests.rigs.dealing import play_hand
from tests.rigs.discord import stage as discord
from tests.rigs.play import cards_on
from tests.rigs.sketches import Sketcher
from tests.rigs.telegram import stage as telegram


@pytest.mark.slow
@pytest.mark.parametrize("rig", [discord, telegram], ids=["discord", "telegram"])
async def test_a_challenge_by_name_is_played_in_private_and_compared(rig, tmp_path):
    async with rig.open_stage(tmp_path, painter=Sketcher()) as stage:
        ana, zoe = stage.person("Ana"), stage.person("Zoe <3 & _x_")
        await zoe.command("daily")
        await ana.command("challenge", player=zoe.id, mode="brisca")
        (challenge,) = (seen for seen in stage.public() if "challenges you" in seen.text)
        assert challenge.mentions == (zoe.id,)
        for person, label, pick in ((ana, "Play deal 1", 0), (zoe, "Accept", -1)):
            await person.press(label)
            assert len(cards_on(await play_hand(person, 2))) == 3
            await finish_deal(stage, person, pick)
        assert not [seen for seen in stage.public() if "challenges you" in seen.text]
        for label in ("The duel", "Deal 1"):
            await zoe.press(label)
        assert zoe.sees()[-1].private and "Here your ways parted." in zoe.sees()[-1].text
        await zoe.press("Play deal 2", zoe.hand())
        assert len(cards_on(zoe.hand())) == 3
        assert not [seen for seen in stage.ever_public() if seen.picture]
