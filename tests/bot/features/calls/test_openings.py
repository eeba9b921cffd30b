"""Being told when a table opens."""

from bot.features.calls.openings import MOST_TOLD
from bot.runtime.clock import HOUR
from bot.store.bulletins import MAX_MENTIONS
from bot.ui.buttons import Verb
from tests.bot.features.queue.test_queue import forget, said
from tests.rigs.across import far, page, tap
from tests.rigs.watching import stored


async def watch(person):
    await person.command("me")
    await person.press("New tables", page(person))
    await person.press("Tell me", page(person))
    return person


async def test_a_watcher_is_mentioned_once_an_hour_and_stops_in_one_tap(stage):
    ana, bea = await watch(stage.person("Ana")), await watch(stage.person("Bea"))
    await watch(await far(stage, "Cruz"))
    await stage.restart()
    await ana.command("solo")
    await ana.command("play")
    (call,) = said(stage, "has opened")
    assert call.mentions == (bea.id,)
    await ana.press("Start")
    await stage.person("Dani").command("play")
    assert [seen.mentions for seen in said(stage, "has opened")] == [(ana.id,)]
    assert "will not tell you" in await ana.press("Stop telling me", said(stage, "has opened")[0])
    await stage.advance(HOUR)
    await stage.person("Eva").command("play")
    assert [seen.mentions for seen in said(stage, "has opened")] == [(bea.id,)]
    await forget(bea)
    assert not said(stage, "has opened")


async def test_of_many_watchers_each_has_their_turn(stage):
    people = [await watch(stage.person(f"P{n}")) for n in range(MOST_TOLD + 2)]
    for host in ("Ana", "Bea"):
        await stage.person(host).command("play")
    first, second = ([seen.mentions for seen in said(stage, f"Table {n} has opened")] for n in (1, 2))
    assert list(map(len, first)) == [MAX_MENTIONS, MOST_TOLD - MAX_MENTIONS]
    assert sorted(sum(first + second, ())) == [person.id for person in people]
    await stage.person("Ana", person_id=(await stored(stage)).host.id).command("leave")
    assert not said(stage, "Table 1 has opened")


async def test_a_stranger_cannot_get_their_name_into_a_group(stage):
    ana = stage.person("Ana")
    await ana.command("solo")
    assert "Play in that group first" in await tap(await far(stage, "Bea"), Verb.WATCH, "yes", 1)
    assert not await tap(ana.in_private(), Verb.WATCH, "yes", 1)
    await stage.person("Cruz").command("play")
    assert said(stage, "has opened")[0].mentions == (ana.id,)
