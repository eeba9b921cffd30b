"""Nobody can fill a chat with the bot's pictures."""

from bot.runtime.clock import MINUTE


def pictures(messages):
    return [seen for seen in messages if seen.picture]


async def test_the_same_page_is_posted_once_a_minute(stage):
    ana = stage.person("Ana")
    await ana.command("daily")
    for _ in range(30):
        told = await ana.command("top", by="chips")
        await stage.advance(0.2)
    assert "a moment ago" in told
    assert len(pictures(stage.public())) == len(pictures(ana.sees())) == 1
    await stage.advance(MINUTE)
    await ana.command("top", by="chips")
    assert len(pictures(stage.public())) == 2
