"""The queue, through each platform."""

import pytest

from tests.rigs import both
from tests.rigs.play import cards_on, in_turn, move
from tests.rigs.sketches import Sketcher
from tests.rigs.watching import stored
from tests.scenarios.test_invitations import newest

pytestmark = pytest.mark.usefixtures("prompt_answers")


@pytest.mark.slow
async def test_one_waits_with_computers_confirms_plays_and_then_avoids_the_other(stage):
    ana, bea = stage.person("Ana"), stage.person("Beatriz")
    await ana.command("find", mode="brisca")
    await ana.press("Other games", newest(ana, "Nobody else is waiting"))
    await ana.press("Habanero", newest(ana, "Which game"))
    await stage.advance(61)
    await ana.press("Play computers", newest(ana, "while I keep looking"))
    assert cards_on(ana.hand())
    await stage.restart(downtime=200)
    await bea.command("find")
    await ana.press("I'm ready", newest(ana, "Are you there"))
    await bea.press("My hand", newest(bea, "I have found opponents"))
    await move(in_turn([ana, bea]))
    assert (await stored(stage, 2)).step == 2
    await bea.command("leave")
    await ana.press("Avoid", ana.hand())
    await ana.press("Beatriz", newest(ana, "Avoid a player"))
    assert newest(ana, "Those I avoid: 1").private


async def test_a_watcher_is_mentioned_and_stops(stage):
    ana = stage.person("Ana")
    await ana.command("me")
    await ana.press("New tables", newest(ana, "Your choices"))
    await ana.press("Tell me", newest(ana, "I can mention you"))
    await stage.person("Beatriz").command("play")
    assert newest(ana, "has opened").mentions == (ana.id,)
    assert "will not tell you" in await ana.press("Stop telling me", newest(ana, "has opened"))


@pytest.mark.slow
async def test_four_from_four_kinds_of_chat_are_seated_and_the_wait_leaves_nothing_behind(tmp_path):
    async with both.open_stage(tmp_path, painter=Sketcher()) as stage:
        *waiting, last = people = (
            stage.discord.person("Bruno").in_private(),
            stage.telegram.person("Chloé"),
            stage.telegram.person("Dani").in_private(),
            stage.discord.person("Ana"),
        )
        for person in waiting:
            await person.command("find", mode="classic")
        await stage.advance(150)
        await last.command("find")
        await stage.restart(downtime=20)
        await last.press("Count again", newest(last, "There are enough players"))
        for person in waiting:
            await person.press("I'm ready", newest(person, "Are you there"))
        for person in (*waiting[:2], last):
            await person.press("My hand", newest(person, "Table 1 has started"))
        for _ in range(5):
            await move(in_turn(people))
        assert (await stored(stage)).platforms == {"discord", "telegram"}
        assert all(cards_on(person.hand()) for person in people)
        assert not [s for s in stage.discord.public() + stage.telegram.public() if "opponents" in s.text]
