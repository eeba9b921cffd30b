"""The daily post's hour and its podium."""

from datetime import UTC, datetime

import pytest

from bot.runtime.clock import DAY, HOUR
from tests.rigs.dealing import play_today


async def switch_on(moderator):
    await moderator.command("today")
    for label in ("Daily post", "Post in this chat"):
        await moderator.press(label)


@pytest.mark.slow
async def test_it_keeps_its_local_hour_through_the_change_to_summer_time(stage):
    await stage.restart(downtime=datetime(2026, 3, 27, 12, tzinfo=UTC).timestamp() - stage.clock.now())
    ana = stage.person("Ana", moderator=True)
    await play_today(ana)
    await switch_on(ana)
    assert "at 01:00 (UTC)" in ana.sees()[-1].text
    for label in ("Change the hour", "Madrid", "10:00"):
        await ana.press(label)
    assert "at 10:00 (Madrid)" in ana.sees()[-1].text
    for posts, (day, hour) in enumerate(((28, 9), (29, 8))):
        await stage.restart(
            downtime=datetime(2026, 3, day, hour, tzinfo=UTC).timestamp() - stage.clock.now() - 1
        )
        assert len(stage.ever_public()) == posts
        await stage.advance(1)
        assert f"Mar {day - 1}" in stage.ever_public()[posts].text
        await play_today(ana)
    await stage.restart(downtime=HOUR)
    assert len(stage.ever_public()) == 2


@pytest.mark.slow
async def test_everyone_who_ties_for_a_medal_gets_it_and_namesakes_are_told_apart(stage):
    people = [stage.person(name, moderator=True) for name in ("Ana", "Bea", "Ana", "Dani")]
    for person in people:
        await play_today(person)
    await switch_on(people[0])
    await stage.restart(downtime=DAY + HOUR)
    (post,) = stage.ever_public()
    assert "🥇 Ana (1), Bea, Ana (2), Dani · " in post.text and "🥈" not in post.text
