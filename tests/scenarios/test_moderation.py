import pytest

from tests.rigs.play import play_moves, start


@pytest.mark.slow
async def test_a_moderator_voids_a_result_bars_its_winner_and_reads_the_log(stage):
    olga = stage.person("Olga", moderator=True)
    ana, bruno = await start(stage, 2, mode="brisca")
    await play_moves([ana, bruno], 8)
    await bruno.command("leave")
    assert "Only a moderator" in await ana.command("moderate")

    async def moderate(*labels):
        await olga.command("moderate")
        if olga.sees()[-1].button("Go on"):  # on Telegram, only a press can be answered out of sight
            await olga.press("Go on")
        for label in labels:
            await stage.advance(5)
            await olga.press(label)
        await stage.advance(5)
        return "\n".join(seen.text for seen in olga.sees())

    await moderate("Void a result", "Table 1", "Void it")
    assert any("Olga voided the result of table 1" in seen.text for seen in stage.public())
    await moderate("Bar a member", "Ana", "Bar them")
    assert "The moderators have barred you" in await ana.command("play")
    assert "Olga barred Ana." in await moderate("Log")
    assert not [seen for seen in stage.ever_public() if seen.button("Bar them") or "Olga barred" in seen.text]
    if stage.platform == "discord":
        assert "I play in: #" in await moderate("Channels", "Only here")
        assert "keep me" not in await bruno.command("play")
